"""One set of Likes whose removal gets a person past several models at once."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Bools, Floats, Ints
from .scorer import Scorer
from .search import Counterfactual, best_first

# A model, the score to reach under it, and the spread that makes its scores comparable.
Bar = tuple[Scorer, float, float]
_DETOURS = 50  # extensions allowed beyond one for each Like


def joint_counterfactual(bars: Sequence[Bar], likes: Ints, free: Ints) -> Counterfactual:
    """A best-first search on the summed distance above the goals, which is its `score`."""
    scorers, goals, spreads = zip(*bars, strict=True)
    flips = [scorer.flips(likes, free) for scorer in scorers]
    goal, scale = np.array(goals)[:, None], np.array([one or 1.0 for one in spreads])[:, None]

    def distance(scores: Sequence[Floats]) -> Floats:
        return (np.maximum(np.array(scores) - goal, 0) / scale).sum(axis=0)

    def flipped(hidden: Bools) -> Floats:
        return distance([flip(hidden) for flip in flips])

    start = float(distance([np.array([scorer.score(likes)]) for scorer in scorers])[0])
    return best_first(free, start, flipped, 0.0, len(free) + _DETOURS)
