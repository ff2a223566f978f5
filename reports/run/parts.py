"""Tables that set groups of people, and other traits, side by side."""

from collections.abc import Sequence

from rich.table import Table

from ...simulator.auditor.metrics import METRICS
from ...simulator.results import TRUTH, Part, Result, Series
from .. import tables
from ..terminal import Parts, heading, paragraph
from ..words import BLANK, percent, shown

_GROUPS = ("targeted", "effort", "cloakers", "protected", "displaced", "user_payoff")
_TRAITS = ("auc", "auc_shadow", "exposed", "exposed_shadow", "cloakers", "protected", "displaced")
_LABELS = {"user_payoff": "payoff"}
FEWEST = 10  # cloaks that are followed, for a share of them to be worth quoting


def parts_report(result: Result) -> Parts:
    step = len(result.steps) - 1
    for by in dict.fromkeys(part.by for part in result.groups):
        parts = [part for part in result.groups if part.by == by]
        yield heading(
            f"{'True and false positives' if by == TRUTH else f'By {by}'}, at step {step}"
        )
        yield _table(parts, _GROUPS, sizes=by != TRUTH)
    if result.groups:
        yield paragraph(
            "True positives have the trait, and false positives do not. Rates of few people are "
            "noisy: --json has their intervals, and every measure at every step.",
            "dim",
        )
    if result.other_traits:
        yield heading(f"Other traits that are inferred, at step {step}")
        yield _table(result.other_traits, _TRAITS, sizes=False)
        yield paragraph("'no cloaks' is the column before it, if nobody cloaked.", "dim")
    if result.survival:
        yield heading("How long a cloak lasts")
        yield _lasting(result)
        yield paragraph(
            "The share of cloakers who are never targeted in so many steps from their first cloak, "
            f"top-ups included (Kaplan–Meier). {BLANK}: nobody was followed that long.",
            "dim",
        )


def _table(parts: Sequence[Part], metrics: Sequence[str], sizes: bool) -> Table:
    table = tables.grid(
        "", *["people"] * sizes, *(_LABELS.get(m, METRICS[m].label) for m in metrics)
    )
    for part in parts:
        cells = (shown(metric, part.steps[-1][metric]) for metric in metrics)
        table.add_row(paragraph(part.name), *[f"{part.people:,}"] * sizes, *cells)
    return table


def _lasting(result: Result) -> Table:
    longest = len(result.steps) - 1
    spans = [*[span for span in (1, 2, 3, 5, 10, 20) if span < longest], longest]
    table = tables.grid("", "cloakers", *(f"{span}" for span in spans))
    named: list[tuple[str, Series]] = [("everyone", result)]
    for part in result.groups:
        if part.by == TRUTH:
            named.append((part.name, part))
        elif part.survival and part.survival[0].watched >= FEWEST:
            named.append((f"{part.by}: {part.name}", part))
    for name, series in named:
        if curve := series.survival:
            after = percent(0) if curve[-1].share == 0 else BLANK
            shares = (percent(curve[n - 1].share) if n <= len(curve) else after for n in spans)
            table.add_row(paragraph(name), f"{curve[0].watched:,}", *shares)
    return table
