from dataclasses import replace

import numpy as np
from pydantic import Field

from ..simulator.books import Books
from ..simulator.recommender.interface import Answers
from ..simulator.rules import Policy
from ..simulator.terms import Terms


class MinSupport(Policy):
    """No prediction, and no place in a list, rests on fewer than so many people.

    An attacker who knows of it makes up the number with accounts of its own.
    """

    needs_sources = True

    kind: str = "min-support"
    raters: int = Field(default=3, ge=1, le=1000)
    """The fewest people behind an answer. A `likeminds` prediction has only one."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        return replace(terms, support=max(terms.support, self.raters))

    def answers(self, given: Answers, books: Books) -> Answers:
        supported = np.count_nonzero(given.weights, axis=1) >= self.raters
        return replace(given, values=np.where(supported, given.values, np.nan))
