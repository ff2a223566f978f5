"""How targeting and cloaking stand, measured outside the panel."""

import numpy as np

from ..arrays import Bools, descending
from ..data.population import UNKNOWN
from ..data.timeline import NEVER
from ..inference.scorer import UNCLOAKABLE
from ..inference.training import auc
from ..platform import Platform
from ..results import Event
from ..targeting import Targeting
from .readings import Blank, Readings, share

# An item with fewer Likes than this is never named: its weight would speak of one person.
NAMED_FROM = 10


class CloakingAudit:
    def __init__(self, platform: Platform, targeting: Targeting) -> None:
        self._platform = platform
        self._targeting = targeting
        self._shadow = targeting.fork()
        self._model = targeting.campaign.model

    def measure(self) -> tuple[Readings, list[Event]]:
        platform, targeting = self._platform, self._targeting
        if platform.step:
            self._shadow.play(platform.without_cloaks(), platform.step)
        targeted = targeting.targeted
        readings: Readings = {
            "model": targeting.campaign.model,
            "targeted": int(targeted.sum()),
            "displaced": int((targeted & ~self._shadow.targeted).sum()),
            **self._accuracy(targeted),
            **self._effort(targeted),
            **self._cloaks(targeted),
        }
        return readings, self._training_events() + self._cloaking_events()

    def _accuracy(self, targeted: Bools) -> Readings:
        audience = self._targeting.audience
        truth = self._platform.population.traits[self._targeting.trait][audience]
        known = truth != UNKNOWN
        holds, picked = truth[known] == 1, targeted[known]
        scores = self._targeting.campaign.scores[audience][known]
        none = "nobody outside the panel is known to have the trait"
        one_sided = Blank("outside the panel, everyone or nobody has the trait")
        no_targets = "no target's trait is known" if targeted.any() else "nobody is targeted"
        holders = int(holds.sum())
        return {
            "auc": auc(scores, holds) if 0 < holders < len(holds) else one_sided,
            "precision": share(holds[picked], no_targets),
            "exposed": share(picked[holds], none),
            "exposed_ceiling": min(int(picked.sum()) / holders, 1.0) if holders else Blank(none),
            "exposed_chance": float(picked.mean()) if holders else Blank(none),
        }

    def _effort(self, targeted: Bools) -> Readings:
        campaign = self._targeting.campaign
        likes = self._platform.population.matrix(self._platform.visible)
        efforts = campaign.scorer.efforts(
            likes[self._targeting.audience[targeted]], campaign.cutoff
        )
        possible = efforts[efforts != UNCLOAKABLE]
        blank = Blank("no target can escape" if len(efforts) else "nobody is targeted")
        return {
            "effort": float(possible.mean()) if len(possible) else blank,
            "uncloakable": len(efforts) - len(possible),
        }

    def _cloaks(self, targeted: Bools) -> Readings:
        platform, audience = self._platform, self._targeting.audience
        first = platform.first_cloak[self._targeting.trait][audience]
        cloakers = first != NEVER
        owners = platform.population.person[platform.cloaked_at != NEVER]
        hidden = np.bincount(owners, minlength=platform.population.people)[audience][cloakers]
        none = "nobody has cloaked"
        return {
            "cloakers": int(cloakers.sum()),
            "hidden": float(hidden.mean()) if len(hidden) else Blank(none),
            "protected": share(~targeted[cloakers], none),
            "first_protected": share(~targeted[first == 1], none + " at step 1"),
        }

    def _training_events(self) -> list[Event]:
        step, order = self._platform.step, self._targeting.trained
        before, self._model = self._model, self._targeting.campaign.model
        if order is None:
            return []
        name, reason = self._model.upper(), f", because {order.reason}" if order.reason else ""
        if step == 0:
            return [Event(step=0, kind="trained", text=f"trained {name}{self._telling_likes()}")]
        if before == self._model:
            return [Event(step=step, kind="retrained", text=f"retrained {name}{reason}")]
        text = f"switched from {before.upper()} to {name}{reason}{self._telling_likes()}"
        return [Event(step=step, kind="switched", text=text)]

    def _telling_likes(self) -> str:
        population = self._platform.population
        likes = np.bincount(population.item[self._platform.visible], minlength=population.items)
        weights = self._targeting.campaign.scorer.weights * (likes >= NAMED_FROM)
        names = [f'"{population.item_names[i]}"' for i in descending(weights)[:3] if weights[i] > 0]
        return f"; the most telling Likes are {', '.join(names)}" if names else ""

    def _cloaking_events(self) -> list[Event]:
        step = self._platform.step
        first = self._platform.first_cloak[self._targeting.trait][self._targeting.audience]
        if first.min() != step:
            return []
        count = int((first == step).sum())
        who = "the first person" if count == 1 else f"the first {count:,} people"
        return [Event(step=step, kind="cloaked", text=f"{who} cloaked")]
