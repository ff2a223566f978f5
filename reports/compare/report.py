"""The report of a comparison: the recommendation, the evidence, and the findings."""

from collections.abc import Iterator
from string import ascii_letters

from rich.table import Table

from ...simulator.auditor.metrics import METRICS
from ...studies.compare.records import Comparison, Effect, Option
from .. import charts, tables
from ..ending import ending
from ..formats import Csv, Tables, as_csv, records_csv
from ..kind import Kind
from ..limits import bound
from ..setting import data_lines, player_lines
from ..terminal import Parts, heading, pairs, paragraph
from ..words import BLANK, counted, listed, percent, shown, signed
from .findings import findings

_QUIET = ("no difference", "too small to matter", "blank")
_LEGEND = {
    "cost": "the shares of the baseline that are lost in those columns, summed",
    "frontier": "no other setting is better in privacy or service, and worse in neither",
}
_TWO_ATTACKS = "nothing to adapt to; elsewhere, `victims` is the worse of the two in each run"
_LINES = 8  # in one chart
_TOLD = 30  # what-ifs that get a table of their own


def _trajectories(study: Comparison) -> Csv:
    rows = [
        {"what_if": option.name, "step": step} | dict(zip(option.means, values, strict=True))
        for option in study.options
        for step, values in enumerate(zip(*option.means.values(), strict=True))
    ]
    return as_csv(rows, ["what_if", "step", *study.options[0].means])


TABLES: Tables[Comparison] = {
    "effects.csv": lambda study: records_csv(study.effects, Effect),
    "trajectories.csv": _trajectories,
}


def report(study: Comparison) -> Parts:
    answer, *rest = findings(study)
    yield paragraph(answer, "bold")
    yield heading(f"{study.name}: {counted(study.replicates, 'replicate')} from seed {study.seed}")
    limits = [("Limit", bound(check)) for check in study.options[0].limits]
    yield pairs([*data_lines(study.data), *player_lines(study.scenario), *limits])
    marks = marked(study)
    yield from overview(study, marks)
    for option in study.options[1 : _TOLD + 1]:
        yield heading(f"{marks[option.name]}: {option.name}, less the baseline")
        yield from _effects(study, option)
    yield ""
    yield paragraph(_method(study), "dim")
    yield from _by_step(study, marks)
    yield from trade_offs(study, marks)
    if limits:
        yield heading("Recommendation")
        yield paragraph(answer)
    yield from ending(study, rest, _caveats(study))


def marked(study: Comparison) -> dict[str, str]:
    """A letter for each setting."""
    return {
        option.name: ascii_letters.swapcase()[place : place + 1] or "+"
        for place, option in enumerate(study.options)
    }


def overview(study: Comparison, marks: dict[str, str]) -> Parts:
    means = study.options[0].means
    bounded = [check.metric for check in study.options[0].limits]
    privacy = ["naive_victims", "adaptive_victims", "victims", "protected", "exposed", *bounded]
    privacy += study.scenario["matters"]
    service = study.service
    for title, metrics in (("Privacy", privacy), ("Service", service)):
        metrics = [
            m
            for m in dict.fromkeys(metrics)
            if m in means and (title == "Service") == (m in service)
        ]
        extras = ["cost", "frontier"] if title == "Service" else ["limits"] * bool(bounded)
        if not metrics:
            continue
        yield heading(f"{title} under each setting: means at the last step")
        table = tables.grid("", *map(_label, metrics), *extras)
        for option in study.options:
            cells = {
                "cost": BLANK if option.cost is None else percent(option.cost),
                "frontier": "yes" * option.frontier,
                "limits": "failed" if option.failed else _standing(option),
            }
            table.add_row(
                paragraph(f"{marks[option.name]} {option.name}"),
                *(shown(metric, option.means[metric][-1]) for metric in metrics),
                *(cells[extra] for extra in extras),
            )
        yield table
        yield ""
        rows = [(_label(metric), METRICS[metric].meaning) for metric in metrics]
        rows += [(name, _LEGEND[name]) for name in extras if name in _LEGEND]
        rows += [(BLANK, _TWO_ATTACKS)] * ("naive_victims" in metrics)
        yield tables.legend(rows)


