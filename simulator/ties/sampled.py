"""Figures of a social graph that is too large to hold, from a sample of its people.

Each sampled person's ties to everyone are exact, and so are distances of 1 and 2 between them.
Longer paths are seen only where they run through the sample. So they are bounded from both
sides, and the intervals span those bounds as well as the sampling error.
"""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.stats import binomtest

from ..arrays import Bools, Floats, Ints, Matrix
from .graph import ISLAND
from .records import Level

SAMPLE = 600
_FOR_ITEMS = 60  # of those, for paths to items
_TRIES = 8  # pairs of neighbours, and ties, looked at for each sampled person
_BLOCK = 20_000_000  # cells worked out at a time
_COUNTS = ("edges", "components", "largest", "tied", "strong", "weak")
_Z = 1.96
Range = tuple[float, float, float]  # the estimate, and its interval


def common_items(rated: Matrix, people: Ints) -> Ints:
    """These people × everyone: how many items they have in common; 0 for oneself."""
    by_item = rated.T.tocsr().astype(np.int32)
    common = np.empty((len(people), rated.shape[0]), np.int16)
    for rows in np.array_split(np.arange(len(people)), 1 + common.size // _BLOCK):
        common[rows] = (
            (rated[people[rows]].astype(np.int32) @ by_item).toarray().clip(max=2**15 - 1)
        )
    common[np.arange(len(people)), people] = 0
    return common


class Sampled:
    def __init__(self, rated: Matrix, rng: np.random.Generator, size: int = SAMPLE) -> None:
        self._rated = rated
        self._everyone, self._items = rated.shape
        self._people = rng.permutation(self._everyone)[:size]
        self._luck = rng.random((len(self._people), 2, _TRIES))
        self.sample: int | None = len(self._people)
        self.common = common_items(rated, self._people)
        self._between: dict[int, Floats] = {}  # by width: the neighbours that each two share

    def level(self, width: int) -> Level:
        tied, everyone = self.common >= width, self._everyone
        degree, lengths = tied.sum(axis=1), self._lengths(width)
        alone, found = degree == 0, np.isfinite(lengths) & (lengths > 0)
        at_most = np.where(lengths > 2, np.outer(~alone, ~alone) / 3, _inverse(lengths))
        np.fill_diagonal(at_most, 0)
        efficiency = _span(_pair_mean(_inverse(lengths)), _pair_mean(at_most))
        cluster = connected_components(found, directed=False)[1]
        sizes = np.bincount(cluster, ~alone)
        largest = (cluster == sizes.argmax()) & ~alone
        members = np.asarray(tied[largest].any(axis=0))
        members[self._people[largest]] = True
        reached = np.asarray(members @ self._rated > 0)
        closed, weak = self._triads(tied, degree, width)
        # Each person in a component of n adds 1 / n to the count; unseen ones have 2 at least.
        groups = _span(_mean(alone), _mean(alone + (~alone & ~largest) / 2))
        clusters = int(np.count_nonzero(sizes))
        ranges: dict[str, Any] = {
            "edges": _mean(degree, everyone / 2),
            "components": tuple(everyone * share + clusters for share in groups),
            "largest": _span(_mean(largest, everyone), _mean(~alone, everyone)),
            "tied": _mean(~alone, everyone),
            "clustering": _mean(closed),
            "strong": _mean(degree * (1 - weak), everyone / 2),
            "weak": _mean(degree * weak, everyone / 2),
            **self._to_items(width, largest, reached),
        }
        ranges["largest"] = tuple(np.clip(ranges["largest"], max(members.sum(), 1), everyone))
        if efficiency[0]:
            floor = efficiency[0] / 100
            ranges["length"] = tuple(1 / max(efficiency[place], floor) for place in (0, 2, 1))
        values = {name: triple[0] for name, triple in ranges.items()}
        counts = {name: round(values[name]) for name in _COUNTS}
        return Level.model_validate(
            {"length": None, "item_length": None, **values, **counts}
            | {
                "width": width,
                "islands": int((sizes >= ISLAND * len(alone)).sum()),
                "items": int(reached.sum()),
                "connected_length": float(lengths[found].mean()) if found.any() else None,
                "bridges": None,
                "intervals": {name: triple[1:] for name, triple in ranges.items()},
            }
        )

    def efficiency(self, width: int, person: int, through: bool) -> float:
        others, lengths = self._people != person, self._lengths(width, None if through else person)
        return _pair_mean(_inverse(lengths)[np.ix_(others, others)])[0]

    def carried(self, width: int) -> Floats:
        """Over paths of two hammocks only."""
        tied = self.common >= width
        links = tied.astype(np.float32)
        ways = links @ links.T * ~tied[:, self._people]
        np.fill_diagonal(ways, 0)
        each = np.einsum("ij,ij->j", _inverse(ways).astype(np.float32) @ links, links)
        return each.astype(float) / (len(tied) * (len(tied) - 1))

    def _lengths(self, width: int, without: int | None = None) -> Floats:
        """Between the sampled: exact up to 2, and beyond that no shorter than the truth."""
        if width not in self._between:
            tied = self.common >= width
            links = tied.compress(tied.sum(axis=0, dtype=np.int16) > 1, axis=1).astype(np.float32)
            self._between[width] = links @ links.T
        between = self._between[width]
        if without is not None:
            between = between - np.outer(near := self.common[:, without] >= width, near)
        hops = np.where(self.common[:, self._people] >= width, 1.0, 2.0 * (between > 0))
        hops[self._people == without] = hops[:, self._people == without] = 0
        return shortest_path(hops, method="FW", directed=False)

    def _triads(self, tied: Bools, degree: Ints, width: int) -> tuple[Floats, Floats]:
        """For each: the share of their neighbours who are tied, and of their ties in no triad."""
        closed, weak = np.zeros((2, len(tied)))
        weak[degree == 1] = 1
        rows = np.flatnonzero(degree > 1)
        if not len(rows):
            return closed, weak
        first = (self._luck[rows, 0] * degree[rows, None]).astype(int)
        second = (first + 1 + self._luck[rows, 1] * (degree[rows, None] - 1)) % degree[rows, None]
        near = [np.flatnonzero(tied[row]) for row in rows]
        one, other = (
            np.array([own[place] for own, place in zip(near, places.astype(int), strict=True)])
            for places in (first, second)
        )
        shared = self._rated[one.ravel()].multiply(self._rated[other.ravel()]).sum(axis=1)
        closes = shared.reshape(one.shape) >= width
        closed[rows] = closes.mean(axis=1)
        for at in np.flatnonzero(~closes[:, 0]):
            friend = self._rated[one[at, :1]].toarray()[0]
            # Mostly the first few show a triad.
            others = np.split(near[at][near[at] != one[at, 0]], [100, 2_000])
            weak[rows[at]] = all((self._rated[some] @ friend < width).all() for some in others)
        return closed, weak

    def _to_items(self, width: int, largest: Bools, reached: Bools) -> dict[str, Range]:
        """An item that only the rest of the largest component has is taken as 2 hammocks away."""
        widest = self._widest
        unrated = widest >= 0
        total = np.maximum(unrated.sum(axis=1), 1)
        near = (widest >= width).sum(axis=1) / total
        far = (unrated & (widest < width) & reached).sum(axis=1) / total * largest[: len(widest)]
        ranges = {
            "item_reach": _mean(near + far),
            "benefit": _span(_mean(near + far / 4, width), _mean(near + far / 9, width)),
        }
        if (reach := near + far > 0).any():
            ranges["item_length"] = _mean(2 + far[reach] / (near + far)[reach])
        return ranges

    @cached_property
    def _widest(self) -> Ints:
        """Some of the sample × items: the widest hammock to a rater, or −1 for their own."""
        by_item = self._rated.tocsc()
        widest = np.array([widest_to_items(row, by_item) for row in self.common[:_FOR_ITEMS]])
        widest[self._rated[self._people[:_FOR_ITEMS]].nonzero()] = -1
        return widest


def widest_to_items(common: Ints, by_item: Matrix) -> Ints:
    """For each item, the most that one person has in `common` with any of its raters."""
    widths = np.append(common[by_item.indices], np.zeros(1, common.dtype))
    return np.maximum.reduceat(widths, by_item.indptr[:-1]) * (np.diff(by_item.indptr) > 0)


def _inverse(values: Floats) -> Floats:
    return np.divide(1, values, out=np.zeros(values.shape), where=values > 0)


def _mean(values: Any, times: float = 1.0, spread: float = 1.0) -> Range:
    mean = float(values.mean())
    if values.dtype == bool:
        low, high = binomtest(int(values.sum()), len(values)).proportion_ci(method="wilson")
        return times * mean, times * low, times * high
    reach = _Z * spread * float(values.std()) / max(len(values) - 1, 1) ** 0.5
    return times * mean, times * max(mean - reach, 0), times * (mean + reach)


def _pair_mean(values: Floats) -> Range:
    """Each person is at both ends of their pairs, which doubles the error (Hoeffding 1948)."""
    return _mean(values.sum(axis=1) / max(len(values) - 1, 1), spread=2)


def _span(estimate: Range, bound: Range) -> Range:
    return estimate[0], min(estimate[1], bound[1]), max(estimate[2], bound[2])
