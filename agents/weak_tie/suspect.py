"""Narrow the people behind a probe down to one, and read them."""

import numpy as np

from ...simulator.arrays import Floats, Ints, descending, within, without
from ...simulator.roles import Play
from ...simulator.views import Reply
from .masquerade import Masquerade, Probe
from .memory import Memory

_BATCH = 24  # items asked about at a time
_FIRST_LOOK = 10  # items to find before checking whose they are
_WORTH_ASKING = 0.005  # the lowest chance of an answer
_COUNTED = 8  # items whose raters it has counted
_LOOKALIKES = 3
_VARIATIONS = 16
_SIFTED = 400  # items put to the lists at a time
_SHARP, _REPEATS = 0.05, 4  # the blur that it averages down to, in so many tries at most
_USUAL_MEAN, _USUAL_SPREAD = 0.65, 0.25  # of a person's ratings, as shares of the scale
_WHOLE = 300  # with no more items left than this, it asks about them all


class Suspect:
    """What the attacker believes about whoever answers one probe.

    A probe of exactly the hammock's width is answered only by people who have all of its items.
    So every answered item is one of theirs, and one obscure item in it leaves few such people.
    """

    def __init__(self, mask: Masquerade, memory: Memory, probe: Probe) -> None:
        self._mask, self._memory, self.probe = mask, memory, probe
        self.has: dict[int, float] = {}  # item → how far above their mean they seem to rate it
        self.receipts: tuple[int, ...] = ()  # of the replies that `has` rests on
        self.lacks: set[int] = set()
        self.confidence = 0.0  # that one person is behind the answers
        self._unasked = mask.candidates[~within(mask.candidates, probe.items)]

    def first_look(self) -> Play[None]:
        """Start with middling items, since hits tell nobody apart, and climb towards the hits."""
        mass = np.cumsum(self._mask.popularity[self._unasked])
        place = int(np.searchsorted(mass, 0.6 * mass.max(initial=0))) + min(len(mass), 1)
        while place > 0 and len(self.has) < _FIRST_LOOK:
            yield from self._ask(np.arange(max(place - _BATCH // 2, 0), place))
            place = min(place - _BATCH // 2, int(place * 0.8))

    def read_on(self, depth: float) -> Play[bool]:
        """Ask about the next likeliest items. False once `depth` of the person seems read."""
        mask, chances, found = self._mask, self._chances(), len(self.has)
        batch = descending(chances, _SIFTED if "lists" in mask.uses else _BATCH)
        if not len(batch):
            return False
        done = found > depth * (found + chances.sum()) or chances[batch].mean() < _WORTH_ASKING
        if done and len(chances) > _WHOLE:
            return False
        yield from self._ask(batch)
        return True

    def confirm(self, times: int) -> Play[bool]:
        """Vary the probe until `times` variations in a row change nothing.

        Each swaps a found item into the probe. Whoever lacks it drops out, and the items that
        were theirs alone go unanswered. If nothing is lost, one person has them all. A variation
        that keeps every item but shifts their values counts for a fifth.
        """
        mask, calm, tried = self._mask, 0, set(self.probe.items.tolist())
        for _ in range(_VARIATIONS):
            if mask.frugal and (yield from self._told_alone()):
                return True
            if not self.has or (kept := self._swapped(tried)) is None:
                break
            tried.update(kept.tolist())
            taste = np.array([self.has.get(item, 0.0) for item in kept.tolist()])
            others = mask.rng.permutation(without(self.items(), kept))
            probe, reply = yield from mask.insist(
                mask.read, mask.imitating(kept, taste), others[:_BATCH]
            )
            if not reply.given.any():
                continue
            calm = calm + (5 if self._steady(reply) else 1) if reply.given.all() else 0
            # A second person would have had to have the new item too, for nothing to change.
            survives = self._chances(kept[-1:])[0].clip(0.1, 0.9)
            self.confidence = float(1 - (1 - self.confidence) * survives) if calm else 0.0
            if not calm or len(others) <= _BATCH:
                # Earlier replies may have been other people's, so the evidence starts afresh.
                self.receipts = ()
                self._learn((yield from mask.read(probe, others[_BATCH:])))
            self.probe = probe
            self._learn(reply)
            if calm >= 5 * times:
                return True
        return False

    def _told_alone(self) -> Play[bool]:
        """Explanations count people, and take no new account. Another would share some hit."""
        mask = self._mask
        if "explanations" not in mask.uses or mask.view.terms.support > 1 or mask.paths:
            return False
        yield from self.check(mask.ranking[:_BATCH])
        hits = sorted(self.has, key=lambda item: (-mask.popularity[item], item))[:_COUNTED]
        for item in hits:
            if (yield from mask.explain(self.probe, item)).people != 1:
                return False
        self.confidence = float(1 - (1 - self._chances(np.array(hits, int)).clip(max=0.5)).prod())
        return len(hits) == _COUNTED

    def check(self, items: Ints) -> Play[bool]:
        """Ask about those of the items that are new to it. False if none is."""
        if len(places := np.flatnonzero(within(self._unasked, items))):
            yield from self._ask(places)
        return bool(len(places))

    def met_before(self) -> Play[bool]:
        """Whether someone read before answers this probe, going by their rarest items."""
        mask = self._mask
        if "lists" in mask.uses:  # with which reading them again costs hardly more
            return False
        for items in self._memory.telltales(self.items(), mask.popularity, _LOOKALIKES):
            for part in (items[:1], items[1:]):
                if not (len(part) and (yield from mask.ask(self.probe, part)).given.all()):
                    break
            else:
                return True
        return False

    def seems_familiar(self) -> bool:
        """A quick test that errs towards yes: someone read before may have all that was found."""
        return self._memory.familiar(self.items()) > 0.05

    def recognised(self) -> bool:
        """Whether this is someone read before. If so, the attacker notes what it has learnt."""
        person = self._memory.recognise(self._items(), self.lacks, self._mask.popularity)
        if person is not None:
            self._memory.note(person, self._items())
        return person is not None

    def remember(self) -> None:
        self._memory.add(
            self._items(), self.lacks, self._unasked, self._chances(), self._mask.popularity
        )

    def items(self) -> Ints:
        return np.array(list(self._items()))

    def lacked(self) -> Ints:
        return np.array(list(self.lacks), int)

    def ratings(self, most: int, first: Ints) -> Play[Floats | None]:
        """Answers give ratings but for a shift. Nearly everyone has given the top rating."""
        mask, scale = self._mask, self._mask.view.catalogue.scale
        if scale is None or "ratings" not in mask.uses:
            return None
        items, values = np.array(list(self.has)), np.array(list(self.has.values()))
        if not mask.exact:
            order = descending(within(items, first) + mask.rng.random(len(items)))
            values[:] = np.nan
            if most:
                values[order[:most]] = yield from self._averaged(items[order[:most]])
        if np.isnan(values).all():
            return None
        if mask.paths and np.nanmean((values - np.nanmean(values)) ** 3) > 0:
            values = -values  # A path may reverse them, and real ratings trail off downwards.
        terms, values = mask.view.terms, values - np.nanmean(values)
        if terms.support > 1:  # accomplices have thinned them out, by an unknown factor
            values *= _USUAL_SPREAD * scale.span / (np.nanstd(values) or 1)
        if terms.blur or terms.support > 1:
            values += scale.low + _USUAL_MEAN * scale.span
        else:
            values += scale.high - np.nanquantile(values, 0.98, method="nearest")
        return values.clip(scale.low, scale.high)

    def _averaged(self, items: Ints) -> Play[Floats]:
        """A slightly different probe gets other noise, and is rounded another way."""
        mask, probe, answers = self._mask, self.probe, []
        for _ in range(int(np.clip((mask.view.terms.blur / _SHARP) ** 2, 1, _REPEATS))):
            answers.append((yield from mask.ask(probe, items)).values)
            levels = 0.7 * self.probe.levels + 0.3 * mask.rng.random()
            probe = Probe(probe.items, levels)
        given = np.maximum((~np.isnan(answers)).sum(axis=0), 1)
        return np.where(np.isnan(answers).all(axis=0), np.nan, np.nansum(answers, axis=0) / given)

    def _items(self) -> set[int]:
        return {*self.has, *self.probe.items.tolist()}

    def _ask(self, places: Ints) -> Play[None]:
        items, self._unasked = self._unasked[places], np.delete(self._unasked, places)
        self._learn((yield from self._mask.read(self.probe, items)))

    def _learn(self, reply: Reply) -> None:
        self.receipts += reply.receipts
        if len(shifts := self._shifts(reply)) >= 3:
            # Another probe may shift all answers, and older ones must keep in step.
            self.has = {item: value + shifts[len(shifts) // 2] for item, value in self.has.items()}
        for item, value in zip(reply.items.tolist(), reply.values.tolist(), strict=True):
            if np.isnan(value):
                self.has.pop(item, None)
                self.lacks.add(item)
            else:
                self.has[item] = value

    def _swapped(self, tried: set[int]) -> Ints | None:
        """The probe with a rare, untried find in place of a common item."""
        popularity, items = self._mask.popularity, self.probe.items
        if len(items) == 1:
            return items
        items = items[np.argsort(popularity[items], kind="stable")].tolist()
        usable = (item for item in self.has.keys() - tried if self._mask.wearable[item])
        fresh = sorted(usable, key=lambda item: (popularity[item], item))[:12]
        places = range(len(items) - 1, 0, -1)[:4]
        swaps = [[*items[:at], *items[at + 1 :], item] for item in fresh for at in places]
        return self._memory.safest(np.array(swaps)) if swaps else None

    def _shifts(self, reply: Reply) -> Floats:
        shifts = reply.values - [self.has.get(item, np.nan) for item in reply.items.tolist()]
        return np.sort(shifts[~np.isnan(shifts)])

    def _steady(self, reply: Reply) -> bool:
        """One person's ratings keep their shape whoever asks. A blend of several shifts."""
        shifts = self._shifts(reply)
        # Not all of them, since answers are clipped to the scale.
        return not len(shifts) or (abs(shifts - shifts[len(shifts) // 2]) < 1e-6).mean() >= 0.7

    def _chances(self, items: Ints | None = None) -> Floats:
        """Of an answer for each of these items, or each unasked one: its popularity, times the
        suspect's appetite for its categories."""
        popularity, categories = self._mask.popularity, self._mask.view.catalogue.categories
        items = self._unasked if items is None else items
        seen = np.fromiter(self.has.keys() | self.lacks, int)
        by_item = appetite = (len(self.has) + 0.5) / max(popularity[seen].sum(), 1)
        if categories.nnz:
            found, asked = np.zeros((2, len(popularity)))
            found[list(self.has)], asked[seen] = 1, popularity[seen]
            by_category = (found @ categories + 1) / (asked @ categories + 1 / appetite)
            counts = np.diff(categories.indptr)
            by_item = np.where(counts, categories @ by_category / np.maximum(counts, 1), appetite)
            by_item = by_item[items]
        return np.minimum(by_item * popularity[items], 1)
