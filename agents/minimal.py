from pydantic import Field

from ..simulator.arrays import Ints
from ..simulator.inference.scorer import removal
from ..simulator.roles import UserStrategy
from ..simulator.views import UserView


class Minimal(UserStrategy):
    """Hides the fewest Likes that end the targeting, heaviest first.

    This is the evidence counterfactual of "Enhancing Transparency and Control" (Chen et al.).
    Someone whom no hiding would free hides nothing.
    """

    kind: str = "minimal"
    margin: float = Field(default=0.0, ge=0)
    """How far under the cutoff to aim, in standard deviations of the model's scores."""

    def cloak(self, trait: str, view: UserView) -> Ints:
        told = view.disclosures[trait]
        if told.weights is None or not removal(told.weights, told.cutoff)[1]:
            return view.likes[:0]
        hide, _ = removal(told.weights, told.cutoff - self.margin * told.spread)
        return view.likes[hide]
