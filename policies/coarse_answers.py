from dataclasses import replace
from math import hypot

import numpy as np
from pydantic import Field

from ..simulator.books import Books
from ..simulator.recommender.interface import Answers
from ..simulator.rules import Policy
from ..simulator.terms import Terms


class CoarseAnswers(Policy):
    """Rounds predicted ratings, or gives top-N lists and nothing else."""

    kind: str = "coarse-answers"
    to: float = Field(default=1.0, gt=0)
    """Round to a multiple of this, in the ratings' own units."""
    lists_only: bool = False
    """Give no predictions or explanations at all."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        offers = tuple(one for one in terms.offers if one == "lists" or not self.lists_only)
        blur = self.to / 12**0.5 / books.scale.span if books.scale else 0.0
        return replace(terms, offers=offers, blur=hypot(terms.blur, blur))

    def answers(self, given: Answers, books: Books) -> Answers:
        if given.listed or (scale := books.scale) is None:
            return given
        rounded = np.rint(given.values / self.to) * self.to
        return replace(given, values=rounded.clip(scale.low, scale.high))
