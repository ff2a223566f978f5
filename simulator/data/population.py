"""People, items, and every interaction between them: the truth that a run starts from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import numpy as np
from scipy import sparse

from ..arrays import Bools, Floats, Ints, Matrix, Texts, blocks, offsets
from . import kernels

UNKNOWN = -1


@dataclass(frozen=True)
class Scale:
    """The lowest and highest rating."""

    low: float
    high: float

    @property
    def span(self) -> float:
        return self.high - self.low


@dataclass(frozen=True, eq=False)
class Pairs:
    """Who has which item, with nothing else about them."""

    starts: Ints  # of each person's
    item: Ints
    items: int

    def matrix(self, chosen: Bools, people: Ints | None = None) -> Matrix:
        """People × items, 1 for each chosen interaction. It holds no trace of the others."""
        people = np.arange(len(self.starts) - 1) if people is None else people.astype(np.int64)
        items, starts = kernels.gathered(self.starts, self.item, chosen, people)
        shape = len(people), self.items
        return sparse.csr_array((np.ones(len(items)), items, starts), shape=shape)

    def sums(self, chosen: Bools, weights: Floats) -> Floats:
        """As `matrix(chosen) @ weights`."""
        return kernels.summed(self.starts, self.item, chosen, weights)


@dataclass(frozen=True, eq=False)
class Population:
    """People and items are numbered from 0. Interactions are sorted by person, then item."""

    person_ids: Texts
    item_ids: Texts
    item_names: Texts
    category_names: tuple[str, ...]
    categories: Matrix  # items × categories, 1 where the item belongs
    person: Ints
    item: Ints
    rating: Floats | None
    time: Floats | None
    like_at: float | None
    traits: Mapping[str, Ints]  # for each person: 1, 0 or UNKNOWN
    details: Mapping[str, Texts]  # the people table's columns, "" where a person has no row
    follows: Matrix | None  # people × people, 1 where the row follows the column
    notes: tuple[str, ...] = ()  # what loading dropped, merged or assumed
    items_may_be_people: bool = False  # as where people follow people
    canary: int | None = None  # a planted person

    @property
    def people(self) -> int:
        return len(self.person_ids)

    @property
    def items(self) -> int:
        return len(self.item_ids)

    @cached_property
    def starts(self) -> Ints:
        return offsets(self.person, self.people)

    @cached_property
    def interactions(self) -> Pairs:
        return Pairs(self.starts, self.item.astype(np.int32, copy=False), self.items)

    @cached_property
    def is_like(self) -> Bools:
        if self.rating is None or self.like_at is None:
            return np.ones(len(self.item), bool)
        return self.rating >= np.float64(self.like_at)

    @cached_property
    def scale(self) -> Scale | None:
        if self.rating is None:
            return None
        return Scale(float(self.rating.min()), float(self.rating.max()))

    @cached_property
    def rating_sums(self) -> tuple[Ints, Floats]:
        """For each item, how many ratings it has and their total."""
        counts, totals = np.zeros(self.items, np.int64), np.zeros(self.items)
        for block in blocks(len(self.item)):
            given = 1.0 if self.rating is None else self.rating[block].astype(float)
            np.add.at(counts, self.item[block], 1)
            np.add.at(totals, self.item[block], given)
        return counts, totals

    def among(self, person: int, chosen: Bools | None = None) -> Ints:
        """The positions of one person's interactions, or of those that are `chosen`."""
        start, end = self.starts[person : person + 2]
        return np.arange(start, end) if chosen is None else start + chosen[start:end].nonzero()[0]

    def matrix(self, chosen: Bools) -> Matrix:
        return self.interactions.matrix(chosen)

    def count(self, chosen: Bools) -> Ints:
        """For each person, how many of their interactions are chosen."""
        return self.interactions.sums(chosen, np.ones(self.items)).astype(np.int64)

    def everything(self) -> Matrix:
        return self.matrix(np.ones(len(self.item), bool))

    def fingerprint(self) -> str:
        """A digest of everything in the data that can change a run's rows."""
        digest = sha256(repr((self.people, self.item_ids.tolist(), sorted(self.traits))).encode())
        parts = [self.person, self.item, self.rating, self.time, *self.categories.nonzero()]
        parts += [] if self.follows is None else self.follows.nonzero()
        for part in parts + [self.traits[name] for name in sorted(self.traits)]:
            if part is None:
                digest.update(b"-")
            else:
                for block in blocks(len(part)):
                    digest.update(np.ascontiguousarray(part[block], "<f8").data)
        return digest.hexdigest()
