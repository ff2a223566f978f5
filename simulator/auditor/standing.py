"""How each person outside the panel stands with one inference, and what that adds up to."""

from dataclasses import dataclass, fields
from typing import Literal, Self, get_args

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.population import UNKNOWN
from ..data.timeline import NEVER
from ..inference.scorer import GAVE_UP, UNCLOAKABLE
from .readings import Blank, Rate, Readings, auc_reading, mean, share

# Why someone who has cloaked is targeted. docs/model/cloaking.md defines them.
Cause = Literal["unfinished", "reranked", "retrained", "countered"]
CAUSES: tuple[Cause, ...] = get_args(Cause)


@dataclass(frozen=True, eq=False)
class Standing:
    """One entry a person in each array. A `shadow` is the same in the run where nobody cloaks."""

    truth: Ints
    scores: Floats
    scores_shadow: Floats
    targeted: Bools
    targeted_shadow: Bools
    effort: Ints  # of the targeted
    cause: Ints  # of the targeted who have cloaked: a place in CAUSES
    adopted: Bools
    first: Ints  # the step at which they first cloaked
    hidden: Ints
    decoys: Ints
    payoff: Floats
    payoff_shadow: Floats
    takings: Floats  # their part of the targeter's payoff
    takings_shadow: Floats

    def among(self, members: Bools) -> Self:
        return type(self)(*(getattr(self, one.name)[members] for one in fields(self)))

    def readings(self) -> Readings:
        return self._accuracy() | self._effort() | self._cloaks() | self._payoffs()

    def _accuracy(self) -> Readings:
        known = self.truth != UNKNOWN
        holds, picked = self.truth[known] == 1, self.targeted[known]
        none = "none of these people is known to have the trait"
        no_targets = "no target's trait is known" if self.targeted.any() else "nobody is targeted"
        holders, auc = int(holds.sum()), auc_reading(self.scores[known], holds)
        return {
            "targeted": int(self.targeted.sum()),
            "auc": auc,
            "auc_shadow": auc_reading(self.scores_shadow[known], holds),
            "leakage": _either_way(auc) if isinstance(auc, Rate) else auc,
            "precision": share(holds[picked], no_targets),
            "exposed": share(picked[holds], none),
            "exposed_shadow": share(self.targeted_shadow[known][holds], none),
            "exposed_ceiling": min(int(picked.sum()) / holders, 1.0) if holders else Blank(none),
            "exposed_chance": float(picked.mean()) if holders else Blank(none),
        }

    def _effort(self) -> Readings:
        efforts = self.effort[self.targeted]
        none = "no way out was found for any target" if len(efforts) else "nobody is targeted"
        return {
            "effort": mean(efforts[efforts >= 0], none),
            "uncloakable": int((efforts == UNCLOAKABLE).sum()),
            "gave_up": int((efforts == GAVE_UP).sum()),
        }

    def _cloaks(self) -> Readings:
        cloakers, none = self.first != NEVER, "nobody has cloaked"
        caught = np.bincount(self.cause[cloakers & self.targeted], minlength=len(CAUSES))
        still = cloakers & (self.hidden + self.decoys > 0)
        displaced = self.targeted & ~self.targeted_shadow
        return {
            "adopters": int(self.adopted.sum()),
            "cloakers": int(cloakers.sum()),
            "cloaking": int(still.sum()),
            "hidden": mean(self.hidden[cloakers], none),
            "decoys": mean(self.decoys[cloakers], none),
            "protected": share(~self.targeted[cloakers], none),
            "protected_shadow": share(~self.targeted_shadow[cloakers], none),
            "still_protected": share(~self.targeted[still], "nobody is cloaking"),
            "first_protected": share(~self.targeted[self.first == 1], none + " at step 1"),
            **{f"caught_{cause}": int(count) for cause, count in zip(CAUSES, caught, strict=True)},
            "displaced": int(displaced.sum()),
            "bystanders": int((displaced & ~cloakers).sum()),
            "escaped": int((self.targeted_shadow & ~self.targeted).sum()),
        }

    def _payoffs(self) -> Readings:
        def total(takings: Floats) -> float | Blank:
            unknown = np.isnan(takings).any()
            return Blank("no target's trait is known") if unknown else float(takings.sum())

        gains = self.payoff - self.payoff_shadow
        return {
            "user_payoff": mean(self.payoff, "there is nobody"),
            "user_payoff_shadow": mean(self.payoff_shadow, "there is nobody"),
            "cloaker_gain": mean(gains[self.first != NEVER], "nobody has cloaked"),
            "adopter_gain": mean(gains[self.adopted], "nobody has taken up cloaking"),
            "holdout_gain": mean(gains[~self.adopted], "everyone has taken up cloaking"),
            "targeter_payoff": total(self.takings),
            "targeter_payoff_shadow": total(self.takings_shadow),
        }


def _either_way(auc: Rate) -> Rate:
    """Scores that rank holders last tell as much as scores that rank them first."""
    ends = [max(end, 1 - end) for end in (auc.low, auc.high)]
    low = 0.5 if auc.low <= 0.5 <= auc.high else min(ends)
    return Rate(max(auc.value, 1 - auc.value), low, max(ends))
