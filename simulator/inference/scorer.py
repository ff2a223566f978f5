"""A fitted linear model, the cutoff on its scores, and the effort to get under it."""

import numpy as np

from ..arrays import Floats, Ints, Matrix, descending

UNCLOAKABLE = -1
_GRID = 2.0**-30


class Scorer:
    """A person's score is the sum of their Likes' weights.

    Weights are rounded to a binary grid so that sums are exact in any order. Otherwise
    rounding would decide on which side of the cutoff a person with the cutoff's score falls.
    """

    def __init__(self, weights: Floats) -> None:
        self.weights: Floats = np.rint(weights / _GRID) * _GRID

    def scores(self, likes: Matrix) -> Floats:
        return likes @ self.weights

    def efforts(self, likes: Matrix, cutoff: float) -> Ints:
        """For each row, η: the fewest Likes to remove to be untargeted, or UNCLOAKABLE."""
        rows = np.split(self.weights[likes.indices], likes.indptr[1:])[:-1]
        removals = (removal(weights, cutoff) for weights in rows)
        return np.array([len(hide) if enough else UNCLOAKABLE for hide, enough in removals], int)


def removal(weights: Floats, goal: float) -> tuple[Ints, bool]:
    """The fewest of one person's Likes to remove to score `goal` or less, heaviest first.

    Also says whether that is enough. If not, these are all the Likes that raise the score.
    Chen et al., section 2.1.
    """
    order = descending(weights)[: np.count_nonzero(weights > 0)]
    scores = weights.sum() - np.concatenate([[0], np.cumsum(weights[order])])
    return order[: np.count_nonzero(scores > goal)], bool(scores[-1] <= goal)


def quota(people: int, top: float) -> int:
    """How many of `people` make up the top share, rounded down."""
    return min(int(people * top + 1e-9), people - 1)


def top_cutoff(scores: Floats, top: float) -> float:
    """The score of the highest-ranked person below the top share."""
    place = len(scores) - 1 - quota(len(scores), top)
    return float(np.partition(scores, place)[place])
