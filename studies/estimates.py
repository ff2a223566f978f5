"""Means, with their 95% intervals."""

from scipy import stats

from ..simulator.arrays import Floats, Ints
from ..simulator.results import Record


class Estimate(Record):
    """A mean. Its interval needs two values."""

    value: float
    low: float | None = None
    high: float | None = None


def estimate(values: Floats | Ints) -> Estimate | None:
    """With Student's interval."""
    if len(values) < 2:
        return Estimate(value=values[0]) if len(values) else None
    return _around(float(values.mean()), float(values.var(ddof=1) / len(values)), len(values) - 1)


def difference(first: Floats | Ints, second: Floats | Ints) -> Estimate | None:
    """Of the means, with Welch's interval."""
    if not (len(first) and len(second)):
        return None
    value = float(first.mean() - second.mean())
    if min(len(first), len(second)) < 2:
        return Estimate(value=value)
    parts = [(side.var(ddof=1) / len(side), len(side) - 1) for side in (first, second)]
    variance = sum(part for part, _ in parts)
    freedom = variance**2 / sum(part**2 / free for part, free in parts) if variance else 1
    return _around(value, float(variance), float(freedom))


def _around(value: float, variance: float, freedom: float) -> Estimate:
    reach = float(stats.t.ppf(0.975, freedom)) * variance**0.5
    return Estimate(value=value, low=value - reach, high=value + reach)
