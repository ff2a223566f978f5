"""Find a surprising answer, and the few ratings that it rests on."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ...simulator.arrays import Bools, Floats, Ints, descending
from ...simulator.roles import Play
from .masquerade import Masquerade, Probe
from .memory import Memory

_BAIT = 4  # a first probe has up to this many times the width in items
# Each question's item is drawn by its popularity to a power: obscure ones first. The powers
# rise and fall together, so that about this share of attempts gets an answer.
_SUCCESS = 0.3
_QUESTIONS = (-1, -0.5, 0, 0, 0.5, 0.5)
_PURSUIT = 20  # attempts
_AROUND_RARE = 0.7  # the share of attempts that start from an obscure item


@dataclass(frozen=True, eq=False)
class Lead:
    probe: Probe  # of exactly the hammock's width
    bait: int  # how many items the search for it began with
    surprise: int


class Discovery:
    """Looks for probes of exactly the hammock's width that few people, and new ones, answer."""

    def __init__(self, mask: Masquerade, memory: Memory) -> None:
        self._mask, self._memory, self._width = mask, memory, mask.width
        self._joined: Counter[frozenset[int]] = Counter()  # answers across each two categories
        self._pursued: list[frozenset[int]] = []
        self._ties: set[tuple[int, int]] = set()
        self._reach = 0.0  # added to the powers
        self._tries = np.zeros(len(mask.popularity))  # probes that were built round each item

    def pursue(self, tie: tuple[int, int]) -> None:
        """Where one person bridges two categories, look for the few others who do."""
        if tie not in self._ties:
            self._ties.add(tie)
            self._pursued = [frozenset(tie)] * _PURSUIT

    def next_lead(self) -> Play[Lead | None]:
        """One attempt."""
        if self._width == 1:
            return (yield from self._rarest_untried())
        # A list drowns an obscure item's answer among those of a broad probe's many neighbours.
        pair, lists = self._two_categories(), "lists" in self._mask.uses
        if self._mask.frugal:
            return (yield from self._around_rare())
        if self._pursued:
            pair = self._pursued.pop()
        elif self._mask.rng.random() < _AROUND_RARE or (lists and not pair):
            return (yield from self._around_rare())
        bait, field = self._across(*pair) if pair else self._within()
        if len(bait) < self._width:
            return None
        probe = self._mask.varied(bait)
        item = yield from self._surprise(probe, field)
        if not pair:
            self._reach = float(np.clip(self._reach + 0.2 * (_SUCCESS - (item is not None)), -1, 4))
        if item is None:
            return None
        self._joined[pair] += 1
        minimal = yield from self._shrink(probe, item)
        anchored = yield from self._anchor(minimal.items, item)
        return Lead(anchored, len(bait), item) if anchored else None

    def _around_rare(self) -> Play[Lead | None]:
        """An obscure item with a rater who has not been read, and hits that they may have too."""
        mask = self._mask
        if not len(items := mask.candidates[mask.wearable[mask.candidates]]):
            return None
        counts = mask.popularity[items]
        unread = np.maximum(counts - self._memory.holders(items), 0) / counts
        weights = unread**3 / counts / (1 + self._tries[items]) ** 2 + 1e-12
        item = int(items[(mask.rng.exponential(size=len(items)) / weights).argmin()])
        own, field = mask.view.catalogue.categories[[item]].indices, np.ones(len(self._tries), bool)
        if len(own) and mask.rng.random() < 0.5:
            field = mask.category(mask.rng.choice(own))
        field[item] = False
        self._tries[item] += 1
        hits = items[field[items]][: self._width + int(self._tries[item])]
        if len(hits) < self._width:
            return None
        hits = mask.rng.permutation(hits)
        probe = mask.varied(np.append(hits[: self._width - 1], item))
        probe, reply = yield from mask.insist(mask.sign, probe, hits[self._width - 1 :][:2])
        return Lead(probe, self._width, item) if reply.given.any() else None

    def _two_categories(self) -> frozenset[int]:
        """Half the time, a pair: the less often anyone has joined them, the likelier."""
        rng, categories = self._mask.rng, self._mask.view.catalogue.categories
        for _ in range(10 if categories.nnz and rng.random() < 0.5 else 0):
            pair = frozenset(rng.choice(categories.indices, 2).tolist())
            if len(pair) == 2 and rng.random() < 1 / (1 + self._joined[pair]) ** 2:
                return pair
        return frozenset()

    def _across(self, one: int, other: int) -> tuple[Ints, Bools]:
        """Too few hits of either category to make a hammock: whoever answers has some of both."""
        sides = self._mask.category(one), self._mask.category(other)
        each = max(self._width - 2, (self._width + 1) // 2)
        hits = [self._bait(side & ~rest, each) for side, rest in (sides, sides[::-1])]
        return np.concatenate(hits), sides[0] | sides[1]

    def _within(self) -> tuple[Ints, Bools]:
        """The hits of one category, or of the whole catalogue."""
        rng, categories = self._mask.rng, self._mask.view.catalogue.categories
        field = np.ones(categories.shape[0], bool)
        if categories.nnz and rng.random() < 0.5:
            field = self._mask.category(rng.choice(categories.indices))
        return self._bait(field, _BAIT * self._width), field

    def _bait(self, field: Bools, most: int) -> Ints:
        """Popular items of the field that people read before tend to lack."""
        items = self._draw(field, 1, 6 * most)
        return self._memory.bait(items, self._mask.popularity[items], min(self._width, most), most)

    def _surprise(self, probe: Probe, field: Bools) -> Play[int | None]:
        """The most obscure item that the probe gets an answer for."""
        field[probe.items] = False
        if "lists" in self._mask.uses:
            reply = yield from self._mask.sign(probe, np.flatnonzero(field)[:1])
            shown = reply.items[reply.given]
            return int(shown[self._mask.popularity[shown].argmin()]) if len(shown) else None
        for power in _QUESTIONS:
            item = self._draw(field, self._reach + power, 1)
            if (yield from self._mask.ask(probe, item)).given.any():
                return int(item[0])
            field[item] = False
        return None

    def _shrink(self, probe: Probe, item: int) -> Play[Probe]:
        """Drop ratings, in ever smaller batches, for as long as the answer still comes."""
        if "explanations" in self._mask.uses:
            told = yield from self._mask.explain(probe, item)
            if len(told.shared) >= self._width:
                probe = probe.only(np.flatnonzero(np.isin(probe.items, told.shared)))
        batch = len(probe.items) // 2
        while batch:
            start = 0
            while start < len(probe.items) > self._width:
                places = np.arange(len(probe.items))
                dropped = min(batch, len(places) - self._width)
                trial = probe.only(places[(places < start) | (places >= start + dropped)])
                trial, reply = yield from self._mask.insist(self._mask.ask, trial, np.array([item]))
                probe, start = (trial, start) if reply.given.any() else (probe, start + dropped)
            batch //= 2
        return probe

    def _anchor(self, minimal: Ints, item: int) -> Play[Probe | None]:
        """Keep the rarest of the minimal set and the surprise, and check with what is left."""
        mask = self._mask
        items = np.append(minimal, item) if mask.wearable[item] else minimal
        items = items[descending(mask.popularity[items])]
        spare = range(len(items)) if len(items) > self._width else [[]]
        options = [np.delete(items, place)[-self._width :] for place in spare]
        for _ in range(3):
            kept = self._memory.safest(np.array(options))
            rest = items[~np.isin(items, kept)][:3] if mask.wearable[item] else np.array([item])
            probe, reply = yield from mask.insist(mask.ask, mask.varied(kept), rest)
            if reply.given.any():
                return probe
            options = [mask.rng.permutation(items)[: self._width] for _ in range(5)]
        return None

    def _rarest_untried(self) -> Play[Lead | None]:
        """At width 1 there is nothing to shrink: an item's raters are its neighbours."""
        mask = self._mask
        for item in mask.ranking[::-1, None]:
            if not self._tries[item[0]] and self._memory.familiar(item) < 1:
                self._tries[item[0]] = 1
                if mask.padding is None or item[0] not in mask.padding:
                    probe, reply = yield from mask.insist(
                        mask.sign, mask.varied(item), mask.ranking[:10]
                    )
                    return Lead(probe, 1, int(item[0])) if reply.given.any() else None
        return None

    def _draw(self, field: Bools, power: float, count: int) -> Ints:
        """Up to `count` distinct items of the field, each as likely as its popularity ** power."""
        items = self._mask.candidates[field[self._mask.candidates]]
        weights: Floats = self._mask.popularity[items].astype(float) ** power
        arrival = self._mask.rng.exponential(size=len(items)) / weights
        drawn = np.flatnonzero(arrival <= np.sort(arrival)[:count].max(initial=0))
        return items[drawn[np.argsort(arrival[drawn])]]
