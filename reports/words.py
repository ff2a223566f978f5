"""Numbers and users' text, as a report shows them."""

import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..simulator.auditor.metrics import METRICS
from ..simulator.results import Value

if TYPE_CHECKING:
    from ..studies.estimates import Estimate

BLANK = "–"


def harmless(text: str) -> str:
    """With control characters spelt out, so that no name can move the cursor or recolour."""
    return "".join(ascii(char)[1:-1] if _controls(char) else char for char in text)


def _controls(char: str) -> bool:
    overrides_direction = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or overrides_direction


def percent(share: float) -> str:
    """Never rounded to none or to all."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def shown(metric: str, value: Value) -> str:
    if value is None:
        return BLANK
    if isinstance(value, str):
        return harmless(value.upper())
    if METRICS[metric].unit == "share":
        return percent(value)
    if METRICS[metric].unit in ("auc", "rating"):
        return f"{value:.2f}"
    if METRICS[metric].unit == "payoff":
        return f"{round(value, 3) + 0.0:.3f}"
    return f"{value:,.1f}" if isinstance(value, float) else f"{value:,}"


def signed(metric: str, change: float | None, unit: bool = True) -> str:
    """A difference. That of two shares is in points."""
    if change is None:
        return BLANK
    share = METRICS[metric].unit == "share"
    digits = {"auc": 3, "rating": 2, "payoff": 3}.get(METRICS[metric].unit, 1)
    number = round(change * (100 if share else 1), digits) + 0.0
    return f"{number:+,.{digits}f}" + " pts" * (share and unit)


def decimal(value: float | None, digits: int = 2) -> str:
    return BLANK if value is None else f"{value:,.{digits if value < 1000 else 0}f}"


def ranged(one: Estimate | None, form: Callable[[float], str] = percent) -> str:
    """Of something that cannot be negative."""
    if one is None or one.low is None or one.high is None or form(one.low) == form(one.high):
        return form(one.value) if one else BLANK
    return f"{form(one.value)} ({form(max(one.low, 0))} to {form(one.high)})"


def plus_or_minus(one: Estimate | None, form: Callable[[float], str] = decimal) -> str:
    if one is None or one.high is None:
        return form(one.value) if one else BLANK
    return f"{form(one.value)} ±{form(one.high - one.value).removesuffix('%')}"


def counted(count: Value, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def people(count: Value) -> str:
    return counted(count, "person", "people")


def listed(parts: list[str], last: str = " and ") -> str:
    return last.join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
