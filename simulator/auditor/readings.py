"""A measurement: a value, a rate with its interval, or a blank with its reason."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ..arrays import Bools, Ints

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Blank:
    reason: str


@dataclass(frozen=True)
class Rate:
    value: float
    low: float
    high: float


Reading = int | float | str | Rate | Blank
Readings = dict[str, Reading]


def share(outcomes: Bools, if_none: str) -> Rate | Blank:
    """The share of people for whom something holds."""
    return _wilson(float(outcomes.mean()), len(outcomes)) if len(outcomes) else Blank(if_none)


def pooled_share(hits: Ints, tries: Ints, if_none: str) -> Rate | Blank:
    """Hits over tries, where tries come in groups (a person's, a claim's) that move together.

    The interval is Wilson's for the number of independent tries that would vary as much
    (Kish's effective size), kept between the number of groups and the number of tries.
    """
    if not (total := int(tries.sum())):
        return Blank(if_none)
    rate, groups = float(hits.sum() / total), int(np.count_nonzero(tries))
    scatter = float(((hits - rate * tries) ** 2).sum())
    if groups == 1 or scatter < 1e-12:
        return _wilson(rate, groups)
    variance = scatter / total**2 * groups / (groups - 1)
    return _wilson(rate, min(max(rate * (1 - rate) / variance, groups), total))


def _wilson(rate: float, size: float) -> Rate:
    pull = _Z**2 / size
    reach = (pull * rate * (1 - rate) + pull**2 / 4) ** 0.5
    low, high = ((rate + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return Rate(rate, min(max(low, 0.0), rate), max(min(high, 1.0), rate))
