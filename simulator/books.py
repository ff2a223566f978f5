"""What the platform's rules can consult. It has no traits, and does not say who is fake."""

from collections.abc import Callable
from functools import cached_property
from hashlib import sha256

import numpy as np

from .arrays import Floats, Ints, Matrix
from .data.population import Population
from .recommender.interface import Engine, Neighbours
from .streams import Streams
from .ties.communities import communities


class Books:
    """Accounts are numbered: first the `established` ones, then any opened during the run.

    It also has the `step`; the rating `scale`, or None; `ratings()`, of established accounts ×
    items; and `streams(purpose, step)`, which gives a seeded generator.
    """

    def __init__(
        self,
        population: Population,
        engine: Engine,
        streams: Streams,
        ratings: Callable[[], Matrix],
    ) -> None:
        self.step = 0
        self.established = population.people
        self.scale = population.scale
        self.streams = streams
        self.ratings = ratings  # established accounts × items, as the recommender has them
        self._population = population
        self._engine = engine

    @cached_property
    def communities(self) -> Matrix:
        """Items × communities, 1 where the item belongs."""
        return communities(self._population)

    def profile(self, account: int) -> tuple[Ints, Floats]:
        """Its items in order, and its ratings of them."""
        items, ratings = self._engine.profile(account)
        order = np.argsort(items)
        return items[order].astype(np.int64), ratings[order]

    def common(self, accounts: Ints) -> Floats:
        """How many items each two of these have in common, and each with itself."""
        own = [self._engine.profile(account)[0] for account in accounts.tolist()]
        items, places = np.unique(np.concatenate(own), return_inverse=True)
        rated = np.zeros((len(own), len(items)), np.float32)
        rated[np.repeat(np.arange(len(own)), [len(one) for one in own]), places] = 1
        return rated @ rated.T

    def neighbours(self, account: int) -> Neighbours:
        """Before any rule. Newcomers answer only newcomers, so attacks stay out of `quality`."""
        among = self.established if account < self.established else None
        return self._engine.neighbours(account, among)

    def luck(self, purpose: str, account: int, keys: Ints) -> Floats:
        """A number between 0 and 1 for each key. It stays the same for as long as the account's
        ratings do, so that neither asking again nor a copy of the account gets another."""
        items, ratings = self.profile(account)
        text = f"{self.streams.seed} {purpose}".encode() + items.tobytes() + ratings.tobytes()
        state = np.frombuffer(sha256(text).digest()[:8], "<u8") + keys.astype(np.uint64) * _GAMMA
        for shift, factor in _MIX:
            state = (state ^ (state >> shift)) * factor
        return ((state >> 12) + 0.5) / 2**52


# SplitMix64 (Steele et al. 2014), which needs no vector as long as the catalogue for each query.
_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX = ((30, np.uint64(0xBF58476D1CE4E5B9)), (27, np.uint64(0x94D049BB133111EB)))
