"""A policy and a recommender. Install this folder, or name this file with --plugin."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from cloaksim import Adapter, Policy, Profile
from cloaksim.simulator.arrays import Bools, Ints, Matrix
from cloaksim.simulator.books import Books
from cloaksim.simulator.data.population import Scale
from cloaksim.simulator.recommender.interface import Answers
from cloaksim.simulator.rules import Upkeep


class PopularOnly(Policy):
    """Says nothing about an item that few people have."""

    kind: str = "popular-only"
    raters: int = Field(default=20, ge=1)
    """The fewest established accounts that an item needs."""

    _popular: Bools

    def upkeep(self, upkeep: Upkeep, books: Books) -> Upkeep:
        ratings = books.ratings()
        self._popular = np.bincount(ratings.indices, minlength=ratings.shape[1]) >= self.raters
        return upkeep

    def answers(self, given: Answers, books: Books) -> Answers:
        return replace(given, values=np.where(self._popular[given.items], given.values, np.nan))


class AlsoLikedModel:
    def fit(self, ratings: Matrix) -> None:
        self.rated = ratings.sign()

    def top(self, profile: Profile, count: int) -> Ints:
        together = self.rated[:, profile.items].sum(axis=1) @ self.rated
        scores = together / np.sqrt(self.rated.sum(axis=0) + 1)
        scores[profile.items] = 0
        return np.argsort(-scores, kind="stable")[: min(count, np.count_nonzero(scores))]


class AlsoLiked(Adapter):
    """Lists what people who have your items also have."""

    kind: str = "also-liked"

    def model(self, scale: Scale | None, like_at: float | None) -> AlsoLikedModel:
        return AlsoLikedModel()
