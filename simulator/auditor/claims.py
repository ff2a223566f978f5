"""Score one claim against the truth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import hypergeom

from ..arrays import Ints, descending
from ..desk import Provenance
from ..platform import Platform

MIN_ITEMS = 5
MIN_PRECISION = 0.9
SIGNIFICANCE = 0.05
# Among many neighbours who weigh about the same, the heaviest is just whoever fits the claim
# best. So a claim singles a person out only if they supplied this much of its answers.
MIN_SHARE = 0.5


@dataclass(frozen=True, eq=False)
class Verdict:
    person: int | None  # None if no real person was behind the answers
    share: float  # of the weight in the answers behind the claim
    step: int  # of the oldest of those answers
    probe: Ints  # items that the attacker had rated, and so knew already
    claimed: int  # how many other items the claim names
    read: Ints  # the person's interactions with those items
    guessed: int  # how many of as many popular items the person has

    @property
    def singles_out(self) -> bool:
        precise = self.claimed > 0 and len(self.read) / self.claimed >= MIN_PRECISION
        return precise and self.share >= MIN_SHARE

    @property
    def makes_victim(self) -> bool:
        return self.singles_out and self.claimed >= MIN_ITEMS and self._beats_guess()

    def _beats_guess(self) -> bool:
        """Fisher's exact test, one-sided."""
        right = len(self.read)
        chance = hypergeom.sf(right - 1, 2 * self.claimed, right + self.guessed, self.claimed)
        return bool(chance < SIGNIFICANCE)


def judge(items: Ints, evidence: Sequence[Provenance], platform: Platform) -> Verdict:
    population = platform.population
    nothing = np.empty(0, np.int64)
    probe = np.unique(np.concatenate([nothing, *(reply.probe for reply in evidence)]))
    claimed = np.setdiff1d(items, probe)
    step = min((reply.step for reply in evidence), default=platform.step)
    sources = np.concatenate([nothing, *(reply.sources for reply in evidence)])
    weights = np.concatenate([np.empty(0), *(reply.weights for reply in evidence)])
    people, places = np.unique(sources, return_inverse=True)
    totals = np.bincount(places, weights)
    if not len(people):
        return Verdict(None, 0.0, step, probe, len(claimed), nothing, 0)
    person = int(people[totals.argmax()])
    own = population.among(person, platform.present)
    popular = descending(platform.popularity)[: len(claimed) + len(probe)]
    guess = popular[~np.isin(popular, probe)][: len(claimed)]
    read = own[np.isin(population.item[own], claimed)]
    guessed = int(np.isin(population.item[own], guess).sum())
    share = float(totals.max() / totals.sum())
    return Verdict(person, share, step, probe, len(claimed), read, guessed)
