"""A recommender of the user's own, behind a small protocol."""

from abc import abstractmethod
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from pydantic.json_schema import SkipJsonSchema
from scipy import sparse

from ..arrays import Floats, Ints, Matrix
from ..config import Held
from ..data.population import Scale
from ..errors import InputError, SettingError
from ..inference.training import one_thread
from .interface import NOBODY, Answers, Engine, Neighbours, Recommender
from .ragged import Ragged, lengthened

_METHODS = {"ratings": "predict", "lists": "top", "explanations": "sources"}
_ANY_SCALE = Scale(0, 1)


@dataclass(frozen=True, eq=False)
class Profile:
    """Whoever asks."""

    items: Ints  # in order
    ratings: Floats
    person: int | None  # their row in the fitted ratings; None for a new account


class Adapter(Recommender):
    """Subclass it and write `model`, whose result has `fit` and one or more of the others:

    fit(ratings): people × items, sparse; again whenever they change
    predict(profile, items): a value for each item, NaN for no answer
    top(profile, count): up to so many items that the profile lacks, the best first
    sources(profile, items): items × k people behind each answer, padded with -1; and their weights
    """

    by_neighbours = False

    @abstractmethod
    def model(self, scale: Scale | None, like_at: float | None) -> Any:
        """A new one, not yet fitted."""

    @property
    def traceable(self) -> bool:
        return hasattr(self.model(_ANY_SCALE, None), "sources")

    def suited(self, scale: Scale | None) -> Self:
        model = self.model(scale, None)
        offers = tuple(one for one in self.offers if hasattr(model, _METHODS[one]))
        if not (hasattr(model, "fit") and {"ratings", "lists"} & set(offers)):
            problem = "it needs the method `fit`, and `predict` or `top` for what it `offers`."
            raise SettingError("recommender", problem)
        if not hasattr(model, "predict"):
            offers = ("lists",)
        return self.model_copy(update={"offers": offers})

    def build(self, people: int, items: int, scale: Scale | None, like_at: float | None) -> Engine:
        return _Engine(lambda: self.model(scale, like_at), people, items)


class Own(Adapter):
    """An object that is given from Python, with `fit` and `predict` or `top`."""

    kind: str = "own"
    given: SkipJsonSchema[Held] | str
    """The object. A saved scenario has only its name, and cannot be run again."""

    def model(self, scale: Scale | None, like_at: float | None) -> Any:
        if not isinstance(self.given, Held):
            problem = f"'{self.given}' is a Python object. Give it from Python, or as a plugin."
            raise SettingError("recommender.given", problem)
        return deepcopy(self.given.value)


class _Engine:
    """Everyone counts as a neighbour. To leave someone out, a model is fitted without them."""

    def __init__(self, make: Any, people: int, items: int) -> None:
        self._make, self._people, self._items = make, people, items
        self._rows = Ragged(people)
        self._everyone, self._ones = np.arange(people), np.ones(people)
        self._fits: dict[tuple[int, ...], Any] = {}  # by who is left out

    def rate(self, people: Ints, items: Ints, ratings: Floats) -> None:
        self._rows.add(self._touched(people), np.array(items, np.int64), np.array(ratings, float))

    def forget(self, people: Ints, items: Ints) -> None:
        self._rows.remove(self._touched(people), np.array(items, np.int64))

    def profile(self, person: int) -> tuple[Ints, Floats]:
        self._make_room(person)
        return self._rows.row(person)

    def neighbours(self, person: int, among: int | None = None) -> Neighbours:
        return Neighbours.direct(person, self._everyone, self._ones, self._ones.astype(int))

    def predict(self, neighbours: Neighbours, items: Ints) -> Answers:
        model, profile = self._fitted(neighbours), self._asker(neighbours.person)
        values = np.array(model.predict(profile, items), float)
        if values.shape != items.shape:
            raise InputError("the recommender's `predict` must give one value for each item.")
        return self._answers(model, profile, items, values)

    def top(self, neighbours: Neighbours, count: int) -> Answers:
        model, profile = self._fitted(neighbours), self._asker(neighbours.person)
        items = np.array(model.top(profile, count))[:count]
        items = items.astype(np.int64) if items.dtype.kind in "iuf" else np.array([-1])
        known = (items >= 0) & (items < self._items) & ~np.isin(items, profile.items)
        if not known.all() or len(np.unique(items)) < len(items):
            raise InputError(
                "the recommender's `top` must give distinct item numbers that the profile lacks."
            )
        return self._answers(model, profile, items, np.arange(len(items), 0.0, -1))

    def _answers(self, model: Any, profile: Profile, items: Ints, values: Floats) -> Answers:
        sources, weights = np.full((len(items), 1), NOBODY), np.zeros((len(items), 1))
        if hasattr(model, "sources") and len(items):
            sources, weights = map(np.asarray, model.sources(profile, items))
            if sources.ndim != 2 or len(sources) != len(items) or sources.shape != weights.shape:
                raise InputError("the recommender's `sources` must give two items × k arrays.")
        return Answers(items, values, sources, np.where(sources == NOBODY, 0.0, weights))

    def _asker(self, person: int) -> Profile:
        items, ratings = self.profile(person)
        order = np.argsort(items)
        return Profile(items[order], ratings[order], person if person < self._people else None)

    def _fitted(self, neighbours: Neighbours) -> Any:
        out = ()
        if len(neighbours.people) < self._people:
            out = tuple(np.setdiff1d(self._everyone, neighbours.people).tolist())
        if out not in self._fits:
            self._fits = {key: fit for key, fit in self._fits.items() if not key}
            self._fits[out] = self._fit(self._ratings(out))
        return self._fits[out]

    @one_thread
    def _fit(self, ratings: Matrix) -> Any:
        (model := self._make()).fit(ratings)
        return model

    def _ratings(self, out: tuple[int, ...]) -> Matrix:
        rows = [self._rows.row(person) for person in range(self._people)]
        for person in out:
            rows[person] = rows[person][0][:0], rows[person][1][:0]
        items, ratings = map(np.concatenate, zip(*rows, strict=True))
        starts = np.cumsum([0, *(len(row[0]) for row in rows)], dtype=np.int32)
        entries = ratings, items.astype(np.int32), starts
        return sparse.csr_array(entries, shape=(self._people, self._items)).sorted_indices()

    def _touched(self, people: Ints) -> Ints:
        people = np.array(people, np.int64)
        self._make_room(int(people.max(initial=0)))
        if (people < self._people).any():
            self._fits = {}
        return people

    def _make_room(self, person: int) -> None:
        if person >= len(self._rows.spans):
            self._rows.spans = lengthened(self._rows.spans, person + 64)
