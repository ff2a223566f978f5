"""A social graph that is small enough to hold whole, and its exact figures."""

from functools import cached_property

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..arrays import Bools, Floats, Ints, Matrix
from . import kernels
from .kernels import FAR
from .records import Level

ISLAND = 0.05  # of the people


class Graph:
    def __init__(self, adjacent: Bools) -> None:
        """`adjacent` is people × people, symmetric, and false on its diagonal."""
        self.adjacent = adjacent
        self.people = len(adjacent)
        padded = np.pad(adjacent, ((0, 0), (0, -self.people % 64)))
        self._rows = np.packbits(padded, axis=1, bitorder="little").view("<u8")

    @cached_property
    def distances(self) -> Ints:
        return kernels.distances(self._rows)

    @cached_property
    def component(self) -> Ints:
        """For each person, the lowest-numbered person whom they have a path to."""
        return (self.distances < FAR).argmax(axis=1)

    def efficiency(self, among: Bools | None = None) -> float:
        """The mean of 1 / distance over pairs of people, where no path counts 0."""
        spread = self._spread if among is None else _spread(self.distances[np.ix_(among, among)])
        return float(spread[1:FAR] @ (1 / np.arange(1, FAR)) / max(spread[1:].sum(), 1))

    @property
    def connected_length(self) -> float | None:
        counts = self._spread[1:FAR]
        return float(counts @ np.arange(1, FAR) / counts.sum()) if counts.any() else None

    @property
    def clustering(self) -> float:
        """The mean over people of the share of their pairs of neighbours who are tied."""
        one, other, triads = self._edges
        closed = np.bincount(one, triads, self.people) + np.bincount(other, triads, self.people)
        degree = self.adjacent.sum(axis=1)
        return float((closed / np.maximum(degree * (degree - 1), 1)).mean())

    def betweenness(self, sources: Ints) -> Floats:
        """For each of `sources` and each person: the shortest paths from the source that pass
        through the person, summed over their ends as shares (Brandes 2001, level by level)."""
        adjacent, depth = self.adjacent.astype(np.float32), self.distances[sources]
        deepest = int(depth[depth < FAR].max())
        paths = (depth == 0).astype(np.float32)
        for level in range(1, deepest + 1):
            paths += (paths * (depth == level - 1)) @ adjacent * (depth == level)
        carried = np.zeros_like(paths)
        for level in range(deepest - 1, 0, -1):
            onward = (1 + carried) / np.maximum(paths, 1) * (depth == level + 1)
            carried += onward @ adjacent * paths * (depth == level)
        return carried

    def to_items(self, rated: Matrix) -> Ints:
        """People × items: the hammocks to the item's nearest rater, 0 for one's own, or FAR."""
        by_item = rated.tocsc()
        starts, raters = by_item.indptr.astype(np.int64), by_item.indices.astype(np.int64)
        found = kernels.to_items(self.distances, starts, raters)
        found[rated.nonzero()] = 0
        return found

    def level(self, width: int, rated: Matrix) -> Level:
        one, _, triads = self._edges
        sizes = np.bincount(self.component)
        spread = _spread(self.to_items(rated))
        reached, unrated, hammocks = spread[1:FAR], max(spread[1:].sum(), 1), np.arange(1, FAR)
        return Level(
            width=width,
            edges=len(one),
            components=int(np.count_nonzero(sizes)),
            largest=int(sizes.max()),
            tied=int(sizes[sizes > 1].sum()),
            islands=int((sizes >= max(ISLAND * self.people, 2)).sum()),
            items=int(np.count_nonzero((self.component == sizes.argmax()) @ rated)),
            length=1 / self.efficiency() if len(one) else None,
            connected_length=self.connected_length,
            item_length=float(reached @ (hammocks + 1) / reached.sum()) if reached.any() else None,
            item_reach=reached.sum() / unrated,
            clustering=self.clustering,
            strong=int(np.count_nonzero(triads)),
            weak=int((triads == 0).sum()),
            bridges=self._bridges(),
            benefit=float(reached @ (width / hammocks**2) / unrated),
            intervals={},
        )

    @cached_property
    def _spread(self) -> Ints:
        return _spread(self.distances)

    @cached_property
    def _edges(self) -> tuple[Ints, Ints, Ints]:
        """Their two ends, and how many triads each is in."""
        one, other = (np.ascontiguousarray(ends) for ends in np.triu(self.adjacent).nonzero())
        return one, other, kernels.shared_neighbours(self._rows, one, other)

    def _bridges(self) -> int:
        """No strong tie is a bridge, so people who are joined by strong ties count as one."""
        one, other, triads = self._edges
        if (strong := triads > 0).all():
            return 0
        joined = sparse.coo_array(
            (triads[strong], (one[strong], other[strong])), self.adjacent.shape
        )
        lump = connected_components(joined, directed=False)[1]
        ends = zip(lump[one[~strong]].tolist(), lump[other[~strong]].tolist(), strict=True)
        return sum(1 for _ in nx.bridges(nx.MultiGraph((a, b) for a, b in ends if a != b)))


def _spread(distances: Ints) -> Ints:
    """How many there are of each distance, up to FAR."""
    return np.bincount(distances.ravel(), minlength=FAR + 1)
