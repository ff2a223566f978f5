from ...simulator.moves import Cloak
from ...simulator.views import UserView
from .minimal import Minimal


class Random(Minimal):
    """The control: hides as many Likes as `minimal` would, but picks them at random."""

    kind: str = "random"

    def cloak(self, view: UserView) -> Cloak:
        count = len(super().cloak(view).hide)
        return Cloak(hide=view.rng.permutation(view.free)[:count])
