"""The per-step tables. Each fits 80 columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.table import Table

from ..simulator.auditor.metrics import METRICS
from ..simulator.results import Cast, Result, Row
from .words import shown


@dataclass(frozen=True)
class Section:
    title: str
    metrics: tuple[str, ...]


def sections(result: Result) -> list[Section]:
    """The tables for the players who took part. A column in brackets may have nothing to say."""
    cast, rows = result.cast, result.steps
    wanted = {}
    if cast.trait:
        wanted = {
            "Cloaking": "model [adopters] cloakers [cloaking] hidden [decoys] protected "
            "first_protected displaced",
            "Escaping, and what catches cloakers": "effort uncloakable [gave_up] "
            "caught_unfinished caught_reranked caught_retrained [caught_countered]",
            "Targeting": "auc [leakage] targeted precision exposed exposed_chance exposed_ceiling",
            "Payoffs": "user_payoff user_payoff_shadow cloaker_gain "
            "targeter_payoff targeter_payoff_shadow",
        }
    if cast.sample or not cast.attackers:
        wanted["Recommending"] = "quality popular_quality coverage [error] [blocked]"
    if cast.attackers:
        wanted["Attacks"] = (
            f"queries accounts {'naive_victims adaptive_victims' * bool(result.attacks)} victims "
            "deep_victims leak_precision guess_precision [cloaked_leaked]"
        )
        wanted["Weak ties, and what else attackers learn"] = (
            "weak_ties ties_found true_alarms false_alarms [identified] [misnamed] [rating_error] "
            "[victim_auc] [cloaks_undone]"
        )

    def tells(metric: str) -> bool:
        if twin := {"cloaking": "cloakers", "leakage": "auc"}.get(metric):
            return any(row[metric] != row[twin] for row in rows)
        if metric == "adopters":
            return rows[0][metric] != rows[-1][metric]
        return any(row[metric] for row in rows)

    def shown_of(metrics: str) -> tuple[str, ...]:
        return tuple(m.strip("[]") for m in metrics.split() if m[0] != "[" or tells(m[1:-1]))

    return [Section(title, shown_of(metrics)) for title, metrics in wanted.items()]


def at_a_glance(cast: Cast) -> Section:
    """The few columns of the live view."""
    targeting = "model protected hidden displaced effort" if cast.trait else ""
    attacking = "queries victims" if cast.attackers else ""
    return Section("", tuple(f"{targeting} quality {attacking}".split()))


def grid(*headers: str) -> Table:
    """A table in the reports' style. A column without a header holds names. No cell is cut."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for header in headers:
        table.add_column(header, justify="right" if header else "left", overflow="fold")
    return table


def per_step(section: Section, rows: Sequence[Row]) -> Table:
    metrics = ("step", *section.metrics)
    table = grid(*(METRICS[metric].label for metric in metrics))
    for row in rows:
        table.add_row(*(shown(metric, row[metric]) for metric in metrics))
    return table


def meanings(section: Section) -> Table:
    return legend([(METRICS[one].label, METRICS[one].meaning) for one in section.metrics])


def legend(rows: Sequence[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for row in rows:
        table.add_row(*row, style="dim")
    return table
