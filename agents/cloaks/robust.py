import numpy as np

from ...simulator.arrays import Ints
from ...simulator.inference.joint import joint_counterfactual
from ...simulator.inference.models import PAPER_MODELS, AnyModel
from ...simulator.inference.search import Counterfactual
from ...simulator.moves import NOTHING, Cloak
from ...simulator.roles import Needs
from ...simulator.views import UserView
from .minimal import Minimal


class Robust(Minimal):
    """Hides a small set that defeats the model in use and every other that it fears.

    The platform's cloaking tool fits those models on the targeter's panel. Where no set is found
    that defeats them all, this falls back on `minimal`.
    """

    kind: str = "robust"
    against: tuple[AnyModel, ...] = PAPER_MODELS
    """The models that the targeter might switch to."""

    def needs(self) -> Needs:
        return Needs(rivals=self.against)

    def cloak(self, view: UserView) -> Cloak:
        if view.told.published is None:
            return super().cloak(view)
        models = [view.told.published, *view.told.rivals]

        def search(margin: float, hidden: Ints = NOTHING) -> Counterfactual:
            bars = [(one.scorer, one.goal(margin), one.spread) for one in models]
            return joint_counterfactual(bars, *view.without(hidden))

        if (bare := search(0)).outcome != "found":
            return super().cloak(view)
        if self.margin:
            # As near to the margin as it gets, and whatever else it then takes to pass them all.
            near = search(self.margin).hide
            if (rest := search(0, near)).outcome == "found":
                return Cloak(hide=np.concatenate([near, rest.hide]))
        return Cloak(hide=bare.hide)