def _label(metric: str) -> str:
    """A label that makes sense only beside its neighbour in a run's table gives way to the name."""
    shared = sum(one.label == METRICS[metric].label for one in METRICS.values()) > 1
    return metric if shared else METRICS[metric].label


def _standing(option: Option) -> str:
    outcomes = [check.outcome for check in option.limits if check.outcome != "kept"]
    return "breached" if "breached" in outcomes else next(iter(outcomes), "met")


def _effects(study: Comparison, option: Option) -> Parts:
    if option.failed or study.options[0].failed:
        yield paragraph("There are no figures, since a run failed.")
        return
    judged = [e for e in study.effects if e.what_if == option.name and e.verdict]
    if loud := [effect for effect in judged if effect.verdict not in _QUIET]:
        yield _table(loud, study.replicates)
    for verdict in _QUIET:
        if names := [effect.metric for effect in judged if effect.verdict == verdict]:
            yield paragraph(f"{verdict.capitalize()}: {listed(names)}.", "dim")


def _table(effects: list[Effect], replicates: int) -> Table:
    table = tables.grid("", "difference", "95% interval", "")
    for one in effects:
        low, high = (signed(one.metric, end, unit=False) for end in (one.low, one.high))
        verdict = str(one.verdict) + (f" (needs {one.needs:,})" if one.needs else "")
        table.add_row(
            one.metric + (f" ({one.pairs} of {replicates})" if one.pairs < replicates else ""),
            signed(one.metric, one.difference),
            BLANK if one.low is None else f"{low} to {high}",
            paragraph(verdict, "bold" if one.verdict == "backfires" else ""),
        )
    return table


def _method(study: Comparison) -> str:
    sizes = listed([f"{m} {signed(m, size).lstrip('+')}" for m, size in study.matters.items()])
    more = " The other what-ifs are in --json and --out." * (len(study.options) > _TOLD + 1)
    return (
        f"Differences are between runs with the same seed. Verdicts allow for "
        f"{counted(study.tests, 'comparison')}, so they are stricter than the intervals. 'needs' "
        f"is how many replicates should tell. The least effects that matter are: {sizes}.{more}"
    )


def _by_step(study: Comparison, marks: dict[str, str]) -> Parts:
    options = [option for option in study.options if not option.failed]
    first = sorted(options, key=lambda one: (one is not options[0], not one.frontier))[:_LINES]
    drawn = []
    for metric in ("victims", "protected", "exposed", "quality", "targeter_payoff"):
        lines = {f"{marks[one.name]} {one.name}": one.means.get(metric, []) for one in first}
        if len({tuple(line) for line in lines.values()}) > 1 and len(drawn) < 4:
            drawn.append(charts.lines(metric, lines, METRICS[metric].unit == "share"))
    if drawn:
        yield heading("By step")
        yield charts.side_by_side(drawn)


def trade_offs(study: Comparison, marks: dict[str, str]) -> Parts:
    options, plots = [option for option in study.options if not option.failed], []
    harms = [metric for metric in study.privacy if METRICS[metric].better == "lower"]
    for across, up in ((a, b) for b in harms for a in ("quality", "targeter_payoff")):
        points = {
            f"{marks[one.name]} {one.name}": (one.means.get(across, [None])[-1], one.means[up][-1])
            for one in sorted(options, key=lambda one: one.frontier)
        }
        if plot := charts.scatter(up, across, points, METRICS[up].unit == "share"):
            plots.append(plot)
    if plots:
        yield heading("Privacy against service: lower and further right is better")
        yield charts.side_by_side(plots)
        frontier = [marks[one.name] for one in options if one.frontier]
        yield paragraph(f"On the frontier: {listed(frontier)}. One mark may hide another.", "dim")


def _caveats(study: Comparison) -> Iterator[str]:
    yield f"{counted(study.runs, 'run')}, of which {study.reused:,} had been done before."
    if "victims" in study.privacy:
        yield "Few victims show only that these attackers failed with this budget."
    if not study.stresses:
        yield "Adoption, margins, responses and budgets are assumptions: --stress varies them."


KIND = Kind(Comparison, report, findings, TABLES)
