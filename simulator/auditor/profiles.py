"""What attackers learn beyond items: ratings, names and traits."""

from collections.abc import Sequence

import numpy as np

from ..attacking import Attacking
from ..data.population import UNKNOWN
from ..moves import Claim
from ..platform import Platform
from .claims import Verdict
from .readings import Blank, Readings, auc_reading, mean


class ProfileAudit:
    def __init__(self, platform: Platform, attacks: Sequence[Attacking]) -> None:
        self._platform = platform
        self._has_directory = any(attack.owners is not None for attack in attacks)
        self._has_model = any(attack.targeting for attack in attacks)
        self._errors: dict[int, tuple[float, float]] = {}  # by interaction: theirs, and a guess's
        self._listed: set[int] = set()
        self._identified: set[int] = set()
        self._misnamed = 0
        self._traits: dict[int, tuple[float, bool]] = {}  # by victim: the score, and the truth
        self._undone: set[int] = set()

    def enter(self, attack: Attacking, claim: Claim, verdict: Verdict) -> bool | None:
        """Whether the claim's name is right, if it gives one."""
        named = None
        if claim.entry is not None and attack.owners is not None:
            named = bool(attack.owners[claim.entry] == verdict.person)
            self._misnamed += not named
        if verdict.person is not None and verdict.makes_victim:
            if attack.owners is not None and verdict.person in attack.owners:
                self._listed.add(verdict.person)
            self._identified |= {verdict.person} if named else set()
            self._enter_ratings(claim, verdict)
            self._enter_trait(attack, claim, verdict.person)
        return named

    def readings(self) -> Readings:
        errors, guesses = np.array(list(self._errors.values())).reshape(-1, 2).T
        scores, holds = np.array(list(self._traits.values())).reshape(-1, 2).T
        no_names = Blank("no attacker has a `directory`")
        no_model = Blank("no attacker `knows` a targeter's `model`")
        auc = (
            auc_reading(scores, holds > 0)
            if len(scores)
            else Blank("no victim is outside the panel")
        )
        return {
            "rating_error": mean(errors, "no victim's ratings were estimated"),
            "rating_guess_error": mean(guesses, "no victim's ratings were estimated"),
            "listed": len(self._listed) if self._has_directory else no_names,
            "identified": len(self._identified) if self._has_directory else no_names,
            "misnamed": self._misnamed if self._has_directory else no_names,
            "victim_auc": auc if self._has_model else no_model,
            "cloaks_undone": len(self._undone) if self._has_model else no_model,
        }

    def _enter_ratings(self, claim: Claim, verdict: Verdict) -> None:
        """The guess is the mean of others' ratings of the item or, without those, of all."""
        population = self._platform.population
        if claim.ratings is None or population.rating is None:
            return
        estimates = np.full(population.items, np.nan)
        estimates[claim.items] = claim.ratings
        read = verdict.read[~np.isnan(estimates[population.item[verdict.read]])]
        items, truth = population.item[read], population.rating[read].astype(float)
        counts, totals = (sums[items] for sums in population.rating_sums)
        usual = float(population.rating_sums[1].sum() / len(population.rating))
        guess = np.where(counts > 1, (totals - truth) / np.maximum(counts - 1, 1), usual)
        pairs = zip(
            abs(estimates[items] - truth).tolist(), abs(guess - truth).tolist(), strict=True
        )
        self._errors.update(zip(read.tolist(), pairs, strict=True))

    def _enter_trait(self, attack: Attacking, claim: Claim, person: int) -> None:
        """The panel is left out, since the model was trained on their labels."""
        targeting = attack.targeting
        if claim.trait_score is None or targeting is None or person in targeting.panel:
            return
        if (truth := self._platform.population.traits[targeting.trait][person]) != UNKNOWN:
            self._traits[person] = (claim.trait_score, bool(truth))
        cloaked = self._platform.hidden[person] and not targeting.campaign.targeted[person]
        if cloaked and claim.trait_score > 0:
            self._undone.add(person)
