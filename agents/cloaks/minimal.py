from pydantic import Field

from ...simulator.arrays import Ints
from ...simulator.moves import NOTHING, Cloak
from ...simulator.roles import UserStrategy
from ...simulator.views import Published, UserView


class Minimal(UserStrategy):
    """Hides the fewest Likes that end the targeting, heaviest first.

    This is the evidence counterfactual of "Enhancing Transparency and Control" (Chen et al.).
    Someone whom no hiding would free hides nothing.
    """

    kind: str = "minimal"
    margin: float = Field(default=0.0, ge=0)
    """How far under the cutoff to aim, in standard deviations of the model's scores."""

    def cloak(self, view: UserView) -> Cloak:
        return Cloak(hide=self.fewest(view.told.published, view.likes, view.free))

    def fewest(self, published: Published | None, likes: Ints, free: Ints) -> Ints:
        """As near to the margin as the `free` Likes can get, if that ends the targeting."""
        if published is None:
            return NOTHING
        found = published.scorer.counterfactual(likes, published.goal(self.margin), free)
        return found.hide if found.score <= published.goal() else NOTHING
