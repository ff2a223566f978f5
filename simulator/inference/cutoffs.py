"""Where the top share of scores ends."""

import numpy as np

from ..arrays import Floats
from .scorer import GRID


def quota(people: int, top: float) -> int:
    """How many of `people` make up the top share, rounded down."""
    return min(int(people * top + 1e-9), people - 1)


def top_cutoff(scores: Floats, top: float) -> float:
    """The score of the highest-ranked person below the top share."""
    place = len(scores) - 1 - quota(len(scores), top)
    return float(np.partition(scores, place)[place])


def quota_cutoff(scores: Floats, top: float) -> float:
    """The same, but just under a score whose ties would leave the quota unfilled."""
    cutoff = top_cutoff(scores, top)
    return cutoff - GRID / 2 * bool((scores > cutoff).sum() < quota(len(scores), top))
