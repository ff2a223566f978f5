import numpy as np
from pydantic import Field

from ...simulator.arrays import Ints
from ...simulator.moves import NOTHING, Cloak
from ...simulator.roles import Needs
from ...simulator.views import UserView
from .minimal import Minimal


class Rational(Minimal):
    """Cloaks while privacy is worth more than the effort and the lost personalisation.

    At each look it prices three plans by the scenario's `payoffs` and its own `concern`: show
    everything, top up its cloak, or start a new one. It takes the published model as lasting.
    """

    kind: str = "rational"
    horizon: int = Field(default=5, ge=1)
    """Over how many steps it counts the gains and the costs."""

    def needs(self) -> Needs:
        return Needs(revisits=True)

    def cloak(self, view: UserView) -> Cloak:
        if (published := view.told.published) is None:
            return Cloak()
        likes, free = (np.concatenate([own, view.hidden]) for own in (view.likes, view.free))
        topped_up = np.concatenate(
            [view.hidden, published.escape(view.likes, view.free, self.margin)]
        )

        def cost(hidden: Ints) -> float:
            score = published.scorer.score(np.setdiff1d(likes, hidden))
            # With a cloak in place, it gives up its margin no sooner than it must.
            margin = self.margin if len(view.hidden) and not len(hidden) else 0.0
            at_risk = score > published.goal(margin, hiding=bool(len(hidden)))
            upkeep = view.payoffs.upkeep(len(likes), len(hidden), len(hidden) * view.everywhere)
            effort = view.payoffs.effort * len(np.setdiff1d(hidden, view.hidden))
            return self.horizon * (view.stake * at_risk + upkeep) + effort

        plan = min(NOTHING, topped_up, published.escape(likes, free, self.margin), key=cost)
        return Cloak(hide=plan, show=np.setdiff1d(view.hidden, plan))
