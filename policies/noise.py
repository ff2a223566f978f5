from dataclasses import replace
from math import hypot

from pydantic import Field
from scipy.special import ndtri

from ..simulator.books import Books
from ..simulator.recommender.interface import Answers
from ..simulator.rules import Policy
from ..simulator.terms import Terms


class Noise(Policy):
    """Adds normal noise to predicted ratings. The same query always gets the same noise.

    It blurs how a person rated an item, and not that they did.
    """

    protects = (*Policy.protects, "rating_error")

    kind: str = "noise"
    size: float = Field(default=0.15, ge=0, le=10)
    """The standard deviation, as a share of the rating scale."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        return replace(terms, blur=hypot(terms.blur, self.size if books.scale else 0))

    def answers(self, given: Answers, books: Books) -> Answers:
        if given.listed or (scale := books.scale) is None:
            return given
        noise = self.size * scale.span * ndtri(books.luck("noise", given.asker, given.items))
        return replace(given, values=(given.values + noise).clip(scale.low, scale.high))
