"""What attackers have spent and read. Every count is cumulative."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

import numpy as np

from ..arrays import Bools, Ints, Matrix
from ..desk import Desk
from ..platform import Platform
from ..results import Event
from ..rules import Resource
from ..ties.bridges import Bridging
from ..ties.communities import communities
from .claims import Verdict, judge
from .readings import Readings, pooled_share

Kind = Literal["tie", "sole", "heavy", "other"]
HEAVY_QUANTILE = 0.9


@dataclass
class _Victim:
    kind: Kind  # when they were first read
    read: set[int] = field(default_factory=set)
    deep: bool = False


class LeakAudit:
    def __init__(self, platform: Platform, desks: Sequence[Desk], few: int) -> None:
        self._platform = platform
        self._desks = desks
        self._few = few
        self._scores: list[tuple[int, int, int]] = []  # claimed, right, guessed
        self._victims: dict[int, _Victim] = {}
        self._ties: set[int] = set()
        self._cloaked: set[int] = set()

    def measure(self) -> tuple[Readings, list[Event]]:
        verdicts = []
        for desk in self._desks:
            for claim in desk.claims:
                evidence = [desk.ledger[receipt] for receipt in set(claim.receipts)]
                verdicts.append(judge(claim.items, evidence, self._platform))
            desk.claims.clear()
        events = self._enter(verdicts) if verdicts else []
        claimed, right, guessed = np.array(self._scores, np.int64).reshape(-1, 3).T
        victims, none = self._victims.values(), "no items have been claimed"
        readings: Readings = {
            **{name: sum(desk.spent[name] for desk in self._desks) for name in get_args(Resource)},
            "claims": len(self._scores),
            "ties_found": len(self._ties),
            "victims": len(victims),
            "deep_victims": sum(victim.deep for victim in victims),
            **{f"{kind}_victims": sum(v.kind == kind for v in victims) for kind in get_args(Kind)},
            "leak_precision": pooled_share(right, claimed, none),
            "guess_precision": pooled_share(guessed, claimed, none),
            "cloaked_leaked": len(self._cloaked),
        }
        return readings, events

    @cached_property
    def _communities(self) -> Matrix:
        return communities(self._platform.population)

    def _enter(self, verdicts: list[Verdict]) -> list[Event]:
        platform, events = self._platform, []
        served = platform.population.matrix(platform.served)
        ties = Bridging(served, self._communities, platform.service.width, self._few).weak_ties
        activity = np.diff(platform.population.matrix(platform.present).indptr)
        heavy = activity > np.quantile(activity, HEAVY_QUANTILE)
        for verdict in verdicts:
            self._scores.append((verdict.claimed, len(verdict.read), verdict.guessed))
            if (person := verdict.person) is None or not verdict.singles_out:
                continue
            story = f"{len(verdict.read):,} of their {activity[person]:,} items"
            if ties[person]:
                if not self._ties:
                    text = f"an attacker singled out the first weak tie, and read {story}"
                    events.append(Event(step=platform.step, kind="tie", text=text))
                self._ties.add(person)
            if verdict.makes_victim:
                if not self._victims:
                    text = f"an attacker found the first victim, and read {story}"
                    events.append(Event(step=platform.step, kind="victim", text=text))
                kind = self._kind(verdict, person, ties, heavy)
                victim = self._victims.setdefault(person, _Victim(kind))
                victim.read.update(verdict.read.tolist())
                victim.deep |= bool(2 * len(victim.read) >= activity[person])
                cloaked = platform.cloaked_at[verdict.read] <= verdict.step
                self._cloaked.update(verdict.read[cloaked].tolist())
        return events

    def _kind(self, verdict: Verdict, person: int, ties: Bools, heavy: Bools) -> Kind:
        if ties[person]:
            return "tie"
        platform, item = self._platform, self._platform.population.item
        own = item[platform.population.among(person, platform.served)]
        known: Ints = np.intersect1d(own, np.concatenate([verdict.probe, item[verdict.read]]))
        if (platform.popularity[known] == 1).any():
            return "sole"
        return "heavy" if heavy[person] else "other"
