"""The report of `ties`."""

from collections.abc import Iterator
from itertools import pairwise

from rich.table import Table

from ...simulator.ties.records import Level
from ...studies.weak_ties.records import Position, Ties
from .. import charts, tables
from ..ending import ending
from ..formats import Tables, records_csv
from ..kind import Kind
from ..setting import data_lines
from ..terminal import Parts, heading, pairs, paragraph
from ..words import BLANK, counted, decimal, listed, people, percent
from .profile import MEANINGS, by_width, chart, shape

_MUCH = 0.01


TABLES: Tables[Ties] = {
    "widths.csv": lambda ties: records_csv(ties.profile.levels, Level),
    "bridging.csv": lambda ties: records_csv(ties.bridging, Position),
}


def findings(ties: Ties) -> list[str]:
    profile, few = ties.profile, ties.scenario["auditor"]["few"]
    told = [
        f"The network {shape(profile)}. At width {ties.width} it has "
        f"{counted(ties.weak_ties, 'person who is a weak tie', 'people who are weak ties')}."
    ]
    best = max(profile.levels, key=lambda level: level.benefit)
    if best.benefit:
        told.append(f"Benefit is highest at width {best.width}, with {decimal(best.benefit)}.")
    for level, wider in pairwise(profile.levels):
        if level.width == profile.riskiest and level.risk:
            told.append(
                f"While most people have a tie, risk is highest at width {level.width}: from "
                f"{wider.width} down to it, each step cuts length by {percent(level.risk)}."
            )
    if ties.bridging and (top := max(ties.bridging, key=lambda one: one.loss)).loss >= _MUCH:
        told.append(
            f"Most rests on {top.person}: {percent(top.carried)} of the shortest paths between "
            f"others. Without them, the others' closeness would fall by {percent(top.loss)}."
        )
    elif ties.bridging:
        told.append(
            f"No one of the people listed is needed: without any one, the others' closeness would "
            f"fall by under {percent(_MUCH)}. Between them they carry "
            f"up to {percent(min(sum(one.carried for one in ties.bridging), 1))} of paths."
        )
    sort = counted(ties.communities, "cluster") + " of co-Likes" if ties.inferred else "categories"
    told.append(
        f"A weak tie is one of at most {people(few)} with {counted(ties.width, 'item')} in each of "
        f"two communities. Here those are {sort}."
    )
    return told


def report(ties: Ties) -> Parts:
    answer, *rest = findings(ties)
    yield paragraph(answer, "bold")
    yield heading(f"{ties.name}: the hammock graph at width {ties.width}")
    yield pairs([*data_lines(ties.data), *_at_width(ties)])
    yield heading("By width")
    yield by_width(ties.profile)
    yield ""
    yield tables.legend(MEANINGS)
    yield ""
    yield charts.side_by_side(
        [chart(ties.profile, name, f"{name}, by width") for name in ("benefit", "risk")]
    )
    yield from who_connects(ties)
    yield from ending(ties, rest, _caveats(ties))


def who_connects(ties: Ties) -> Parts:
    if ties.bridging:
        yield heading(f"Who connects the others, at width {ties.width}")
        rough = ", estimated from a sample" * bool(ties.profile.sample)
        yield _bridging(ties)
        yield ""
        yield tables.legend(
            [
                ("paths", f"share of shortest paths between others that run through them{rough}"),
                ("loss", "how far the others' closeness, 1 / length, would fall without them"),
                ("one of", "how many people bridge the two communities; * marks a weak tie"),
            ]
        )


def _at_width(ties: Ties) -> Iterator[tuple[str, str]]:
    def ranged(figure: str, digits: int = 0) -> str:
        text = decimal(getattr(ties, figure), digits)
        if ends := ties.intervals.get(figure):
            return f"{text} ({decimal(ends[0], digits)} to {decimal(ends[1], digits)})"
        return text

    bridges = "" if ties.bridges is None else f"; {counted(ties.bridges, 'bridge')}"
    yield "Edges", f"{ranged('edges')}: {ties.strong:,} in a triad, {ties.weak:,} not{bridges}"
    largest = f"the largest has {ranged('largest')} of the people and {ties.items:,} of the items"
    yield "Components", f"{ranged('components')}; {largest}"
    if ties.length is not None:
        plain = f"{decimal(ties.connected_length)} as a plain mean over those who have a path"
        yield "Length", f"{ranged('length', 2)} hammocks between people; {plain}"
    if ties.item_length is not None:
        reach = f"the {percent(ties.item_reach)} of a person's unrated items that are in reach"
        yield "To items", f"{ranged('item_length', 2)} hops, the last included, to {reach}"
    yield "Clustering", ranged("clustering", 2)


def _bridging(ties: Ties) -> Table:
    table = tables.grid("", "items", "neighbours", "paths", "loss", "one of", "")
    table.columns[-1].header = "between"
    for one in ties.bridging:
        table.add_row(
            paragraph(one.person),
            f"{one.items:,}",
            f"{one.neighbours:,}",
            percent(one.carried),
            percent(one.loss),
            f"{'*' * one.weak_tie}{one.bridgers:,}" if one.bridgers else BLANK,
            paragraph(listed(one.between)),
        )
    return table


def _caveats(ties: Ties) -> Iterator[str]:
    yield "Every interaction counts, whatever `history` says."
    if sample := ties.profile.sample:
        yield (
            f"The graph's figures are estimates from {people(sample)}, with 95% intervals that "
            "--json gives for every width. `paths` counts only those of two hammocks, and a `loss` "
            f"under {percent(4 / sample)} may be one sampled person's."
        )
    if ties.masked and ties.bridging:
        yield "--reveal gives the people's ids."


KIND = Kind(Ties, report, findings, TABLES)
