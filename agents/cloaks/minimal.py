import numpy as np
from pydantic import Field

from ...simulator.arrays import Ints
from ...simulator.moves import Cloak
from ...simulator.roles import UserStrategy
from ...simulator.views import UserView


class Minimal(UserStrategy):
    """Hides the fewest Likes that end the targeting, heaviest first.

    This is the evidence counterfactual of "Enhancing Transparency and Control" (Chen et al.).
    Someone whom no hiding would free hides nothing.
    """

    kind: str = "minimal"
    margin: float = Field(default=0.0, ge=0)
    """How far under the cutoff to aim, in standard deviations of the model's scores."""
    guesses: int = Field(default=3, ge=0)
    """How many Likes to hide at random when told of being targeted, and nothing more."""

    def cloak(self, view: UserView) -> Cloak:
        if published := view.told.published:
            return Cloak(hide=published.escape(view.likes, view.free, self.margin))
        return Cloak(hide=self.guessed(view))

    def guessed(self, view: UserView) -> Ints:
        """For when the model is withheld."""
        if len(reasons := view.told.reasons):
            return reasons[np.isin(reasons, view.free)]
        return view.rng.permutation(view.free)[: self.guesses * view.told.targeted]
