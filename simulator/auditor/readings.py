"""A measurement: a value, a rate with its interval, or a blank with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from scipy.special import stdtrit
from scipy.stats import rankdata

from ..arrays import Bools, Floats, Ints
from ..results import Event, Step
from .metrics import METRICS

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


def written(readings: Readings, events: Sequence[Event] = ()) -> Step:
    row, intervals, blanks = {}, {}, {}
    for name in filter(readings.__contains__, METRICS):
        match readings[name]:
            case Blank(reason):
                row[name], blanks[name] = None, reason
            case Rate(value, low, high):
                row[name], intervals[name] = value, (low, high)
            case value:
                row[name] = value
    return Step(row=row, intervals=intervals, blanks=blanks, events=list(events))


def mean(values: Floats | Ints, if_none: str) -> float | Blank:
    return float(values.mean()) if len(values) else Blank(if_none)


def auc_reading(scores: Floats, holds: Bools) -> Rate | Blank:
    """The interval is Wilson's, for the sample size that matches DeLong's variance."""
    holders, others = int(holds.sum()), int((~holds).sum())
    if not (holders and others):
        return Blank("all or none of these people have the trait")
    ranks = rankdata(scores)
    beats = (ranks[holds] - rankdata(scores[holds])) / others
    beaten = (ranks[~holds] - rankdata(scores[~holds])) / holders
    auc, fewest = float(beats.mean()), min(holders, others)
    variance = beats.var() / max(holders - 1, 1) + beaten.var() / max(others - 1, 1)
    if fewest == 1 or variance < 1e-15:
        return wilson(auc, fewest)
    return wilson(auc, max(auc * (1 - auc) / float(variance), fewest))


def share(outcomes: Bools, if_none: str) -> Rate | Blank:
    """The share of people for whom something holds."""
    return wilson(float(outcomes.mean()), len(outcomes)) if len(outcomes) else Blank(if_none)


def pooled_share(hits: Ints, tries: Ints, if_none: str) -> Rate | Blank:
    """Hits over tries, where tries come in groups (a person's, a claim's) that move together.

    The interval is Wilson's for the number of independent tries that would vary as much
    (Kish's effective size), shrunk by Student's factor since few groups tell that only roughly
    (Korn & Graubard 1998), and kept between the number of groups and the number of tries.
    """
    if not (total := int(tries.sum())):
        return Blank(if_none)
    rate, groups = float(hits.sum() / total), int(np.count_nonzero(tries))
    scatter = float(((hits - rate * tries) ** 2).sum())
    if groups == 1 or scatter < 1e-12:
        return wilson(rate, groups)
    variance = scatter / total**2 * groups / (groups - 1)
    size = rate * (1 - rate) / variance * (_Z / float(stdtrit(groups - 1, 0.975))) ** 2
    return wilson(rate, min(max(size, groups), total))


def wilson(rate: float, size: float) -> Rate:
    pull = _Z**2 / size
    reach = (pull * rate * (1 - rate) + pull**2 / 4) ** 0.5
    low, high = ((rate + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return Rate(rate, min(max(low, 0.0), rate), max(min(high, 1.0), rate))
