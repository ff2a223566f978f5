"""The per-step tables. Each fits 80 columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.table import Table

from ..simulator.auditor.metrics import METRICS
from ..simulator.results import Cast, Row
from .words import shown


@dataclass(frozen=True)
class Section:
    title: str
    metrics: tuple[str, ...]


def _section(title: str, metrics: str) -> Section:
    return Section(title, tuple(metrics.split()))


CLOAKING = _section(
    "Cloaking", "model cloakers hidden protected first_protected displaced effort uncloakable"
)
TARGETING = _section("Targeting", "auc targeted precision exposed exposed_chance exposed_ceiling")
RECOMMENDING = _section("Recommending", "quality popular_quality coverage")
ATTACKING = _section(
    "Attacks",
    "queries accounts victims deep_victims ties_found leak_precision guess_precision "
    "cloaked_leaked",
)


def sections(cast: Cast) -> list[Section]:
    """The tables for the players who took part."""
    both = Section("Targeting and recommending", TARGETING.metrics + RECOMMENDING.metrics)
    tables = [CLOAKING, both] if cast.trait else [RECOMMENDING]
    return [*tables, ATTACKING] if cast.attackers else tables


def at_a_glance(cast: Cast) -> Section:
    """The few columns of the live view."""
    targeting = "model protected hidden displaced effort" if cast.trait else ""
    attacking = "queries victims" if cast.attackers else ""
    return _section("", f"{targeting} quality {attacking}")


def grid(*headers: str) -> Table:
    """A table in the reports' style. A cell that does not fit is folded, never cut."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for header in headers:
        table.add_column(header, justify="right", overflow="fold")
    return table


def per_step(section: Section, rows: Sequence[Row]) -> Table:
    metrics = ("step", *section.metrics)
    table = grid(*(METRICS[metric].label for metric in metrics))
    for row in rows:
        table.add_row(*(shown(metric, row[metric]) for metric in metrics))
    return table


def meanings(section: Section) -> Table:
    table = Table.grid(padding=(0, 2))
    for metric in section.metrics:
        table.add_row(METRICS[metric].label, METRICS[metric].meaning, style="dim")
    return table
