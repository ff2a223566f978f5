"""User-based nearest neighbours, on an inverted index. There is no people × people matrix."""

from typing import Literal, Self, cast

import numpy as np
from pydantic import Field

from ..arrays import Floats, Ints
from ..data.population import Scale
from ..errors import SettingError
from . import kernels
from .interface import Answers, Engine, Neighbours, Recommender
from .ragged import Ragged, lengthened
from .similarity import NEED_RATINGS, Overlap, Profile, Similarity, similarity


class NearestNeighbours(Recommender):
    """Predicts from the most similar people who have enough items in common."""

    kind: str = "nearest-neighbours"
    similarity: Similarity | None = None
    """How likeness is measured. Without it: `centred-cosine` with ratings, else `binary-cosine`."""
    neighbours: int = Field(default=30, ge=1, le=10_000)
    """k: how many neighbours an answer draws on, at most."""
    neighbourhood: Literal["per-item", "fixed"] = "per-item"
    """Predict from the top k among an item's raters, or take the top k first."""

    def suited(self, scale: Scale | None) -> Self:
        if scale is None and self.similarity in NEED_RATINGS:
            problem = f"{self.similarity} needs ratings, and the data has none. Use binary-cosine."
            raise SettingError("recommender.similarity", problem)
        usual = "centred-cosine" if scale else "binary-cosine"
        return self.model_copy(update={"similarity": self.similarity or usual})

    def build(self, people: int, items: int, scale: Scale | None, like_at: float | None) -> Engine:
        return _Index(self.suited(scale), people, items, scale, like_at)


class _Index:
    def __init__(
        self,
        settings: NearestNeighbours,
        people: int,
        items: int,
        scale: Scale | None,
        like_at: float | None,
    ) -> None:
        self._settings = settings
        self._kind: Similarity = cast(Similarity, settings.similarity)
        self._scale = scale
        self._like_at = -np.inf if like_at is None or scale is None else like_at
        self._by_person, self._by_item = Ragged(0), Ragged(items)
        self._profiles = np.zeros((0, 3))
        self._tally = np.zeros(items)
        self._make_room(people)

    def _make_room(self, people: int) -> None:
        people += 64
        self._by_person.spans = lengthened(self._by_person.spans, people)
        self._profiles = lengthened(self._profiles, people)
        self._sums, self._met = np.zeros((people, 6)), np.zeros(people + 1, np.int64)
        self._similarity = np.zeros(people)

    def rate(self, people: Ints, items: Ints, ratings: Floats) -> None:
        people, items = _indices(people), _indices(items)
        if (last := people.max(initial=0)) >= len(self._profiles):
            self._make_room(last)
        ratings = np.array(ratings, float)
        self._by_person.add(people, items, ratings)
        self._by_item.add(items, people, ratings)
        kernels.summarise(self._by_person.arrays, people, self._profiles)

    def forget(self, people: Ints, items: Ints) -> None:
        people, items = _indices(people), _indices(items)
        self._by_person.remove(people, items)
        self._by_item.remove(items, people)
        kernels.summarise(self._by_person.arrays, people, self._profiles)

    def neighbours(self, person: int, among: int | None = None) -> Neighbours:
        if person >= len(self._profiles):
            self._make_room(person)
        tables = self._by_person.arrays, self._by_item.arrays
        among = len(self._profiles) if among is None else among
        width = self._settings.width
        people, sums = kernels.overlaps(*tables, person, among, width, self._sums, self._met)
        one, others = Profile(*self._profiles[person]), Profile(*self._profiles[people].T)
        alike = similarity(self._kind, Overlap(*sums), one, others)
        return Neighbours(person, people, alike, sums[0].astype(np.int64)).where(alike > 0)

    def predict(self, neighbours: Neighbours, items: Ints) -> Answers:
        people, alike = neighbours.people, neighbours.similarity
        if self._settings.neighbourhood == "fixed":
            people, alike = kernels.best(people, alike, self._settings.neighbours)
        sources, weights, pulls = self._consult(people, alike, items, -np.inf)
        values = weights.sum(axis=1)
        values[values == 0] = np.nan
        if self._scale:
            mean = self._profiles[neighbours.person, 1]
            values = (mean + pulls / values).clip(self._scale.low, self._scale.high)
        return Answers(items, values, sources, weights)

    def top(self, neighbours: Neighbours, count: int) -> Answers:
        nearest = kernels.best(neighbours.people, neighbours.similarity, self._settings.neighbours)
        liked, totals = kernels.votes(
            self._by_person.arrays, neighbours.person, *nearest, self._like_at, self._tally
        )
        items, values = kernels.best(liked, totals, count)
        sources, weights, _ = self._consult(*nearest, items, self._like_at)
        return Answers(items, values, sources, weights)

    def shared(self, person: int, others: Ints) -> Ints:
        theirs = [self._by_person.keys(other) for other in others.tolist()]
        own = self._by_person.keys(person)
        return np.intersect1d(own, np.concatenate([own[:0], *theirs]))

    def _consult(
        self, people: Ints, alike: Floats, items: Ints, lowest: float
    ) -> tuple[Ints, Floats, Floats]:
        k = max(min(self._settings.neighbours, len(people)), 1)
        self._similarity[people] = alike
        sources, weights, pulls = kernels.nearest_raters(
            self._by_item.arrays, _indices(items), self._similarity, self._profiles[:, 1], lowest, k
        )
        self._similarity[people] = 0
        return sources - 1, weights, pulls


def _indices(numbers: Ints) -> Ints:
    """One array type for every call, since numba compiles again for each new one."""
    return np.array(numbers, np.int64)
