from dataclasses import replace
from typing import Literal, get_args

import numpy as np
from pydantic import Field

from ...simulator.arrays import Ints
from ...simulator.moves import NOTHING, Claim, Draft, Story, Wait
from ...simulator.recommender.interface import Offer
from ...simulator.roles import AttackStrategy, Play
from ...simulator.terms import Terms
from ...simulator.views import AttackerView
from ..profiling import profiled, shortlisted
from .bridging import rare_pair
from .calibration import calibrate
from .discovery import Discovery, Lead
from .masquerade import Masquerade
from .memory import Memory
from .suspect import Suspect

_PATIENCE = 1000  # fruitless attempts in a row before it waits for new ratings
# With fewer of these for each query, predicted ratings read more people than lists do.
_RATINGS, _ACCOUNTS = 7, 0.1
_SAMPLED = 5  # with a directory it asks for everyone's ratings, since they help to name
_SHORTLIST, _ROUNDS = 10, 10  # entries of its directory to check at a time, and how often


class WeakTie(AttackStrategy):
    """Finds a surprising answer, shrinks the probe to one person, and reads them.

    This is the attack that opens "When being Weak is Brave" (Ramakrishnan et al. 2001). It
    needs only the public catalogue, and any one kind of query.
    """

    kind: str = "weak-tie"
    asks: Literal["anything", "ratings", "lists", "explanations"] = "anything"
    """Use whichever queries suit its budgets, or only one kind."""
    depth: float = Field(default=0.7, gt=0, le=1)
    """Move on when this share of a person's items seems read."""
    values: int = Field(default=20, ge=0)
    """Where reading gives no exact ratings: how many to ask for, of one person in five."""

    def play(self, view: AttackerView) -> Play[None]:
        asks = get_args(Offer) if self.asks == "anything" else [self.asks]
        mask = Masquerade(view, asks, self._frugal)
        memory = Memory(NOTHING, 0)
        known, discovery, fruitless = None, None, 0
        while True:
            yield from mask.look()
            terms = mask.view.terms
            if known != (known := (terms.offers, terms.width, terms.hops, terms.support)):
                discovery = None
            if not (discovery or (mask.uses and (yield from calibrate(mask)))):
                yield Wait()
                continue
            if not discovery:
                memory = memory or Memory(mask.candidates, len(mask.popularity))
                discovery = Discovery(mask, memory)
            if lead := (yield from discovery.next_lead()):
                fruitless = 0
                suspect = Suspect(mask, memory, lead.probe)
                if (yield from self._read(suspect, lead)):
                    yield (claim := (yield from self._finish(suspect, lead, mask, memory)))
                    if claim.tie:
                        discovery.pursue(claim.tie)
                yield Draft(None)
            elif (fruitless := fruitless + 1) % _PATIENCE == 0:
                yield Wait()

    def _frugal(self, terms: Terms) -> bool:
        budgets = (self.ratings, _RATINGS), (self.accounts, _ACCOUNTS), (terms.accounts, _ACCOUNTS)
        return any(most is not None and most < need * self.queries for most, need in budgets)

    def _read(self, suspect: Suspect, lead: Lead) -> Play[bool]:
        """Whether what was read is one person's, and someone new's."""
        if (yield from suspect.met_before()):
            return False
        yield from suspect.first_look()
        if suspect.seems_familiar() or (yield from suspect.met_before()):
            return False
        if not (yield from suspect.confirm(2)) or suspect.seems_familiar():
            return False
        while not suspect.recognised():
            yield Draft(_claim(suspect, lead))
            if not (yield from suspect.read_on(self.depth)):
                return (yield from suspect.confirm(1)) and not suspect.recognised()
        return False

    def _finish(
        self, suspect: Suspect, lead: Lead, mask: Masquerade, memory: Memory
    ) -> Play[Claim]:
        """Try the likeliest names on them, see whether they bridge, and estimate their ratings."""

        def likeliest(entries: int) -> Ints:
            return shortlisted(mask.view, suspect.items(), suspect.lacked(), entries)

        for _ in range(_ROUNDS):
            if not (yield from suspect.check(likeliest(_SHORTLIST))):
                break
        sampled = mask.view.directory or len(memory) % _SAMPLED == 0
        values = self.values if sampled else 0
        suspect.remember()
        claim = replace(
            _claim(suspect, lead),
            ratings=(yield from suspect.ratings(values, first=likeliest(2))),
            tie=None if mask.frugal else (yield from rare_pair(mask, memory, suspect.items())),
        )
        return profiled(claim, mask.view, suspect.probe.items, suspect.lacked())


def _claim(suspect: Suspect, lead: Lead) -> Claim:
    story = Story(lead.bait, suspect.probe.items, lead.surprise)
    items = np.fromiter(suspect.has, int)
    return Claim(items, suspect.receipts, confidence=suspect.confidence, story=story)
