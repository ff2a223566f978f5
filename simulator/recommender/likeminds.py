"""A recommender in the style of LikeMinds, as Aggarwal et al. 1999 describe it."""

from typing import Annotated

import numpy as np
from pydantic import Field

from ..arrays import Ints
from ..data.population import Scale
from .index import Index, Indexed
from .interface import Answers, Engine, Neighbours
from .similarity import Overlap


class LikeMinds(Indexed):
    """The one rater who agrees best with the asker answers, with their own rating.

    Agreement is the mean closeness of n co-rated items, times log₂ n. It must be positive, so it
    takes two items at least.
    """

    kind: str = "likeminds"
    closeness: tuple[Annotated[float, Field(ge=-1e6, le=1e6)], ...] = Field(
        default=(10, 4, 0, -6, -10), min_length=2
    )
    """The worth of two ratings, in even steps from equal to a whole scale apart."""

    def build(self, people: int, items: int, scale: Scale | None, like_at: float | None) -> Engine:
        engine = _Engine(self, people, items, scale, like_at)
        engine.closeness = self.closeness
        return engine


class _Engine(Index):
    closeness: tuple[float, ...]

    def neighbours(self, person: int, among: int | None = None) -> Neighbours:
        people, sums = self._overlaps(person, among)
        common = Overlap(*sums.T)
        places, own, theirs = self._pairs(person, people, common)
        span = self._scale.span if self._scale else 1.0
        gaps = np.linspace(0, span, len(self.closeness))
        totals = np.bincount(
            places, np.interp(abs(own - theirs), gaps, self.closeness), len(people)
        )
        agreement = (totals * np.log2(common.n) / common.n).round(10)
        return Neighbours.direct(person, people, agreement, common.n.astype(np.int64)).where(
            agreement > 0
        )

    def predict(self, neighbours: Neighbours, items: Ints) -> Answers:
        consulted = self._consult(neighbours.people, neighbours.similarity, items, 1)
        return self._answers(items, consulted)
