"""Ask the service something while posing as a person with chosen ratings."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from ...simulator.arrays import Floats, Ints, descending, union, within, without
from ...simulator.moves import NOTHING, Close, Explain, Look, Open, Predict, Rate, Top
from ...simulator.roles import Play
from ...simulator.terms import Terms
from ...simulator.views import AttackerView, Explanation, Reply
from ..evasion import disguises, safe_to_rate

_CANDIDATES = 20_000  # the most popular items; asking about others hardly ever pays
_LEVELS = 5
_HITS = 60
_ODD = 0.0071  # a shift of level that no mean of a few real ratings comes to
_FLIPS_TO_TRY = 30
_FENCES = 20  # the first items of the catalogue, of which it takes the least likely to be liked


@dataclass(frozen=True, eq=False)
class Probe:
    """A pretended profile. Each level is from 0 to 1, for the lowest to the highest rating."""

    items: Ints
    levels: Floats

    def only(self, places: Ints) -> Probe:
        return Probe(self.items[places], self.levels[places])


Asking = Callable[[Probe, Ints], Play[Reply]]


class Masquerade:
    """Finds out what a probe's direct neighbours have, through whichever queries it may use.

    It keeps one asking account open at a time, so that its own accounts never answer each other
    by accident.
    """

    def __init__(
        self, view: AttackerView, asks: Collection[str], frugal: Callable[[Terms], bool]
    ) -> None:
        """When `frugal` it does without lists if it can: sifting takes ratings and accounts."""
        self._asks, self._frugal = asks, frugal
        self._see(view)
        # These three are found out in `calibration.py`.
        self.width = 1
        self.padding: Ints | None = None
        self.paths = False  # whether answers also come from neighbours' neighbours
        self._account = 0
        self._page = 0  # the longest list that it has seen
        self._worn: Probe | None = None
        self._rated: tuple[Ints, Floats] = (NOTHING, np.empty(0))
        self._listed: Reply | None = None
        self.forget_flips()

    def _see(self, view: AttackerView) -> None:
        self.view, self.rng, self.popularity = view, view.rng, view.catalogue.popularity
        self.uses = {offer for offer in view.terms.offers if offer in self._asks}
        self.frugal = self._frugal(view.terms)
        if (self.frugal and "ratings" in self.uses) or not view.terms.accomplices:
            self.uses.discard("lists")
        self.ranking = descending(self.popularity)[: np.count_nonzero(self.popularity)]
        self.candidates = self.ranking[:_CANDIDATES]
        self.wearable = safe_to_rate(view)  # for each item, whether a probe may have it

    def look(self) -> Play[None]:
        if (view := (yield Look())) is not self.view:
            self._see(view)

    def forget_flips(self) -> None:
        self._flips, self._flips_help = 0, False

    def category(self, category: int) -> np.ndarray:
        """For each item, whether it is in the category."""
        categories = self.view.catalogue.categories
        return categories @ (np.arange(categories.shape[1]) == category) > 0

    def varied(self, items: Ints) -> Probe:
        """Ratings that differ: with equal ones, Pearson and centred cosine find no neighbour."""
        levels = np.resize([1, 0, 0.75, 0.25, 0.5], len(items))
        return Probe(items, self.rng.permutation(levels))

    def imitating(self, items: Ints, taste: Floats) -> Probe:
        """Ratings that rise and fall with `taste`, so that its owner's similarity is positive."""
        if np.ptp(taste) < 1e-6:
            return self.varied(items)
        levels = (taste - taste.min()) / np.ptp(taste)
        return Probe(items, np.rint(levels * (_LEVELS - 1)) / (_LEVELS - 1))

    def ask(self, probe: Probe, items: Ints) -> Play[Reply]:
        """Values come back less the account's mean rating, so that probes can be compared.

        They are all 0 where only the fact of an answer is known.
        """
        yield from self._wear(probe)
        if "ratings" in self.uses:
            return (yield from self._predicted(items))
        if "lists" in self.uses:
            return (yield from self.sift(probe, items))
        values, receipts = np.full(len(items), np.nan), ()
        accomplices = yield from self._accomplices(items, 1, self._short)
        for place, item in enumerate(items.tolist()):
            told = yield from self.explain(probe, item)
            direct = len(told.shared) >= self.width or not self.view.terms.names_items
            values[place] = 0 if told.people and direct else np.nan
            receipts += told.receipts
        yield from _closed(accomplices)
        return Reply(items, values, receipts)

    def read(self, probe: Probe, items: Ints) -> Play[Reply]:
        """As `ask`, for many items at a time. It gives values only if they are `exact`."""
        reply = yield from (self.sift if "lists" in self.uses else self.ask)(probe, items)
        return reply if self.exact else Reply(items, reply.values * 0, reply.receipts)

    def sign(self, probe: Probe, items: Ints) -> Play[Reply]:
        """Whether the probe has any neighbour: one list tells, or else these items may."""
        if "lists" not in self.uses:
            return self.ask(probe, items)
        if self._short:
            return self.sift(probe, union(items, self.ranking[:_HITS]), pages=1)
        return self.listed(probe)

    @property
    def exact(self) -> bool:
        """Whether what it reads comes with ratings that can be trusted."""
        return "lists" not in self.uses and not (self.view.terms.blur or self._short)

    @property
    def _short(self) -> int:
        """How many of its own accounts must join one real person, for an answer to be given."""
        return self.view.terms.support - 1

    def insist(self, asking: Asking, probe: Probe, items: Ints) -> Play[tuple[Probe, Reply]]:
        """Ask and, if nothing is answered, ask again with the ratings turned upside down.

        That turns a negative correlation into a positive one. It is given up if it never helps.
        """
        reply = yield from asking(probe, items)
        worthwhile = self._flips_help or self._flips < _FLIPS_TO_TRY
        if reply.given.any() or self.view.catalogue.scale is None or not worthwhile:
            return probe, reply
        flipped = Probe(probe.items, 1 - probe.levels)
        second = yield from asking(flipped, items)
        self._flips += 1
        self._flips_help |= bool(second.given.any())
        return (flipped, second) if second.given.any() else (probe, reply)

    def explain(self, probe: Probe, item: int) -> Play[Explanation]:
        yield from self._wear(probe)
        return (yield Explain(self._account, item))

    def listed(self, probe: Probe) -> Play[Reply]:
        yield from self._wear(probe)
        if self._listed is None:
            self._listed = yield Top(self._account)
        assert self._listed
        return self._listed

    def sift(self, probe: Probe, items: Ints, pages: int = 1000) -> Play[Reply]:
        """Which of any number of items the neighbours like, from a list for each ten found.

        An accomplice likes them all, which lifts those that a real neighbour likes too above the
        rest. It also likes a fence: an earlier item in the catalogue that no neighbour seems to.
        Lists break ties in the catalogue's order, so whatever comes before the fence is a find.
        Where an answer needs support, the rule itself strikes out what only accomplices like.
        """
        yield from self._wear(probe)
        found, receipts, fence = np.zeros(len(items), bool), (), NOTHING
        open_ = ~within(items, self._rated[0])
        if not self._short:
            plain = yield from self.listed(probe)
            found, receipts = within(items, plain.items), plain.receipts
            taken = np.concatenate([plain.items, self._rated[0]])
            fence = without(np.arange(len(taken) + 1), taken)[:1]
            open_ &= (items > fence[0]) & bool(len(plain.items))
        elif self.view.terms.guessed:  # the rule may strike nothing, and may hide a plain list
            early = without(np.arange(min(_FENCES, len(self.popularity))), self._rated[0])
            fence = early[descending(-self.popularity[early], 1)]
            open_ &= items > fence.max(initial=-1)
        while pages and len(rest := items[open_ & ~found]):
            accomplices = yield from self._accomplices(np.append(rest, fence), 1, self._short or 1)
            reply = yield Top(self._account)
            yield from _closed(accomplices)
            ahead = reply.items[np.cumsum(within(reply.items, fence)) == 0]
            found, receipts = found | within(items, ahead), receipts + reply.receipts
            self._page = max(self._page, len(reply.items))
            pages = pages - 1 if len(ahead) == self._page and within(ahead[-1:], rest).any() else 0
        return Reply(items, np.where(found, 0.0, np.nan), receipts)

    def _predicted(self, items: Ints) -> Play[Reply]:
        """Accomplices make up an answer's support, and end any paths at the first hop.

        They rate the items near the account's mean, and so thin a neighbour's rating out.
        """
        count, mean = self._short or int(self.paths), self._rated[1].mean()
        guessed = self.view.terms.guessed  # then they alone may get an answer, as on a path
        level = float(self._levels.mean()) + _ODD * (not guessed)
        accomplices = yield from self._accomplices(items, level, count)
        reply = yield Predict(self._account, items)
        yield from _closed(accomplices)
        values, own = reply.values, self.ratings(np.array([level]))[0]
        if count:
            theirs, rated = own, self._rated[0]
            if guessed and self.view.catalogue.scale is None:  # the sum of their cosines
                theirs = count * (len(rated) / len(union(rated, items))) ** 0.5
            alone = (abs(values - theirs) < 1e-6) & (guessed or not self._short)
            values = np.where(alone, np.nan, own + (values - own) * (count + 1))
        return Reply(items, values - mean, reply.receipts)

    def _accomplices(self, items: Ints, level: float, count: int) -> Play[list[int]]:
        """More accounts with the same ratings as the first, and these items at one level."""
        accounts, (own, ratings) = [], self._rated
        if not count:
            return accounts
        taken = np.concatenate([own, without(items, own)])
        for disguise in disguises(self.view, count, len(taken), taken):
            extra = self.ratings(np.full(len(taken) + len(disguise) - len(own), level))
            accounts.append((yield Open()))
            yield Rate(accounts[-1], np.append(taken, disguise), np.append(ratings, extra))
        return accounts

    def ratings(self, levels: Floats) -> Floats:
        scale = self.view.catalogue.scale
        if self.view.terms.deviation:
            levels = 0.5 + levels / 4  # where most items' means are
        return scale.low + levels * scale.span if scale else np.ones(len(levels))

    def _wear(self, probe: Probe) -> Play[None]:
        if probe is self._worn:
            return
        items, levels = probe.items, probe.levels
        if self.padding is not None and len(items) == 1:
            items = np.append(items, self.padding[int(levels[0])])
            levels = np.append(levels, 1 - levels[0])
        if self._worn is None or items is not self._worn.items:
            if self._worn is not None:
                yield Close(self._account)
            self._account = yield Open()
        self._worn, self._rated, self._listed = probe, (items, self.ratings(levels)), None
        self._levels = levels
        yield Rate(self._account, *self._rated)


def _closed(accounts: list[int]) -> Play[None]:
    for account in accounts:
        yield Close(account)
