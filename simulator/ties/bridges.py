"""Who is a weak tie."""

from functools import cached_property

import numpy as np

from ..arrays import Bools, Matrix


class Bridging:
    """Someone bridges two communities by having `width` items in each."""

    def __init__(self, held: Matrix, width: int, few: int) -> None:
        """`held` is people × communities: how many items each has in each."""
        self._members = (held >= width).astype(np.int64)
        self._bridgers = (self._members.T @ self._members).tocsr()
        self._few = few

    @cached_property
    def weak_ties(self) -> Bools:
        """People who are one of at most `few` to bridge the same two communities."""
        rare = self._bridgers.tocoo(copy=True)
        rare.data = ((rare.row != rare.col) & (rare.data <= self._few)).astype(np.int64)
        return (self._members @ rare.tocsr()).multiply(self._members).sum(axis=1) > 0

    def rarest(self, person: int) -> tuple[int, int, int] | None:
        """Of the pairs that a person bridges, that with the fewest bridgers, and their number."""
        own = np.sort(self._members[[person]].nonzero()[1])
        if len(own) < 2:
            return None
        one, other = np.triu_indices(len(own), 1)
        counts = self._bridgers[own][:, own].toarray()[one, other]
        at = counts.argmin()
        return int(own[one[at]]), int(own[other[at]]), int(counts[at])
