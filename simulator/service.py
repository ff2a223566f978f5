"""The recommender as the platform runs it: under the rules, with room for fake accounts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .arrays import Floats, Ints, Matrix
from .books import Books
from .data.population import Population
from .recommender.interface import Answers, Neighbours, Recommender
from .rules import Request, Rules
from .streams import Streams
from .terms import Terms

_SPARE = 10  # times a list's length, for the rules to strike items from


class Service:
    def __init__(
        self,
        population: Population,
        recommender: Recommender,
        rules: Rules,
        streams: Streams,
        ratings: Callable[[], Matrix],
    ) -> None:
        self.people, self.items = population.people, population.items
        self._scale = population.scale
        self.engine = recommender.build(self.people, self.items, self._scale, population.like_at)
        self.books = Books(population, self.engine, streams, ratings)
        self.list_length = recommender.list_length
        self.unruled = self.terms = Terms(recommender.offers, recommender.by_neighbours)
        self.traceable = recommender.traceable
        self._least_width = recommender.width
        self._rules = rules
        self._spare = _SPARE if rules.use("answers") else 1
        self._rows = self.people
        self._free: list[int] = []

    @property
    def width(self) -> int:
        return max(self._least_width, self.terms.width)

    def publish_terms(self) -> None:
        self.terms = self._rules.apply("terms", self.unruled, self.books)

    def take_row(self) -> int:
        """A place in the engine for a fake account."""
        if not self._free:
            self._free.append(self._rows)
            self._rows += 1
        return self._free.pop()

    def free_row(self, row: int, items: Ints) -> None:
        """Its ratings of the items go with it."""
        self.forget(row, items)
        self._free.append(row)

    def rate(self, row: int, items: Ints, ratings: Floats) -> None:
        """Of items that the account has not rated."""
        self.engine.rate(np.full(len(items), row), items, ratings)

    def forget(self, row: int, items: Ints) -> None:
        self.engine.forget(np.full(len(items), row), items)

    def on_scale(self, ratings: Floats) -> Floats:
        """Ratings as the service takes them: within the scale, or plain Likes without one."""
        if self._scale is None:
            return np.ones(len(ratings))
        return np.minimum(np.maximum(ratings, self._scale.low), self._scale.high)

    def admit(self, request: Request) -> int:
        admitted = self._rules.apply("admission", request, self.books)
        return max(min(request.amount, admitted.amount), 0)

    def neighbours(self, row: int) -> Neighbours:
        return self.ruled(self.books.neighbours(row))

    def ruled(self, found: Neighbours) -> Neighbours:
        return self._rules.apply("neighbours", found, self.books)

    def predict(self, neighbours: Neighbours, items: Ints) -> Answers:
        answers = self.engine.predict(neighbours, items)
        return self._rules.apply("answers", replace(answers, asker=neighbours.person), self.books)

    def top(self, neighbours: Neighbours, count: int) -> Answers:
        answers = self.engine.top(neighbours, count * self._spare)
        answers = replace(answers, asker=neighbours.person, listed=True)
        answers = self._rules.apply("answers", answers, self.books)
        return answers.where(np.flatnonzero(answers.given)[:count])
