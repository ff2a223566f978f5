"""The paper's tables and figures on other data, then the arms race, then the scorecard."""

from collections.abc import Sequence

from ...studies.cloaking.records import DELTA, MODELS, Effort, Mean, Reproduction
from ...studies.estimates import Estimate
from .. import charts, tables
from ..kind import Kind
from ..scorecard import scorecard
from ..setting import data_lines
from ..terminal import Parts, bullets, heading, pairs, paragraph
from ..words import BLANK, decimal, listed, percent, plus_or_minus, ranged
from .files import TABLES
from .findings import findings


def report(study: Reproduction) -> Parts:
    answer, *rest = findings(study)
    yield paragraph(answer, "bold")
    yield heading(f"Chen et al., on cloaking: seed {study.seed}")
    yield pairs(data_lines(study.data))
    if study.skipped:
        yield paragraph(f"Left out, with too few people on one side: {listed(study.skipped)}.")
    rows = {m: [r for r in study.efforts if (r.model, r.delta) == (m, DELTA)] for m in MODELS}
    means = {mean.model: mean for mean in study.means if mean.delta == DELTA}
    yield from _table_1(study)
    yield from _figure_1(study)
    yield from _table_2(rows["lrsvd"], means["lrsvd"])
    yield from _figures_2_and_3(rows["lrsvd"])
    yield from _table_3(rows, means)
    yield from _deltas(study.means)
    yield from _race(study)
    yield heading("Findings")
    yield bullets(rest)
    yield from scorecard(study.scorecard)


def _number(value: float | None) -> str:
    return decimal(value, 1)


def _share(value: float | None) -> str:
    return BLANK if value is None else f"{value:.1%}"


def _ranged(estimate: Estimate | None) -> str:
    return plus_or_minus(estimate, _number)


def _table_1(study: Reproduction) -> Parts:
    yield heading("Table 1: the traits")
    beside = any(task.paper for task in study.tasks)
    headers = ["people", "paper", "positive", "paper", "Likes", "paper"]
    table = tables.grid("", *headers[:: 1 if beside else 2])
    for task in study.tasks:
        sides = [(task.people, task.positive, task.likes), *filter(None, [task.paper])]
        texts = [(f"{count:,}", f"{share:.1%}", f"{likes:.0f}") for count, share, likes in sides]
        table.add_row(
            paragraph(task.trait), *(t for pair in zip(*texts, strict=True) for t in pair)
        )
    yield table
    if beside:
        yield paragraph("The invented people are fitted to this table, and to nothing else.", "dim")


def _figure_1(study: Reproduction) -> Parts:
    yield heading("Figure 1: removal curves")
    drawn = [
        charts.line(
            title.format(curve.name, curve.name.upper()), dict(enumerate(curve.values)), True
        )
        for title, curves in (
            ("probability: the one that {}", study.probabilities),
            ("{1}: targets who are out", study.freed),
        )
        for curve in curves
        if curve.values
    ]
    yield charts.side_by_side(drawn)
    yield paragraph(
        f"Against Likes hidden. The probabilities are LRSVD's, of '{study.shown_trait}', for two "
        "people in its top 5%. The shares are means over the traits.",
        "dim",
    )


def _table_2(rows: Sequence[Effort], mean: Mean) -> Parts:
    yield heading("Table 2: Likes to hide under LRSVD, with the top 10% targeted")
    table = tables.grid("", "all", "true positives", "false positives")
    for row in rows:
        sides = row.effort, row.true_positives, row.false_positives
        table.add_row(paragraph(row.trait), *map(_ranged, sides))
    figures = mean.effort, mean.true_positives, mean.false_positives
    table.add_row("mean", *map(_number, figures), style="bold")
    yield table
    yield paragraph(
        "± gives the 95% interval of the mean over people; refitting moves it further. "
        f"{BLANK}: no such target; the last two means are over the traits that have both. Scores "
        "are out of sample, over 3 folds.",
        "dim",
    )


def _figures_2_and_3(rows: Sequence[Effort]) -> Parts:
    yield heading("Figure 2: effort of true positives, less that of false positives")
    yield charts.Intervals([(row.trait, row.gap) for row in rows])
    yield heading("Figure 3: effort, less effort with no dependency")
    yield charts.Intervals([(row.trait, row.dependency_gap) for row in rows])
    yield paragraph(
        "With no dependency, each person keeps their trait and their number of Likes, which are "
        "drawn again by popularity. Bars are 95% intervals, and | is 0.",
        "dim",
    )


def _table_3(rows: dict[str, list[Effort]], means: dict[str, Mean]) -> Parts:
    names = [model.upper() for model in MODELS]
    absolute = tables.grid("", *(header for name in names for header in (name, "AUC")))
    relative = tables.grid("", *names, "uncloakable")
    for trio in zip(*rows.values(), strict=True):
        name = paragraph(trio[0].trait)
        absolute.add_row(name, *(t for r in trio for t in (_ranged(r.effort), f"{r.auc:.2f}")))
        stuck = "/".join(f"{row.uncloakable}" for row in trio)
        relative.add_row(name, *(plus_or_minus(row.relative, _share) for row in trio), stuck)
    last = [means[model] for model in MODELS]
    cells = (text for mean in last for text in (_number(mean.effort), f"{mean.auc:.2f}"))
    absolute.add_row("mean", *cells, style="bold")
    relative.add_row("mean", *(_share(mean.relative) for mean in last), style="bold")
    yield heading("Table 3: Likes to hide under each model, and its AUC")
    yield absolute
    yield heading("The same, as a share of the person's Likes")
    yield relative
    yield paragraph("Uncloakable targets, under each model in turn, are in no mean.", "dim")


def _deltas(means: Sequence[Mean]) -> Parts:
    yield heading("Other values of δ: mean Likes to hide")
    table = tables.grid("δ", "targeted", "LRSVD", "LR", "NB", "LRSVD true", "LRSVD false")
    for delta in sorted({mean.delta for mean in means}):
        trio = [mean for mean in means if mean.delta == delta]
        figures = [*(m.effort for m in trio), trio[0].true_positives, trio[0].false_positives]
        table.add_row(f"{delta:g}", f"{1 - delta:.0%}", *map(_number, figures))
    yield table


def _race(study: Reproduction) -> Parts:
    yield heading(f"Beyond the paper: who is safe once the targeter moves ('{study.race_trait}')")
    steps = sorted({row.step for row in study.race})
    table = tables.grid("", "margin", "hidden", "step 1", *(f"step {n}" for n in steps[1:]))
    for at in range(0, len(study.race), len(steps)):
        first, *later = study.race[at : at + len(steps)]
        opening = ranged(first.protected)
        shares = (percent(row.protected.value) if row.protected else BLANK for row in later)
        table.add_row(first.targeter, f"{first.margin:g}", _number(first.hidden), opening, *shares)
    yield table
    yield paragraph(
        "The share of step 1's cloakers who are untargeted, and the Likes that they hid then. The "
        "model is LR; 60% of people cloak minimally, at most 20 Likes a step, and top up. The "
        "margin is in standard deviations. Every targeter but the frozen one re-ranks.",
        "dim",
    )


KIND = Kind(Reproduction, report, findings, TABLES)
