"""The Likes that can be seen at one moment."""

import numpy as np

from .arrays import Bools, Floats, Ints, Matrix
from .data.population import Pairs
from .inference.scorer import Linear, Scorer


class Sight:
    """A mask over the interactions, and `extra` Likes such as decoys. It gives out only what is
    seen, and builds no people × items matrix unless it is asked for one."""

    def __init__(self, interactions: Pairs, seen: Bools, extra: Matrix) -> None:
        self.people = extra.shape[0]
        self.extra = extra
        self._interactions, self._seen = interactions, seen
        self._scores: dict[int, tuple[Scorer, Floats]] = {}  # by id, which the pair keeps in use

    def of(self, people: Ints) -> Matrix:
        """These people × items."""
        real = self._interactions.matrix(self._seen, people)
        return real + self.extra[people] if self.extra.nnz else real

    def whole(self) -> Matrix:
        return self.of(np.arange(self.people))

    def scores(self, scorer: Scorer) -> Floats:
        """Everyone's."""
        if id(scorer) not in self._scores:
            if type(scorer) is Linear:
                weights = scorer.weights
                scores = self._interactions.sums(self._seen, weights) + self.extra @ weights
            else:
                scores = scorer.scores(self.whole())
            self._scores[id(scorer)] = scorer, scores
        return self._scores[id(scorer)][1]

    def plus(self, extra: Matrix) -> Sight:
        return Sight(self._interactions, self._seen, self.extra + extra)

    def beyond(self, other: Sight) -> Matrix:
        """The real Likes that are seen here, and not in the other."""
        return self._interactions.matrix(self._seen > other._seen)
