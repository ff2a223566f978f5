"""Separate communities and the few people who bridge them (Ramakrishnan et al., section 4)."""

from typing import Self

import numpy as np
import pandas as pd
from pydantic import Field, PositiveInt, model_validator

from ..config import Config, complaint
from ..streams import Streams
from .names import community_name, item_names
from .tables import Tables


class Islands(Config):
    """Invented communities that share no item. In each, person b has the first ⌈items × b^−ε⌉."""

    communities: int = Field(default=3, ge=1, le=100)
    """How many communities."""
    people: int = Field(default=200, ge=2, le=10_000)
    """How many people each has."""
    items: int = Field(default=75, ge=1, le=1000)
    """How many items each has."""
    least: int = Field(default=15, ge=1)
    """How many items its last person has, which sets ε."""
    bridges: tuple[PositiveInt, ...] = Field(default=(8, 6, 5), max_length=1000)
    """For each bridging person, how many of the first items of every community they have."""
    tail: int = Field(default=0, ge=0, le=1000)
    """How many more items each bridging person has that nobody else does."""
    seed: int = Field(default=0, ge=0)
    """Picks the ratings, which are random, from 1 to 5."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        for key, most in (("least", self.least), ("bridges", max(self.bridges, default=0))):
            if most > self.items:
                raise complaint("cannot be more than `items`.", key)
        if self.communities * self.people * self.items > 100_000_000:
            raise complaint("`communities` × `people` × `items` can be at most 100,000,000.")
        return self

    def generate(self) -> Tables:
        epsilon = np.log(self.items / self.least) / np.log(self.people)
        sizes = np.ceil(self.items * np.arange(1.0, self.people + 1) ** -epsilon - 1e-9).astype(int)
        firsts = np.arange(self.communities) * self.items
        profiles = [first + np.arange(size) for first in firsts for size in sizes]
        shared = self.communities * self.items
        for number, size in enumerate(self.bridges):
            own = shared + number * self.tail + np.arange(self.tail)
            profiles.append(np.append(firsts[:, None] + np.arange(size), own))
        item, streams = np.concatenate(profiles), Streams(self.seed)
        person = np.repeat(np.arange(len(profiles)), [len(profile) for profile in profiles])
        ids = pd.DataFrame({"person": person + 1, "item": item + 1}).astype(str).astype("category")
        homes = [
            n // self.items if n < shared else n % self.communities for n in range(item.max() + 1)
        ]
        items = {
            "item": [str(number + 1) for number in range(len(homes))],
            "name": item_names(homes, streams("names")),
            "categories": [community_name(home) for home in homes],
        }
        ratings = streams("ratings").integers(1, 6, len(item)).astype(float)
        return Tables(ids.assign(rating=ratings), None, pd.DataFrame(items), "the islands")
