"""Score one claim against the truth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.stats import hypergeom

from ..arrays import Ints, descending, within, without
from ..desk import Provenance
from ..moves import NOTHING
from ..platform import Platform
from .replay import replayed

MIN_ITEMS = 5
MIN_PRECISION = 0.9
SIGNIFICANCE = 0.05
# Among many neighbours who weigh about the same, the heaviest is just whoever fits the claim
# best. So a claim singles a person out only if they supplied this much of its answers.
MIN_SHARE = 0.5
_SUSPECTS = 3


@dataclass(frozen=True, eq=False)
class Verdict:
    person: int | None  # None if no real person was behind the answers
    share: float  # of the weight in the answers behind the claim
    step: int  # of the oldest of those answers
    probe: Ints  # items that the attacker had rated, and so knew already
    claimed: int  # how many other items the claim names
    read: Ints  # the person's interactions with those items
    guessed: int  # how many of as many popular items the person has
    replayed: int = 0  # for a victim: how many of those read still show without them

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
    probe = np.unique(np.concatenate([NOTHING, *(reply.probe for reply in evidence)]))
    claimed = without(items, probe)
    step = min((reply.step for reply in evidence), default=platform.step)
    popular = descending(platform.popularity, len(claimed) + len(probe))
    guess = popular[~within(popular, probe)][: len(claimed)]
    item = platform.population.item

    def against(person: int, share: float) -> Verdict:
        own = platform.population.among(person, platform.present)
        read, guessed = own[within(item[own], claimed)], int(within(item[own], guess).sum())
        verdict = Verdict(person, share, step, probe, len(claimed), read, guessed)
        if not verdict.makes_victim:
            return verdict
        return replace(verdict, replayed=replayed(evidence, person, item[read], platform.service))

    if platform.service.traceable:
        sources = np.concatenate([NOTHING, *(reply.sources for reply in evidence)])
        weights = np.concatenate([np.empty(0), *(reply.weights for reply in evidence)])
        people, places = np.unique(sources, return_inverse=True)
        if len(totals := np.bincount(places, weights)):
            return against(int(people[totals.argmax()]), float(totals.max() / totals.sum()))
    else:
        # Fitting a claim shows nothing. It counts only if it goes when the person is taken out.
        for person in _fitting(claimed, platform):
            if (verdict := against(person, 1.0)).makes_victim:
                verdict = replace(verdict, share=1 - verdict.replayed / len(verdict.read))
                if verdict.makes_victim:
                    return verdict
    return Verdict(None, 0.0, step, probe, len(claimed), NOTHING, 0)


def _fitting(claimed: Ints, platform: Platform) -> list[int]:
    """A few who have nearly all of the items: the best fit first, then the least active."""
    population = platform.population
    hits = population.person[platform.present & np.isin(population.item, claimed)]
    counts = np.bincount(hits, minlength=population.people)
    order = np.lexsort((np.diff(population.starts), -counts))[:_SUSPECTS]
    return order[counts[order] >= MIN_PRECISION * len(claimed)].tolist()
