"""A public directory: a few things that some people have said elsewhere, under their names."""

from dataclasses import dataclass

import numpy as np
from pydantic import Field
from scipy import sparse

from .arrays import Bools, Floats, Ints, Matrix, ranks_within
from .config import Config
from .data.population import Population
from .streams import Streams


@dataclass(frozen=True, eq=False)
class Directory:
    """One row for each entry, in no order of the people's."""

    items: Matrix  # entries × items, 1 where the entry lists the item
    ratings: Floats  # beside `items.data`

    def entry(self, row: int) -> tuple[Ints, Floats]:
        places = slice(*self.items.indptr[row : row + 2])
        return self.items.indices[places], self.ratings[places]


class DirectorySettings(Config):
    """Side knowledge: a noisy, partial directory, drawn from what people had rated at step 0."""

    share: float = Field(default=0.5, gt=0, le=1)
    """The share of people who have an entry."""
    items: int = Field(default=8, ge=1)
    """How many of a person's items their entry lists, at most."""
    wrong: float = Field(default=0.1, ge=0, le=1)
    """The share of listed items that are swapped for one drawn by popularity."""
    noise: float = Field(default=0.1, ge=0)
    """The standard deviation of the error in a listed rating, as a share of the scale."""

    def compile(
        self, population: Population, present: Bools, streams: Streams
    ) -> tuple[Directory, Ints]:
        """The directory and, for the auditor alone, whose each entry is."""
        rng = streams("directory")
        owners = rng.permutation(population.people)[: max(round(self.share * population.people), 1)]
        if population.canary is not None:
            owners = np.append(population.canary, owners[owners != population.canary])
        row = np.full(population.people, -1)
        row[owners] = np.arange(len(owners))
        known = np.flatnonzero(present)
        listed = known[ranks_within(population.person[known], rng.random(len(known))) < self.items]
        swaps = population.item[rng.choice(known, len(listed))]
        items = np.where(rng.random(len(listed)) < self.wrong, swaps, population.item[listed])
        ratings = np.ones(len(listed))
        if population.rating is not None and (scale := population.scale):
            errors = rng.normal(0, self.noise * scale.span, len(listed))
            ratings = (population.rating[listed] + errors).clip(scale.low, scale.high)
        keys = row[population.person[listed]] * population.items + items
        keys, first = np.unique(keys, return_index=True)
        keys, first = keys[keys >= 0], first[keys >= 0]
        places, shape = np.divmod(keys, population.items), (len(owners), population.items)
        return Directory(
            sparse.csr_array((np.ones(len(keys)), places), shape), ratings[first]
        ), owners
