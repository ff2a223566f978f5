"""A fitted model, and the effort to get under a score."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numba import njit
from scipy import sparse

from ..arrays import Bools, Floats, Ints, Matrix, descending
from .search import Counterfactual, Flips, best_first

UNCLOAKABLE, GAVE_UP = -1, -2
GRID = 2.0**-30


def on_grid(values: Any) -> Any:
    """Sums of these are exact in any order. Otherwise rounding would decide on which side of
    the cutoff a person with the cutoff's score falls."""
    return np.rint(values / GRID) * GRID


class Scorer(ABC):
    """Turns Likes into a score. One person's `likes` are item numbers."""

    weights: Floats  # what each item adds to an empty profile

    @abstractmethod
    def scores(self, likes: Matrix) -> Floats:
        """For each row of people × items."""

    @abstractmethod
    def counterfactual(self, likes: Ints, goal: float, free: Ints | None = None) -> Counterfactual:
        """Which of the `free` Likes, or of them all, to hide to score `goal` or less."""

    def score(self, likes: Ints) -> float:
        return float(self._variants(likes, np.ones((1, len(likes)), bool))[0])

    def trail(self, likes: Ints, changes: Ints) -> Floats:
        """The score after 0, 1, 2, ... of the changes. Each hides a Like, or adds a new one."""
        kept = np.setdiff1d(likes, changes)
        changed = np.tri(len(changes) + 1, len(changes), -1, dtype=bool)
        present = np.hstack(
            [np.ones((len(changed), len(kept)), bool), changed ^ np.isin(changes, likes)]
        )
        return self._variants(np.concatenate([kept, changes]), present)

    def flips(self, likes: Ints, candidates: Ints) -> Flips:
        kept = np.setdiff1d(likes, candidates)
        items, alone = np.concatenate([kept, candidates]), np.eye(len(candidates), dtype=bool)
        always = np.ones((len(candidates), len(kept)), bool)
        return lambda hidden: self._variants(items, np.hstack([always, alone == hidden]))

    def efforts(self, likes: Matrix, goal: float) -> Ints:
        """For each row, η: how many Likes it takes to reach `goal`; or UNCLOAKABLE, or GAVE_UP."""
        rows = np.split(likes.indices, likes.indptr[1:])[:-1]
        failed = {"impossible": UNCLOAKABLE, "gave up": GAVE_UP}
        found = (self.counterfactual(row, goal) for row in rows)
        return np.array([failed.get(one.outcome, len(one.hide)) for one in found], int)

    @cached_property
    def lowering(self) -> Ints:
        """The items that lower a score, the strongest first."""
        return descending(-self.weights)[: np.count_nonzero(self.weights < 0)]

    def _variants(self, items: Ints, present: Bools) -> Floats:
        """Score versions of one profile: each row says which of `items` it has."""
        order = np.argsort(items)
        present = present[:, order]
        columns = np.broadcast_to(items[order].astype(np.int32), present.shape)[present]
        starts = np.concatenate([[0], np.cumsum(present.sum(axis=1))]).astype(np.int32)
        shape = (len(present), len(self.weights))
        return self.scores(sparse.csr_array((np.ones(len(columns)), columns, starts), shape=shape))


class Linear(Scorer):
    """A person's score is the sum of their Likes' weights."""

    def __init__(self, weights: Floats, intercept: float = 0.0) -> None:
        self.weights = on_grid(weights)
        self.intercept = intercept  # no part of a score, since it moves nobody's rank

    def scores(self, likes: Matrix) -> Floats:
        return likes @ self.weights

    def score(self, likes: Ints) -> float:
        return float(self.weights[likes].sum())

    def trail(self, likes: Ints, changes: Ints) -> Floats:
        steps = np.where(np.isin(changes, likes), -1, 1) * self.weights[changes]
        return np.cumsum(np.concatenate([[self.score(likes)], steps]))

    def flips(self, likes: Ints, candidates: Ints) -> Flips:
        start, weights = self.score(likes), self.weights[candidates]
        return lambda hidden: start - weights[hidden].sum() + np.where(hidden, weights, -weights)

    def counterfactual(self, likes: Ints, goal: float, free: Ints | None = None) -> Counterfactual:
        """Heaviest first, which takes the fewest (Chen et al., section 2.1)."""
        free = likes if free is None else free
        free = free[self.weights[free] > 0]
        weights, score = self.weights[free], self.score(likes)
        count = _fewest(weights.copy(), score, float(goal))
        order = descending(weights)[: count if count >= 0 else None]
        score -= float(weights[order].sum())
        return Counterfactual(free[order], score, "found" if count >= 0 else "impossible")

    def efforts(self, likes: Matrix, goal: float) -> Ints:
        return _efforts(likes.indptr, likes.indices, self.weights, float(goal))


@njit(cache=True)
def _fewest(weights: Floats, score: float, goal: float) -> int:
    """How many of the heaviest must go for `score` to reach `goal`, or UNCLOAKABLE.

    It narrows `weights` down in place around a pivot, which takes less than sorting them.
    """
    size, taken, pivot = len(weights), 0, 0.0
    while score > goal:
        heavier, total, equal = 0, 0.0, 0
        for place in range(size):
            weight = weights[place]
            heavier += weight > pivot
            total += weight * (weight > pivot)
            equal += weight == pivot
        enough = score - total <= goal
        if not enough:
            if pivot == 0:
                return UNCLOAKABLE
            score, taken = score - total, taken + heavier
            while equal and score > goal:
                score, taken, equal = score - pivot, taken + 1, equal - 1
        kept = 0
        for place in range(size):
            weights[kept] = weight = weights[place]
            kept += weight > pivot if enough else weight < pivot
        size, pivot = kept, weights[kept // 2]
    return taken


@njit(cache=True)
def _efforts(starts: Ints, items: Ints, weights: Floats, goal: float) -> Ints:
    efforts, own = np.empty(len(starts) - 1, np.int64), np.empty(len(weights))
    for row in range(len(efforts)):
        size, score = starts[row + 1] - starts[row], 0.0
        for place in range(size):
            own[place] = weights[items[starts[row] + place]]
            score += own[place]
        efforts[row] = _fewest(own[:size], score, goal)
    return efforts


class BlackBox(Scorer):
    """Any function of the Likes. Its counterfactuals are searched for, in `search` steps."""

    def __init__(self, function: Callable[[Matrix], Floats], items: int, search: int) -> None:
        self._function = function
        self._search = search
        self.empty = float(function(sparse.csr_array((1, items)))[0])
        self.weights = function(sparse.eye_array(items, format="csr")) - self.empty

    def scores(self, likes: Matrix) -> Floats:
        return on_grid(self._function(likes)) if likes.shape[0] else np.empty(0)

    def counterfactual(self, likes: Ints, goal: float, free: Ints | None = None) -> Counterfactual:
        free = likes if free is None else free
        free = free[descending(self.weights[free])]
        return best_first(free, self.score(likes), self.flips(likes, free), goal, self._search)
