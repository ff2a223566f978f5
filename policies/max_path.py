from dataclasses import replace

from pydantic import Field

from ..simulator.books import Books
from ..simulator.recommender.interface import Neighbours
from ..simulator.rules import Policy
from ..simulator.terms import Terms


class MaxPath(Policy):
    """Answers travel along only so many hammocks. Only `horting` has paths longer than one."""

    kind: str = "max-path"
    hops: int = Field(default=1, ge=1)
    """The most hammocks in a path."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        return replace(terms, hops=min(terms.hops or self.hops, self.hops))

    def neighbours(self, found: Neighbours, books: Books) -> Neighbours:
        return found.where(found.hops <= self.hops)
