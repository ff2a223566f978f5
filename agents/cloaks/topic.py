import numpy as np
from pydantic import Field

from ...simulator.moves import NOTHING, Cloak
from ...simulator.roles import Budget, Needs
from ...simulator.views import UserView
from .minimal import Minimal


class Topic(Minimal):
    """Hides the whole topics that the telling Likes belong to, future Likes included.

    These are the metafeatures of Goethals et al. 2023, "The Impact of Cloaking Digital
    Footprints on User Privacy and Personalization". Topics come from NMF of the Likes at step 0.
    """

    kind: str = "topic"
    budget: Budget = None
    """The most Likes that one person hides by hand in a step; null for no limit."""
    topics: int = Field(default=50, ge=1, le=1000)
    """How many topics there are."""

    def needs(self) -> Needs:
        return Needs(topics=self.topics)

    def cloak(self, view: UserView) -> Cloak:
        telling, hide = NOTHING, NOTHING
        # A topic can take Likes with it that lowered the score, so it may need another.
        while len(more := self.fewest(view.told.published, *view.without(hide))):
            telling = np.concatenate([telling, more])
            hide = view.free[np.isin(view.topics[view.free], view.topics[telling])]
        return Cloak(
            hide=np.concatenate([telling, hide]),
            ahead=lambda items: np.isin(view.topics[items], view.topics[telling]),
        )
