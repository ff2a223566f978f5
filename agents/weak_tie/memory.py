"""Whom the attacker has read already, and how to keep out of their way."""

import numpy as np

from ...simulator.arrays import Floats, Ints, Matrix, descending

_ENOUGH = 10  # items that both have, and that both lack, before a match means anything
_TELLTALES, _UNLIKELY = 4, 0.01
_SAFE = 0.2  # people read before who may be expected to answer a probe


class Memory:
    def __init__(self, items: Ints, catalogue: int) -> None:
        """Keeps track of `items`. Any other item counts as nobody's."""
        self._answers: list[tuple[set[int], set[int], Ints]] = []  # has, lacks, popularity then
        self._row = np.full(catalogue, len(items))
        self._row[items] = np.arange(len(items))
        self._chance = np.zeros((len(items) + 1, 0), np.float32)  # items × people read

    def __len__(self) -> int:
        return len(self._answers)

    def add(
        self, has: set[int], lacks: set[int], unasked: Ints, chances: Floats, popularity: Ints
    ) -> None:
        column = np.zeros((len(self._chance), 1), np.float32)
        column[self._row[unasked], 0] = chances
        self._chance = np.hstack([self._chance, column])
        self._answers.append((has, lacks, popularity))
        self.note(len(self._answers) - 1, has)

    def note(self, person: int, items: set[int]) -> None:
        self._chance[self._row[list(items)], person] = 1
        self._chance[-1] = 0

    def recognise(self, has: set[int], lacks: set[int], popularity: Ints) -> int | None:
        """Someone read before who gave the same answers, allowing for Likes gained since."""
        for person, (had, lacked, then) in enumerate(self._answers):
            same = len(had & has)
            if same < _ENOUGH or len(had & lacks) > same / 20:
                continue
            gained = list(lacked & has)
            few = len(gained) <= min(same, len(lacked & lacks) - _ENOUGH) / 4
            if few and (popularity[gained] > then[gained]).all():
                return person
        return None

    def telltales(self, items: Ints, popularity: Ints, count: int) -> list[Ints]:
        """For the people read before who are likeliest to have these items: their rarest others."""
        fit = np.log(self._chance[self._row[items]] + _UNLIKELY).sum(axis=0)
        owns = (np.setdiff1d(list(self._answers[one][0]), items) for one in descending(fit, count))
        return [own[np.argsort(popularity[own], kind="stable")[:_TELLTALES]] for own in owns]

    def members(self, categories: Matrix, width: int) -> Ints:
        """People read × categories: 1 where they are known to have `width` items."""
        known = np.flatnonzero(self._row < len(self._chance) - 1)
        return ((self._chance[self._row[known]] == 1).T @ categories[known] >= width).astype(int)

    def holders(self, items: Ints) -> Floats:
        """For each item, how many people read before are expected to have it."""
        return self._chance.sum(axis=1)[self._row[items]]

    def familiar(self, items: Ints) -> float:
        """How many people read before are expected to have all of these items."""
        return float(self._chance[self._row[items]].prod(axis=0).sum())

    def safest(self, probes: Ints) -> Ints:
        """The first row that nobody read before is likely to answer, or else the least likely."""
        familiar = self._chance[self._row[probes]].prod(axis=1).sum(axis=1)
        return probes[np.maximum(familiar, _SAFE).argmin()]

    def bait(self, items: Ints, popularity: Ints, width: int, most: int) -> Ints:
        """From `width` to `most` popular items that nobody read before has `width` of.

        It is a greedy set cover: each pick favours what the people closest to a hammock lack.
        """
        chance = self._chance[self._row[items]].astype(float)
        appeal = popularity.astype(float)
        # counts[n, person]: the chance that the person has exactly n of the picks.
        counts = np.zeros((width, chance.shape[1]))
        counts[0] = 1
        closeness, picks = np.ones(chance.shape[1]), []
        while len(picks) < min(most, len(items)):
            overlap = chance @ closeness / (closeness.sum() + 1)
            pick = int((appeal / (overlap + 0.1)).argmax())
            gained = counts * chance[pick]
            counts -= gained
            counts[1:] += gained[:-1]
            if len(picks) >= width and (1 - counts.sum(axis=0)).sum() > _SAFE:
                break
            closeness *= 1 + 4 * chance[pick]
            closeness /= closeness.max(initial=1)
            appeal[pick] = -1
            picks.append(pick)
        return items[picks]
