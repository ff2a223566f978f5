"""What attackers have spent and read. Every count is cumulative."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import get_args

import numpy as np
from scipy import sparse

from ..arrays import Bools, Ints, Matrix, row_blocks
from ..attacking import Attacking, Side
from ..desk import Filed
from ..platform import Platform
from ..results import Discovery, Event, VictimKind
from ..rules import Resource
from ..sight import Sight
from ..ties.bridges import Bridging
from .claims import Verdict, judge
from .profiles import ProfileAudit
from .readings import Blank, Readings, pooled_share
from .stories import Judged, told

HEAVY_QUANTILE = 0.9
_Key = tuple[Attacking, int]  # of a claim and its drafts


@dataclass
class _Victim:
    kind: VictimKind  # when they were first read
    read: set[int] = field(default_factory=set)
    deep: bool = False


class LeakAudit:
    def __init__(self, platform: Platform, side: Side, few: int) -> None:
        self._platform = platform
        self._attacks, self._spent = side.attacks, side.spent
        self._few = few
        self._profiles = ProfileAudit(platform, side.attacks)
        self._scores: dict[_Key, tuple[int, int, int]] = {}  # claimed, right, guessed
        self._replays: dict[_Key, tuple[int, int]] = {}  # still shown, read
        self.victims: dict[int, _Victim] = {}
        self._ties: set[int] = set()
        self._alarms: list[bool] = []  # for each claimed tie, whether it is one
        self._cloaked: set[int] = set()
        self._notable: dict[_Key, Judged] = {}
        self._counted: tuple[Sight, Matrix] | None = None

    def measure(self) -> tuple[Readings, list[Event]]:
        filed = [(attack, one) for attack in self._attacks for one in attack.desk.take_claims()]
        platform = self._platform
        ties = Bridging(self._holdings(), platform.service.width, self._few).weak_ties
        events = list(self._enter(filed, ties)) if filed else []
        claimed, right, guessed = np.array([*self._scores.values()], np.int64).reshape(-1, 3).T
        still, read = np.array([*self._replays.values()], np.int64).reshape(-1, 2).T
        victims, none = self.victims.values(), "no items have been claimed"
        readings: Readings = {
            **{name: self._spent[name] for name in get_args(Resource)},
            "claims": len(self._scores),
            "weak_ties": int(ties.sum()),
            "ties_found": len(self._ties),
            "true_alarms": sum(self._alarms),
            "false_alarms": len(self._alarms) - sum(self._alarms),
            "victims": len(victims),
            "deep_victims": sum(victim.deep for victim in victims),
            **{f"{k}_victims": sum(v.kind == k for v in victims) for k in get_args(VictimKind)},
            "leak_precision": pooled_share(right, claimed, none),
            "guess_precision": pooled_share(guessed, claimed, none),
            "without_victim": pooled_share(still, read, "nobody has been read"),
            "cloaked_leaked": len(self._cloaked),
            **self._profiles.readings(),
        }
        if not platform.service.traceable:
            untraced = Blank("the recommender cannot say who supplied an answer")
            readings |= {"leak_precision": untraced, "guess_precision": untraced}
        return readings, events

    def discoveries(self, step: int, reveal: bool) -> list[Discovery]:
        judged = [one for one in self._notable.values() if one.step <= step]
        return told(judged, self._platform.population, reveal)

    def _holdings(self) -> Matrix:
        """People × communities: how many items each has in each, kept up from step to step."""
        now, communities = self._platform.rated(), self._platform.books.communities
        if self._counted is None:
            people = row_blocks(self._platform.population.starts)
            held = sparse.vstack([now.of(some) @ communities for some in people])
        else:
            before, held = self._counted
            change = now.beyond(before) - before.beyond(now) + now.extra - before.extra
            held = held + change @ communities
        self._counted = now, held
        return held

    def _enter(self, filed: list[tuple[Attacking, Filed]], ties: Bools) -> Iterator[Event]:
        platform, step = self._platform, self._platform.step
        activity = platform.population.count(platform.present)
        heavy = activity > np.quantile(activity, HEAVY_QUANTILE)
        for attack, one in filed:
            claim, key = one.claim, (attack, one.number)
            verdict = judge(
                claim.items, [attack.desk.ledger[n] for n in set(claim.receipts)], platform
            )
            self._scores[key] = verdict.claimed, len(verdict.read), verdict.guessed
            person = verdict.person if verdict.singles_out else None
            is_tie = person is not None and bool(ties[person])
            self._alarms += [is_tie] if claim.tie else []
            named = self._profiles.enter(attack, claim, verdict)
            kind, size = None, 0 if person is None else int(activity[person])
            story = f"{len(verdict.read):,} of their {size:,} items"
            if person is not None and is_tie:
                if not self._ties:
                    text = f"an attacker singled out the first weak tie, and read {story}"
                    yield Event(step=step, kind="tie", text=text)
                self._ties.add(person)
            cloaked = verdict.read[platform.cloaked_at[verdict.read] <= verdict.step]
            if person is not None and verdict.makes_victim:
                if not self.victims:
                    text = f"an attacker found the first victim, and read {story}"
                    yield Event(step=step, kind="victim", text=text)
                victim = self.victims.setdefault(person, _Victim(self._kind(verdict, ties, heavy)))
                self._replays[key] = verdict.replayed, len(verdict.read)
                victim.read.update(verdict.read.tolist())
                victim.deep |= 2 * len(victim.read) >= size
                self._cloaked.update(cloaked.tolist())
                kind = victim.kind
            if kind or claim.tie or is_tie:
                self._notable.pop(key, None)  # so that they stay in the order of their steps
                told_of = verdict, size, kind, is_tie, len(cloaked), named, len(self.victims)
                self._notable[key] = Judged(step, attack.strategy.kind, one, *told_of)

    def _kind(self, verdict: Verdict, ties: Bools, heavy: Bools) -> VictimKind:
        platform, item, person = self._platform, self._platform.population.item, verdict.person
        assert person is not None
        if ties[person]:
            return "tie"
        own = item[platform.population.among(person, platform.served)]
        known: Ints = np.intersect1d(own, np.concatenate([verdict.probe, item[verdict.read]]))
        if (platform.popularity[known] == 1).any():
            return "sole"
        return "heavy" if heavy[person] else "other"
