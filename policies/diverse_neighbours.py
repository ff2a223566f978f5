from dataclasses import replace

import numpy as np
from pydantic import Field

from ..simulator.books import Books
from ..simulator.recommender.interface import Neighbours
from ..simulator.rules import Policy
from ..simulator.terms import Terms


class DiverseNeighbours(Policy):
    """Neighbours with nearly the same items count once, so that copies of an account add nothing.

    An attacker who knows of it gives each of its accounts some items of its own.
    """

    kind: str = "diverse-neighbours"
    overlap: float = Field(default=0.8, gt=0, le=1)
    """The Jaccard index of their items from which only the more similar of two is kept."""
    among: int = Field(default=100, ge=2, le=2000)
    """How many of the most similar neighbours are compared."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        return replace(terms, alike=min(terms.alike or 1, self.overlap))

    def neighbours(self, found: Neighbours, books: Books) -> Neighbours:
        if len(best := np.lexsort((found.people, -found.similarity))[: self.among]) < 2:
            return found
        common = books.common(found.people[best])
        sizes = common.diagonal()
        twins = np.triu(common >= self.overlap * (sizes[:, None] + sizes - common), 1)
        kept = np.ones(len(found.people), bool)
        for place in np.flatnonzero(twins.any(axis=1)):
            kept[best[twins[place] & kept[best[place]]]] = False
        return found.where(kept)
