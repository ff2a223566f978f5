"""Limits in words."""

from collections.abc import Sequence
from typing import Any

from ..simulator.auditor.metrics import METRICS
from ..simulator.results import Check
from .words import counted, listed


def _number(metric: str, value: float) -> str:
    """With its decimals, since a limit may be missed by a little."""
    if METRICS[metric].unit == "share":
        return f"{value * 100:.4g}%"
    return f"{value:.4g}" if abs(value) < 1000 else f"{value:,.0f}"


def gate(checks: Sequence[Check]) -> str:
    why = {"blank": " (not measured)", "no canary": " (the attack is too weak to tell)"}
    failing = [
        f"`{check.metric}`{why.get(check.outcome, '')}"
        for check in checks
        if check.outcome != "kept"
    ]
    said = f" It FAILS its limits on {listed(failing)}." if failing else " It keeps its limits."
    return said * bool(checks)


def attack_basis(scenario: dict[str, Any], stand_in: bool) -> str:
    """What a verdict on leaks rests on: the budget, and whose recommender it was."""
    if not (attackers := scenario["attackers"]):
        return ""
    budgets = [
        counted(sum(one[many] for one in attackers) * scenario["steps"], one, many)
        for many, one in (("queries", "query"), ("ratings", "rating"), ("accounts", "account"))
        if all(attacker[many] is not None for attacker in attackers)
    ]
    recommender = scenario["recommender"]
    name = recommender.get("algorithm") or recommender.get("given") or recommender["kind"]
    whose = (
        f"a stand-in ({name}), not your recommender" if stand_in else f"your recommender ({name})"
    )
    return f" The attack had a budget of {listed(budgets)}, against {whose}."


def bound(check: Check) -> str:
    return f"`{check.metric}` {check.side} {_number(check.metric, check.bound)}"


def told(check: Check, runs: int = 1) -> str:
    limit = f"the limit of {bound(check)}"
    if check.outcome == "blank" or check.worst is None:
        return f"{limit} does not pass, since it could not be measured throughout"
    worst = f"at worst it is {_number(check.metric, check.worst)}"
    worst += ", by its 95% interval" * (METRICS[check.metric].unit in ("share", "auc"))
    if check.outcome == "breached":
        return f"{limit} is breached{f' in {check.breaches} of {runs} runs' * (runs > 1)}: {worst}"
    if check.outcome == "no canary":
        return (
            f"{limit} does not pass: {worst}, but these attackers also miss a planted canary when "
            "no policy protects it"
        )
    return f"{limit} is kept: {worst}"
