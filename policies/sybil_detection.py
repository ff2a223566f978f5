from dataclasses import replace

import numpy as np
from pydantic import Field

from ..simulator.arrays import Bools, Floats
from ..simulator.books import Books
from ..simulator.recommender.interface import Neighbours
from ..simulator.rules import Policy
from ..simulator.terms import Terms

_SAMPLE = 200  # established accounts whose DegSim sets its limit
_CLOSEST = 10


class SybilDetection(Policy):
    """Accounts with odd ratings, or very close neighbours, get no answers and give none.

    RDMA is the mean of a rating's distance from the item's mean, over the item's count of ratings.
    DegSim is the mean similarity of the 10 closest neighbours (Chirita et al. 2005). Established
    accounts have their DegSim checked only when they ask.
    """

    kind: str = "sybil-detection"
    flags: float = Field(default=0.02, gt=0, lt=1)
    """Each measure's limit is set so that this share of established accounts is past it."""

    _counts: Floats
    _means: Floats
    _odd: Bools
    _limits: tuple[float, float]

    def terms(self, terms: Terms, books: Books) -> Terms:
        ratings, span = books.ratings(), books.scale.span if books.scale else 1.0
        self._counts = np.bincount(ratings.indices, minlength=ratings.shape[1]).astype(float)
        self._means = ratings.sum(axis=0) / np.maximum(self._counts, 1)
        misses = ratings.copy()
        misses.data = (
            abs(ratings.data - self._means[ratings.indices]) / self._counts[ratings.indices]
        )
        sizes = np.diff(ratings.indptr)
        rdma = misses.sum(axis=1) / np.maximum(sizes, 1)
        order = books.streams("screened").permutation(books.established)
        degsim = [
            _degsim(books.neighbours(one)) for one in order[sizes[order] > 0][:_SAMPLE].tolist()
        ]
        odd, close = (float(np.quantile(one, 1 - self.flags)) for one in (rdma[sizes > 0], degsim))
        self._limits, self._odd = (odd, close), rdma > odd
        return replace(terms, deviation=odd / span or None)

    def neighbours(self, found: Neighbours, books: Books) -> Neighbours:
        new = found.people >= books.established
        kept = ~self._odd[np.where(new, 0, found.people)]
        kept[new] = [
            not self._flagged(books.neighbours(one), books) for one in found.people[new].tolist()
        ]
        return found.where(kept & (not self._flagged(found, books)))

    def _flagged(self, found: Neighbours, books: Books) -> bool:
        if _degsim(found) > self._limits[1]:
            return True
        if found.person < books.established:
            return bool(self._odd[found.person])
        items, ratings = books.profile(found.person)
        counts = self._counts[items]
        # As if its own rating were in the item's mean and count, as an established account's is.
        misses = abs(ratings - self._means[items]) * counts / (counts + 1) ** 2
        return bool(misses.sum() > self._limits[0] * len(items))


def _degsim(found: Neighbours) -> float:
    return float(np.sort(found.similarity)[-_CLOSEST:].sum() / _CLOSEST)
