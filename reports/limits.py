"""Limits in words."""

from ..simulator.auditor.metrics import METRICS
from ..simulator.results import Check


def _number(metric: str, value: float) -> str:
    """With its decimals, since a limit may be missed by a little."""
    if METRICS[metric].unit == "share":
        return f"{value * 100:.4g}%"
    return f"{value:.4g}" if abs(value) < 1000 else f"{value:,.0f}"


def bound(check: Check) -> str:
    return f"`{check.metric}` {check.side} {_number(check.metric, check.bound)}"


def told(check: Check, runs: int = 1) -> str:
    limit = f"the limit of {bound(check)}"
    if check.outcome == "blank" or check.worst is None:
        return f"{limit} does not pass, since it could not be measured throughout"
    worst = f"at worst it is {_number(check.metric, check.worst)}"
    if check.outcome == "breached":
        return f"{limit} is breached{f' in {check.breaches} of {runs} runs' * (runs > 1)}: {worst}"
    if check.outcome == "no canary":
        return (
            f"{limit} does not pass: {worst}, but these attackers also miss a planted canary when "
            "no policy protects it"
        )
    return f"{limit} is kept: {worst}"
