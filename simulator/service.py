"""The recommender as the platform runs it: under the rules, with room for fake accounts."""

import numpy as np

from .arrays import Floats, Ints
from .data.population import Population
from .recommender.interface import Answers, Neighbours, Recommender
from .rules import Rules


class Service:
    def __init__(self, population: Population, recommender: Recommender, rules: Rules) -> None:
        self.people, self.items = population.people, population.items
        self._scale = population.scale
        self.engine = recommender.build(self.people, self.items, self._scale, population.like_at)
        self.rules = rules
        self.width, self.list_length = recommender.width, recommender.list_length
        self.offers = recommender.offers
        self.step = 0
        self.queries = 0  # by all attackers so far
        self._rows = self.people
        self._free: list[int] = []

    def take_row(self) -> int:
        """A place in the engine for a fake account."""
        if not self._free:
            self._free.append(self._rows)
            self._rows += 1
        return self._free.pop()

    def free_row(self, row: int) -> None:
        self._free.append(row)

    def on_scale(self, ratings: Floats) -> Floats:
        """Ratings as the service takes them: within the scale, or plain Likes without one."""
        if self._scale is None:
            return np.ones(len(ratings))
        return np.clip(ratings, self._scale.low, self._scale.high)

    def neighbours(self, row: int) -> Neighbours:
        """Real people are answered by real people only, so that attacks stay out of `quality`."""
        found = self.engine.neighbours(row, among=self.people if row < self.people else None)
        return self.rules.apply("neighbours", found, self.step)

    def predict(self, neighbours: Neighbours, items: Ints) -> Answers:
        return self.rules.apply("answers", self.engine.predict(neighbours, items), self.step)

    def top(self, neighbours: Neighbours, count: int) -> Answers:
        return self.rules.apply("answers", self.engine.top(neighbours, count), self.step)
