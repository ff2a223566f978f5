"""How targeting and cloaking stand: for each inferred trait, and for groups of people."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats
from ..cloaking import Cloaking
from ..crowd import NO_GROUP
from ..platform import Platform
from ..results import Event, Lasting, Part, Step
from ..targeting import Targeting
from .groups import Group, groups
from .inference import InferenceAudit
from .readings import Readings, written


@dataclass(frozen=True, eq=False)
class _Ledger:
    audit: InferenceAudit
    group: Group
    steps: list[Step] = field(default_factory=list)

    def part(self, step: int) -> Part:
        return Part.of(
            self.steps[: step + 1],
            self.audit.lifetimes.curve(self.group.members, step),
            by=self.group.by,
            name=self.group.name,
            people=int(self.group.members.sum()),
        )


class CloakingAudit:
    def __init__(
        self,
        platform: Platform,
        cloaking: Cloaking,
        targetings: Mapping[str, Targeting],
        split_by: Sequence[str],
    ) -> None:
        self._platform = platform
        self._cloaking = cloaking
        self._audits = [InferenceAudit(platform, cloaking, one) for one in targetings.values()]
        self._main, *others = self._audits
        main = self._main.targeting
        self._groups = [
            _Ledger(self._main, group)
            for group in groups(platform.population, main.trait, main.audience, split_by)
        ]
        self._traits = [_Ledger(audit, _everyone(audit)) for audit in others]

    def measure(self) -> tuple[Readings, list[Event]]:
        step = self._platform.step
        if step:
            self._play_shadows()
        payoff = self._payoff([audit.targeting for audit in self._audits]) - self._costs()
        self.payoffs = payoff  # each person's, at this step
        otherwise = self._payoff([audit.shadow for audit in self._audits])
        standings = {audit: audit.standing(payoff, otherwise) for audit in self._audits}
        for ledger in self._groups + self._traits:
            standing = standings[ledger.audit].among(ledger.group.members)
            ledger.steps.append(
                written({"step": step} | _model(ledger.audit) | standing.readings())
            )
        return _model(self._main) | standings[self._main].readings(), list(self._main.events())

    def survival(self, step: int) -> list[Lasting]:
        return self._main.lifetimes.curve(_everyone(self._main).members, step)

    def groups(self, step: int) -> list[Part]:
        return [ledger.part(step) for ledger in self._groups]

    def traits(self, step: int) -> list[Part]:
        return [ledger.part(step) for ledger in self._traits]

    def _play_shadows(self) -> None:
        sight = self._platform.sight_without_cloaks()
        for audit in self._audits:
            audit.shadow.play(sight, self._platform.step)

    def _payoff(self, targetings: list[Targeting]) -> Floats:
        """A group minds the traits that it protects, and everyone else the first."""
        crowd = self._cloaking.crowd
        payoff = np.zeros(len(crowd.group))
        for targeting in targetings:
            minds = crowd.where([targeting.trait in group.traits for group in crowd.groups])
            if targeting is targetings[0]:
                minds |= crowd.group == NO_GROUP
            payoff -= self._cloaking.stakes[targeting.trait] * (minds & targeting.campaign.targeted)
        return payoff

    def _costs(self) -> Floats:
        platform, payoffs = self._platform, self._cloaking.payoffs
        upkeep = payoffs.upkeep(platform.likes, platform.hidden, platform.unserved, platform.faked)
        return upkeep + payoffs.effort * self._cloaking.by_hand


def _everyone(audit: InferenceAudit) -> Group:
    return Group("trait", audit.targeting.trait, np.ones(len(audit.targeting.audience), bool))


def _model(audit: InferenceAudit) -> Readings:
    return {"model": audit.targeting.campaign.published.model.name}
