from typing import Literal

import numpy as np
from pydantic import Field

from ...simulator.arrays import descending
from ...simulator.moves import Cloak
from ...simulator.views import UserView
from .minimal import Minimal

_MOST_A_STEP = 1000  # whatever the budget


class Obfuscate(Minimal):
    """Hides nothing, and adds decoy Likes that point the other way.

    After BlurMe (Weinsberg et al. 2012). A decoy is rated at the item's mean, and feeds the
    recommender like any other Like.
    """

    kind: str = "obfuscate"
    pick: Literal["greedy", "sampled", "random"] = "greedy"
    """Among items that lower the score: the strongest, in proportion to strength, or any."""
    extra: float | None = Field(default=None, ge=0)
    """The most decoys in all, as a share of the person's Likes; null for no limit."""

    def cloak(self, view: UserView) -> Cloak:
        if (published := view.told.published) is None:
            return Cloak()
        items = published.scorer.lowering
        if self.pick != "greedy":
            strength = np.log(-published.scorer.weights[items]) * (self.pick == "sampled")
            items = items[descending(strength + view.rng.gumbel(size=len(items)))]
        taken = np.concatenate([view.rated, view.decoys])
        room = self._room(view)
        items = items[: room + len(taken)]
        items = items[~np.isin(items, taken)][:room]
        scores = published.scorer.trail(view.likes, items)
        goal = published.goal(self.margin, hiding=False)
        return Cloak(decoys=items[: np.maximum(scores, goal).argmin()])

    def _room(self, view: UserView) -> int:
        real = len(view.likes) - len(view.decoys)
        left = np.inf if self.extra is None else self.extra * real + 1e-9 - len(view.decoys)
        return int(max(min(view.budget, left, _MOST_A_STEP), 0))
