"""What the platform needs from a recommender."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Protocol, Self, get_args

import numpy as np
from pydantic import Field

from ..arrays import Bools, Floats, Ints
from ..config import ONE_OR_MORE
from ..data.population import Scale
from ..registry import Component

NOBODY = -1
Offer = Literal["ratings", "lists", "explanations"]


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Everyone who may answer for `person`, in no order."""

    person: int
    people: Ints
    similarity: Floats
    common: Ints  # items in common: the width of the hammock
    hops: Ints  # hammocks in the path to them

    @staticmethod
    def direct(person: int, people: Ints, similarity: Floats, common: Ints) -> Neighbours:
        ones = np.ones(len(people), np.int64)
        return Neighbours(person, people, similarity, common, ones)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        columns = zip(*(part._columns() for part in parts), strict=True)
        return cls(parts[0].person, *map(np.concatenate, columns))

    def where(self, kept: Bools | Ints) -> Self:
        return type(self)(self.person, *(column[kept] for column in self._columns()))

    def _columns(self) -> list[Any]:
        return list(vars(self).values())[1:]


@dataclass(frozen=True, eq=False)
class Answers:
    """A value for each item, NaN for no answer, with its provenance for the auditor."""

    items: Ints
    values: Floats
    sources: Ints  # items × k: who supplied each answer, padded with NOBODY, which is -1
    weights: Floats  # items × k: how much each of them weighed, and 0 for padding
    # The service fills these in, for the rules.
    asker: int = NOBODY
    listed: bool = False  # whether this is a top-N list, and its values are scores

    @property
    def given(self) -> Bools:
        return ~np.isnan(self.values)

    def where(self, kept: Ints) -> Answers:
        columns: Any = (self.items, self.values, self.sources, self.weights)
        items, values, sources, weights = (column[kept] for column in columns)
        return Answers(items, values, sources, weights, self.asker, self.listed)


class Engine(Protocol):
    """A running recommender. Real people are numbered first, and fake accounts after them."""

    def rate(self, people: Ints, items: Ints, ratings: Floats) -> None:
        """Add ratings of items that these people have not rated."""

    def forget(self, people: Ints, items: Ints) -> None:
        """Remove these ratings, where they exist."""

    def neighbours(self, person: int, among: int | None = None) -> Neighbours:
        """The person's neighbours, from those numbered below `among` if it is given."""
        ...

    def predict(self, neighbours: Neighbours, items: Ints) -> Answers: ...

    def top(self, neighbours: Neighbours, count: int) -> Answers:
        """Up to `count` items that the person has not rated, best first."""
        ...

    def profile(self, person: int) -> tuple[Ints, Floats]:
        """The person's items and ratings, in no order."""
        ...


class Recommender(Component):
    """The settings of a recommender."""

    role: ClassVar[str] = "recommender"
    stand_in: ClassVar[bool] = False  # whether it is one of ours, and not the user's own
    # Whether it answers from neighbours, among whom a new account counts at once.
    by_neighbours: ClassVar[bool] = True

    width: int = Field(default=5, ge=1, le=10_000)
    """The hammock width: how many items neighbours must have in common."""
    list_length: int = Field(default=10, ge=1, le=1000)
    """How many items a top-N list shows to an account."""
    offers: Annotated[tuple[Offer, ...], ONE_OR_MORE] = get_args(Offer)
    """What an account can ask for. Any other query is charged, and gets no answer."""

    @property
    def traceable(self) -> bool:
        """Whether its answers say who supplied them."""
        return True

    def suited(self, scale: Scale | None) -> Self:
        """With the defaults that depend on the data filled in. May refuse the data."""
        return self

    @abstractmethod
    def build(self, people: int, items: int, scale: Scale | None, like_at: float | None) -> Engine:
        """An engine with no ratings yet. Without a `scale` every rating is 1."""
