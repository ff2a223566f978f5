import numpy as np
from pydantic import Field

from ...simulator.arrays import Bools, Ints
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
        return Needs(topics=self.topics, revisits=self.budget is not None)

    def cloak(self, view: UserView) -> Cloak:
        def in_hidden_topics(items: Ints) -> Bools:
            return np.isin(view.topics[items], view.topics[np.concatenate([view.hidden, telling])])

        published = view.told.published
        telling = NOTHING if published else self.guessed(view)
        # A topic can take Likes with it that lowered the score, so it may need another.
        while published and (view.told.targeted or self.when == "always"):
            left = view.without(view.free[in_hidden_topics(view.free)])
            if not len(more := published.escape(*left, self.margin)):
                break
            telling = np.concatenate([telling, more])
        hide = np.concatenate([telling, view.free[in_hidden_topics(view.free)]])
        return Cloak(hide=hide, ahead=in_hidden_topics)
