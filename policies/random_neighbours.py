import numpy as np
from pydantic import Field

from ..simulator.books import Books
from ..simulator.recommender.interface import Neighbours
from ..simulator.rules import Policy


class RandomNeighbours(Policy):
    """Draws the neighbours by lot, each as likely as they are similar.

    It gives no formal guarantee, such as differential privacy: a sole neighbour is always drawn.
    """

    kind: str = "random-neighbours"
    count: int = Field(default=30, ge=1)
    """How many to draw."""

    def neighbours(self, found: Neighbours, books: Books) -> Neighbours:
        if len(found.people) <= self.count:
            return found
        # The shortest random waits are a weighted sample (Efraimidis & Spirakis 2006).
        waits = -np.log(books.luck("neighbours", found.person, found.people)) / found.similarity
        return found.where(np.argsort(waits)[: self.count])
