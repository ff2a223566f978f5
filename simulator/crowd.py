"""Who is in which group of users, how they differ, and who has taken up cloaking."""

from collections.abc import Sequence

import numpy as np

from .arrays import Bools, Floats, Ints, descending
from .data.population import Population
from .roles import UserStrategy
from .streams import Streams

NO_GROUP = -1


class Crowd:
    """Every array has one entry for each person."""

    def __init__(
        self, population: Population, groups: Sequence[UserStrategy], streams: Streams
    ) -> None:
        self.groups = groups
        self._population = population
        self._streams = streams
        # Each group has a queue of its own, so that a change to one share moves few people.
        ends = np.rint(np.cumsum([0, *(group.share for group in groups)]) * population.people)
        self.group = np.full(population.people, NO_GROUP)
        for number, size in enumerate(np.diff(ends).astype(int)):
            queue = streams(f"group {number}" if number else "groups").permutation(len(self.group))
            self.group[queue[self.group[queue] == NO_GROUP][:size]] = number
        self._draw_habits()
        self._fondness = streams("fondness").random(population.items)
        self._quirk = streams("quirk").integers(population.items, size=population.people)

    def move(self, person: int, group: int) -> None:
        """Before the first step."""
        self.group[person] = group
        self._draw_habits()

    def _draw_habits(self) -> None:
        self.concern = self._drawn("concern", 1.0)
        self.budget = self._drawn("budget", np.inf, whole=True)
        self._looks = self._drawn("looks", 0.0)
        self._favourites = self._drawn("favourites", 0.0)
        self._imitation = self._drawn("imitation", 0.0)
        self.adopted: Bools = self._luck("first adopters") < self._drawn("adopted", 0.0)

    def where(self, of_groups: Sequence[bool]) -> Bools:
        """The members of the groups for which something is true."""
        return np.array([*of_groups, False])[self.group]

    def minding(self, trait: str) -> Bools:
        """Who would protect a trait, once they have taken up cloaking."""
        holds = self._population.traits[trait] == 1
        anyone = self.where([group.who == "anyone" for group in self.groups])
        return self.where([trait in group.traits for group in self.groups]) & (anyone | holds)

    def imitate(self, step: int) -> None:
        """People take up cloaking in proportion to those they follow who have (Bass 1969)."""
        if not self._imitation.any():
            return
        if (follows := self._population.follows) is None:
            seen = self.adopted.mean()
        else:
            seen = follows @ self.adopted / np.maximum(follows.sum(axis=1), 1)
        self.adopted = self.adopted | (self._luck("imitation", step) < self._imitation * seen)

    def looking(self, step: int) -> Bools:
        return self.adopted & (self._luck("looking", step) < self._looks)

    def favourites(self, person: int, likes: Ints) -> Ints:
        """The best rated of these interactions. Ties go by a lasting quirk of the person's."""
        population = self._population
        if not (count := int(len(likes) * self._favourites[person] + 1e-9)):
            return likes[:0]
        fondness = self._fondness[(population.item[likes] + self._quirk[person]) % population.items]
        likes = likes[descending(fondness)]
        if population.rating is not None:
            likes = likes[descending(population.rating[likes])]
        return likes[:count]

    def _luck(self, purpose: str, step: int = 0) -> Floats:
        return self._streams(purpose, step).random(self._population.people)

    def _drawn(self, setting: str, otherwise: float, whole: bool = False) -> Floats:
        """A group's number, or an even draw from its range."""
        values, luck = np.full(len(self.group), otherwise), self._luck(f"each one's {setting}")
        for number, group in enumerate(self.groups):
            if (given := getattr(group, setting)) is not None:
                low, high = given if isinstance(given, tuple) else (given, given)
                drawn = low + luck[self.group == number] * (high - low + whole)
                values[self.group == number] = np.floor(drawn) if whole else drawn
        return values
