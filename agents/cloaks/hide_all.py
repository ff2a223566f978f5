from ...simulator.moves import Cloak
from ...simulator.roles import Budget, Needs, UserStrategy
from ...simulator.views import UserView


class HideAll(UserStrategy):
    """Hides every Like, future ones included."""

    kind: str = "hide-all"
    budget: Budget = None
    """The most Likes that one person hides by hand in a step; null for no limit."""

    def needs(self) -> Needs:
        return Needs(revisits=self.budget is not None)

    def cloak(self, view: UserView) -> Cloak:
        return Cloak(hide=view.free, ahead=lambda items: items >= 0)
