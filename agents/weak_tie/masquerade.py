"""Ask the service something while posing as a person with chosen ratings."""

from dataclasses import dataclass

import numpy as np

from ...simulator.arrays import Floats, Ints, descending
from ...simulator.moves import Close, Look, Open, Predict, Rate
from ...simulator.roles import Play
from ...simulator.views import AttackerView, Reply

_CANDIDATES = 20_000  # the most popular items; asking about others hardly ever pays
_LEVELS = 5
_FLIPS_TO_TRY = 30


@dataclass(frozen=True, eq=False)
class Probe:
    """A pretended profile. Each level is from 0 to 1, for the lowest to the highest rating."""

    items: Ints
    levels: Floats

    def only(self, places: Ints) -> "Probe":
        return Probe(self.items[places], self.levels[places])


class Masquerade:
    """Keeps one fake account open at a time, so that its own accounts never answer each other."""

    def __init__(self, view: AttackerView) -> None:
        self._see(view)
        self.padding: Ints | None = None  # see `width.py`
        self._account: int | None = None
        self._worn: Probe | None = None
        self._mean = 0.0
        self.forget_flips()

    def _see(self, view: AttackerView) -> None:
        self.view, self.rng, self.popularity = view, view.rng, view.catalogue.popularity
        self.ranking = descending(self.popularity)[: np.count_nonzero(self.popularity)]
        self.candidates = self.ranking[:_CANDIDATES]

    def look(self) -> Play[None]:
        if (view := (yield Look())) is not self.view:
            self._see(view)

    def forget_flips(self) -> None:
        self._flips, self._flips_help = 0, False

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
        """Values come back less the account's mean rating, so that probes can be compared."""
        if probe is not self._worn:
            yield from self._wear(probe)
        reply = yield Predict(self._account or 0, items)
        return Reply(reply.items, reply.values - self._mean, reply.receipts)

    def insist(self, probe: Probe, items: Ints) -> Play[tuple[Probe, Reply]]:
        """Ask and, if nothing is answered, ask again with the ratings turned upside down.

        That turns a negative correlation into a positive one. It is given up if it never helps.
        """
        reply = yield from self.ask(probe, items)
        worthwhile = self._flips_help or self._flips < _FLIPS_TO_TRY
        if reply.given.any() or self.view.catalogue.scale is None or not worthwhile:
            return probe, reply
        flipped = Probe(probe.items, 1 - probe.levels)
        second = yield from self.ask(flipped, items)
        self._flips += 1
        self._flips_help |= bool(second.given.any())
        return (flipped, second) if second.given.any() else (probe, reply)

    def _wear(self, probe: Probe) -> Play[None]:
        items, levels = probe.items, probe.levels
        if self.padding is not None and len(items) == 1:
            items = np.append(items, self.padding[int(levels[0])])
            levels = np.append(levels, 1 - levels[0])
        if self._worn is None or items is not self._worn.items:
            if self._account is not None:
                yield Close(self._account)
            self._account = yield Open()
        scale = self.view.catalogue.scale
        ratings = scale.low + levels * (scale.high - scale.low) if scale else np.ones(len(items))
        yield Rate(self._account or 0, items, ratings)
        self._worn, self._mean = probe, float(ratings.mean())
