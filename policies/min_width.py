from dataclasses import replace

from pydantic import Field

from ..simulator.books import Books
from ..simulator.recommender.interface import Neighbours
from ..simulator.rules import Policy
from ..simulator.terms import Terms


class MinWidth(Policy):
    """Neighbours must have more items in common. That can make one person easier to isolate."""

    kind: str = "min-width"
    width: int = Field(default=10, ge=1, le=10_000)
    """The narrowest hammock."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        return replace(terms, width=max(terms.width, self.width))

    def neighbours(self, found: Neighbours, books: Books) -> Neighbours:
        return found.where(found.common >= self.width)
