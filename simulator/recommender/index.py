"""What the built-in recommenders share: an inverted index, and no people × people matrix."""

from abc import ABC, abstractmethod

import numpy as np
from pydantic import Field

from ..arrays import Floats, Ints
from ..data.population import Scale
from . import kernels
from .interface import Answers, Neighbours, Recommender
from .ragged import Ragged, lengthened
from .similarity import Overlap

_FEW = 4  # items, for which it is not worth working out the shorter way to their raters


class Indexed(Recommender):
    stand_in = True

    neighbours: int = Field(default=30, ge=1, le=10_000)
    """k: how many neighbours a list, or a nearest-neighbour prediction, draws on at most."""


class Index(ABC):
    """An `Engine`, but for who is a neighbour and what they predict."""

    def __init__(
        self,
        settings: Indexed,
        people: int,
        items: int,
        scale: Scale | None,
        like_at: float | None,
        brief: bool = False,
    ) -> None:
        """`brief` overlaps have three terms, with the asker's ratings centred."""
        self._brief = brief
        self._width, self._k = settings.width, settings.neighbours
        self._scale = scale
        self._like_at = -np.inf if like_at is None or scale is None else like_at
        self._by_person, self._by_item = Ragged(0), Ragged(items)
        self._profiles = np.zeros((0, 3))
        self._tally, self._rows = np.zeros(items), np.zeros(items, np.int32)
        self._make_room(people)

    @abstractmethod
    def neighbours(self, person: int, among: int | None = None) -> Neighbours: ...

    @abstractmethod
    def predict(self, neighbours: Neighbours, items: Ints) -> Answers: ...

    def rate(self, people: Ints, items: Ints, ratings: Floats) -> None:
        people, items = _indices(people), _indices(items)
        if (last := int(people.max(initial=0))) >= len(self._profiles):
            self._make_room(last)
        ratings = np.ascontiguousarray(ratings)
        ratings = ratings if ratings.dtype == np.float32 else ratings.astype(float, copy=False)
        self._by_person.add(people, items, ratings)
        self._by_item.add(items, people, ratings)
        self._changed(people)

    def forget(self, people: Ints, items: Ints) -> None:
        people, items = _indices(people), _indices(items)
        self._by_person.remove(people, items)
        self._by_item.remove(items, people)
        self._changed(people)

    def top(self, neighbours: Neighbours, count: int) -> Answers:
        nearest = kernels.best(neighbours.people, neighbours.similarity, self._k)
        liked, totals = kernels.votes(
            self._by_person.arrays, neighbours.person, *nearest, self._like_at, self._tally
        )
        items, values = kernels.best(liked, totals, count)
        sources, weights, *_ = self._consult(*nearest, items, self._k, lowest=self._like_at)
        return Answers(items, values, sources, weights)

    def profile(self, person: int) -> tuple[Ints, Floats]:
        if person >= len(self._profiles):
            self._make_room(person)
        return self._by_person.row(person)

    def _changed(self, people: Ints) -> None:
        kernels.summarise(self._by_person.arrays, people, self._profiles)

    def _make_room(self, people: int) -> None:
        people += 64
        self._by_person.spans = lengthened(self._by_person.spans, people)
        self._profiles = lengthened(self._profiles, people)
        sums = people, 3 if self._brief else len(Overlap._fields)
        self._room = np.zeros(sums), np.zeros(people + 1, np.int64), np.zeros(sums)
        self._places = np.zeros(people, np.int32)
        self._ones, self._zeros = np.ones(people), np.zeros(people)

    def _overlaps(self, person: int, among: int | None) -> tuple[Ints, Floats]:
        """Everyone with a hammock to the person, and a row of `Overlap` sums for each.

        The next call overwrites them.
        """
        if person >= len(self._profiles):
            self._make_room(person)
        tables = self._by_person.arrays, self._by_item.arrays
        among = len(self._profiles) if among is None else among
        centre = self._profiles.item(person, 1) if self._brief else 0.0
        return kernels.overlaps(*tables, person, centre, among, self._width, self._room)

    def _pairs(self, person: int, people: Ints, common: Overlap) -> tuple[Ints, Floats, Floats]:
        """For each co-rated item: the other's place in `people`, and the two ratings."""
        tables = self._by_person.arrays, self._by_item.arrays
        self._places[people] = np.arange(1, len(people) + 1)
        pairs = kernels.co_rated(*tables, person, self._places, int(common.n.sum()))
        self._places[people] = 0
        return pairs

    def _consult(
        self,
        people: Ints,
        weights: Floats,
        items: Ints,
        k: int,
        slope: Floats | None = None,
        offset: Floats | None = None,
        lowest: float = -np.inf,
    ) -> kernels.Consulted:
        """Each item's k heaviest raters, and what they say."""
        voices = (
            np.asarray(people, np.int64),
            weights,
            self._ones if slope is None else slope,
            self._zeros if offset is None else offset,
        )
        by_person, by_item = self._by_person.arrays, self._by_item.arrays
        asked = _indices(items), voices, float(lowest), max(min(k, len(people)), 1)
        if len(items) < _FEW or kernels.load(by_item, asked[0]) < kernels.load(
            by_person, _indices(people)
        ):
            return kernels.raters_by_item(by_item, *asked, self._places)
        order = np.lexsort((people, -weights))
        return kernels.raters_by_person(by_person, *asked, order, self._rows)

    def _answers(self, items: Ints, consulted: kernels.Consulted, base: float = 0.0) -> Answers:
        """The weighted mean on top of `base` or, without ratings, the summed weight."""
        sources, weights, totals, pulls = consulted
        if scale := self._scale:
            values = kernels.means(totals, pulls, base, float(scale.low), float(scale.high))
        else:
            values = np.where(totals > 0, totals, np.nan)
        return Answers(items, values, sources, weights)


def _indices(numbers: Ints) -> Ints:
    """One array type for every call, since numba compiles again for each new one."""
    return np.ascontiguousarray(numbers, np.int32)
