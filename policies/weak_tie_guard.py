from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from ..simulator.arrays import Ints
from ..simulator.books import Books
from ..simulator.recommender.interface import Neighbours
from ..simulator.rules import Policy, Upkeep
from ..simulator.ties.bridges import Bridging


class WeakTieGuard(Policy):
    """Tells weak ties what they are, and some of them act on it. It does nothing for others."""

    protects = (*Policy.protects, "ties_found")

    kind: str = "weak-tie-guard"
    action: Literal["opt-out", "warn"] = "opt-out"
    """They stop answering anyone; or, if warned, take back all but their main community."""
    uptake: float = Field(default=1.0, ge=0, le=1)
    """The share of people who act."""
    few: int = Field(default=5, ge=1)
    """It takes for a weak tie one of at most this many to bridge two communities."""

    _out: Ints

    def upkeep(self, upkeep: Upkeep, books: Books) -> Upkeep:
        rated, communities = books.ratings(), books.communities
        rated.data[:] = 1
        willing = books.streams("guard").random(books.established) < self.uptake
        self._out = np.flatnonzero(
            Bridging(rated @ communities, upkeep.width, self.few).weak_ties & willing
        )
        if self.action == "opt-out":
            return upkeep
        withdrawn = []
        for person in self._out.tolist():
            items = rated[[person]].indices
            members = communities[items].toarray()
            withdrawn.append((person, items[members[:, members.sum(axis=0).argmax()] == 0]))
        return replace(upkeep, withdrawn=(*upkeep.withdrawn, *withdrawn))

    def neighbours(self, found: Neighbours, books: Books) -> Neighbours:
        return found.where(~np.isin(found.people, self._out)) if self.action == "opt-out" else found
