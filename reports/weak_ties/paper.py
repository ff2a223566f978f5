"""The weak-ties paper's tables and figures, then the scorecard."""

from collections.abc import Sequence

from ...simulator.ties.records import Level
from ...studies.claims import Claim
from ...studies.weak_ties.accuracy import WIDE
from ...studies.weak_ties.newcomer import BENEFITS, MOST_RATINGS, REPETITIONS
from ...studies.weak_ties.records import Accuracy, Needed, Profile, Reproduction, Rewired
from .. import charts, tables
from ..formats import Tables, records_csv
from ..kind import Kind
from ..scorecard import scorecard, tally
from ..terminal import Parts, bullets, heading, paragraph
from ..words import BLANK, decimal, percent, plus_or_minus
from .profile import MEANINGS, by_width, chart, shape

TABLES: Tables[Reproduction] = {
    "errors.csv": lambda study: records_csv(study.accuracy, Accuracy),
    "movielens.csv": lambda study: records_csv(study.real.levels if study.real else [], Level),
    "newcomer.csv": lambda study: records_csv(study.needed, Needed),
    "rings.csv": lambda study: records_csv(study.rewired, Rewired),
    "islands.csv": lambda study: records_csv(study.islands.levels, Level),
    "scorecard.csv": lambda study: records_csv(study.scorecard, Claim),
}


def findings(study: Reproduction) -> list[str]:
    told = [f"{tally(study.scorecard)}."]
    if study.missing:
        told = [
            f"Without MovieLens, {told[0]}",
            f"Figures 3 and 6, Table 1 and half of Figure 5 are left out: {study.missing}",
        ]
    profiles = [one for one in (study.real, study.islands) if one]
    told += [f"The network of {one.name} {shape(one)}." for one in profiles]
    if bands := [row for row in study.accuracy if row.by == "width" and row.error]:
        tried = sum(row.tried for row in bands)
        error = sum(row.tried * row.error.value for row in bands if row.error) / tried
        guess = sum(row.tried * (row.baseline or 0) for row in bands) / tried
        told.append(
            f"Over all widths, LikeMinds is off by {error:.2f}, and guessing the person's own mean "
            f"by {guess:.2f}."
        )
    return [
        *told,
        "The paper does not say what its three bridging people rate. Ours have the first 8, 6 and "
        "5 items of each community, so the width at which they join it is by construction.",
    ]


def report(study: Reproduction) -> Parts:
    answer, *rest = findings(study)
    yield paragraph(answer, "bold")
    yield heading(f"Ramakrishnan et al., on weak ties: seed {study.seed}")
    if study.accuracy:
        yield from _figure_3(study.accuracy)
    yield from _figure_5([one for one in (study.real, study.islands) if one])
    if study.needed:
        yield from _figure_6(study.needed)
    yield from _figure_8(study.rewired)
    yield heading("Figure 9: risk by hammock width, in three communities")
    yield chart(study.islands, "risk", "risk")
    yield heading("Findings")
    yield bullets(rest)
    yield from scorecard(study.scorecard)


def _figure_3(rows: Sequence[Accuracy]) -> Parts:
    def cells(row: Accuracy) -> list[str]:
        span = f"{row.low}+" if row.high is None else f"{row.low}–{row.high}"
        return [
            str(row.low) if row.high == row.low else span,
            f"{row.ratings:,}",
            f"{row.tried:,}",
            plus_or_minus(row.error),
            decimal(row.baseline),
        ]

    headers = ("ratings", "tried", "error", "own mean")
    widths, lengths = tables.grid("width", *headers, "people", "films"), tables.grid("l", *headers)
    for row in rows:
        if row.by == "width":
            widths.add_row(*cells(row), percent(row.people or 0), percent(row.items or 0))
        else:
            lengths.add_row(*cells(row))
    yield heading("Figure 3, left: leave-one-out error of LikeMinds, by hammock width")
    yield widths
    yield heading(f"Figure 3, right: that of horting at width {WIDE}, by path length")
    yield lengths
    yield paragraph(
        "Mean absolute errors, with 95% intervals. 'own mean' is the error of guessing the "
        "person's mean for the same ratings. People and films are those in reach at the band's "
        "narrowest width. A length counts the last hop, to the film.",
        "dim",
    )


def _figure_5(profiles: Sequence[Profile]) -> Parts:
    for one in profiles:
        yield heading(f"Figure 5: {one.name}, {one.shape}")
        kept = {one.splits_at, (one.splits_at or 0) - 1, *(at.width for at in one.levels[::3])}
        yield by_width(one, [level for level in one.levels if level.width in kept])
    yield ""
    yield tables.legend(MEANINGS)


def _figure_6(rows: Sequence[Needed]) -> Parts:
    yield heading("Table 1 and Figure 6: the ratings that a 944th person needs for a benefit")
    table = tables.grid("", "raters", *map(str, BENEFITS))
    for film, raters in {row.film: row.raters for row in rows}.items():
        medians = (BLANK if r.median is None else f"{r.median:g}" for r in rows if r.film == film)
        table.add_row(paragraph(film.partition(" (")[0]), str(raters), *medians)
    yield table
    yield paragraph(
        f"Under each benefit, the median of {REPETITIONS} repetitions. {BLANK}: more than "
        f"{MOST_RATINGS}. The benefit is the best w / l² of any path to one of the film's raters.",
        "dim",
    )


def _figure_8(rows: Sequence[Rewired]) -> Parts:
    yield heading("Figure 8: a ring of 1,000 people, rewired with the chance p")
    table = tables.grid("p", "length", "clustering", "risk: −dl/dp", "−dl/d log p")
    for row in rows:
        figures = (row.length, row.clustering, row.risk, row.risk_by_decade)
        table.add_row(f"{row.p:.2g}", *map(decimal, figures))
    yield table
    yield paragraph("Scaled by the values at p = 0. Each risk is up to the next p.", "dim")
    marks = [f"{row.p:.2g}" for row in rows[1:]]
    yield ""
    yield charts.side_by_side(
        [
            charts.along("length, by p", marks, [row.length for row in rows[1:]]),
            charts.along("risk on a log axis, by p", marks, [r.risk_by_decade for r in rows[1:]]),
        ]
    )


KIND = Kind(Reproduction, report, findings, TABLES)
