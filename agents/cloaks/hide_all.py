from ...simulator.moves import Cloak
from ...simulator.roles import Budget, UserStrategy
from ...simulator.views import UserView


class HideAll(UserStrategy):
    """Hides every Like, future ones included."""

    kind: str = "hide-all"
    budget: Budget = None
    """The most Likes that one person hides by hand in a step; null for no limit."""

    def cloak(self, view: UserView) -> Cloak:
        return Cloak(hide=view.free, ahead=lambda items: items >= 0)
