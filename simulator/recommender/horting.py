"""Horting: recommendation along paths of hammocks (Aggarwal et al. 1999)."""

from dataclasses import dataclass, replace

import numpy as np
from pydantic import Field

from ..arrays import Floats, Ints, descending
from ..data.population import Scale
from . import kernels
from .index import Index, Indexed
from .interface import NOBODY, Answers, Engine, Neighbours
from .similarity import Overlap


class Horting(Indexed):
    """Follows the shortest paths of people who predict one another to a rater of the item.

    One person predicts another if they have a hammock, and their ratings agree once shifted, or
    reversed and shifted. Those transforms are composed along each path, and the paths' ends are
    averaged. A path goes on only through the best `neighbours` of each hop.
    """

    kind: str = "horting"
    hops: int = Field(default=2, ge=1, le=6)
    """The most hammocks in a path."""
    tolerance: float = Field(default=0.2, ge=0)
    """The most by which transformed ratings may miss on average, as a share of the scale."""

    def build(self, people: int, items: int, scale: Scale | None, like_at: float | None) -> Engine:
        return _Engine(self, people, items, scale, like_at)


@dataclass(frozen=True, eq=False)
class Paths(Neighbours):
    """A rating by each of these people stands for slope × rating + offset by the asker."""

    slope: Floats
    offset: Floats

    def best(self, count: int) -> Paths:
        return self.where(np.lexsort((self.people, -self.similarity))[:count])


class _Engine(Index):
    def __init__(
        self, settings: Horting, people: int, items: int, scale: Scale | None, like_at: float | None
    ) -> None:
        super().__init__(settings, people, items, scale, like_at)
        self._settings = settings
        self._real = people
        self._onward: dict[int, Paths] = {}  # each real person's best links, among real people

    def neighbours(self, person: int, among: int | None = None) -> Neighbours:
        rings = [self._links(person, among)]
        while len(rings) < self._settings.hops and len(rings[-1].people):
            ring = self._beyond(rings[-1].best(self._k), among)
            nearer = np.concatenate([[person], *(one.people for one in rings)])
            ring = ring.where(~np.isin(ring.people, nearer))
            ring = ring.where(descending(ring.similarity))
            rings.append(ring.where(np.unique(ring.people, return_index=True)[1]))
        return Paths.joined(rings)

    def predict(self, neighbours: Neighbours, items: Ints) -> Answers:
        assert isinstance(neighbours, Paths)
        sources, weights = np.full((len(items), 1), NOBODY), np.zeros((len(items), 1))
        (totals, pulls), open_ = np.zeros((2, len(items))), np.arange(len(items))
        for hops in np.unique(neighbours.hops).tolist():
            ring = neighbours.where(neighbours.hops == hops)
            size = len(ring.people)
            found = self._consult(
                ring.people, np.ones(size), items[open_], size, ring.slope, ring.offset
            )
            extra = ((0, 0), (0, max(size - sources.shape[1], 0)))
            sources, weights = (
                np.pad(sources, extra, constant_values=NOBODY),
                np.pad(weights, extra),
            )
            sources[open_, :size], weights[open_, :size], totals[open_], pulls[open_] = found
            if not len(open_ := open_[found[1][:, 0] == 0]):
                break
        return self._answers(items, (sources, weights, totals, pulls))

    def top(self, neighbours: Neighbours, count: int) -> Answers:
        return super().top(neighbours.where(neighbours.hops == 1), count)

    def _changed(self, people: Ints) -> None:
        super()._changed(people)
        if (people < self._real).any():
            self._onward.clear()

    def _links(self, person: int, among: int | None) -> Paths:
        """Those who predict the person, ranked by how closely and over how many items."""
        people, sums = self._overlaps(person, among)
        common = Overlap(*sums.T)
        places, own, theirs = self._pairs(person, people, common)
        slopes = np.array([[1.0], [-1.0]])
        offsets = (common.x - slopes * common.y) / common.n
        errors = kernels.misses(places, own, theirs, offsets) / common.n
        errors = (errors / (self._scale.span if self._scale else 1)).round(10)
        reversed_, error = errors.argmin(axis=0), errors.min(axis=0)
        paths = Paths(
            person,
            people,
            similarity=(1 - error / 2) * common.n / (common.n + 1),
            common=common.n.astype(np.int64),
            hops=np.ones(len(people), np.int64),
            slope=slopes[reversed_, 0],
            offset=offsets[reversed_, np.arange(len(people))],
        )
        return paths.where(error <= self._settings.tolerance)

    def _beyond(self, ring: Paths, among: int | None) -> Paths:
        """Every path that goes one hammock further. It is as wide as its narrowest hammock."""
        links = [self._best_links(person, among) for person in ring.people.tolist()]
        start = ring.where(np.repeat(np.arange(len(links)), [len(one.people) for one in links]))
        step = Paths.joined(links)
        return replace(
            start,
            people=step.people,
            similarity=start.similarity * step.similarity,
            common=np.minimum(start.common, step.common),
            hops=start.hops + 1,
            slope=start.slope * step.slope,
            offset=start.offset + start.slope * step.offset,
        )

    def _best_links(self, person: int, among: int | None) -> Paths:
        if person >= self._real:
            return self._links(person, among).best(self._k)
        if person not in self._onward:
            self._onward[person] = self._links(person, self._real).best(self._k)
        return self._onward[person]
