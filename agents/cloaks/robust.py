from ...simulator.inference.joint import joint_counterfactual
from ...simulator.inference.models import PAPER_MODELS, AnyModel
from ...simulator.moves import Cloak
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
        if view.told.published:
            models = [view.told.published, *view.told.rivals]
            for margin in dict.fromkeys([self.margin, 0.0]):
                bars = [(one.scorer, one.goal(margin), one.spread) for one in models]
                found = joint_counterfactual(bars, view.likes, view.free)
                if found.outcome == "found":
                    return Cloak(hide=found.hide)
        return super().cloak(view)
