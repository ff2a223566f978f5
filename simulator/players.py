"""What the model needs from its players."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

from .arrays import Bools, Floats
from .desk import Desk
from .inference.models import TraitModel
from .moves import Cloak, Train
from .roles import AttackStrategy, UserStrategy
from .sight import Sight
from .views import AttackerView, Published, TargeterView, UserView


@dataclass(frozen=True, eq=False)
class Campaign:
    """Whom the targeter picks at a step, and how."""

    published: Published
    scores: Floats  # everyone's, with any penalty and remembered Likes
    targeted: Bools  # above the cutoff, and not spared by lot
    marked: Bools  # who gets the penalty
    reranks: bool
    remembers: bool  # hidden Likes, for good

    def passes(self, scores: Any, marked: Any) -> Any:
        """Whether scores from Likes alone end up above the cutoff."""
        return scores + self.published.penalty * marked > self.published.cutoff

    def would_target(self, likes: Sight) -> Bools:
        """Everyone who is above the cutoff with these Likes, by what is published."""
        return self.passes(likes.scores(self.published.scorer), self.marked)


class UserPlayer(Protocol):
    person: int
    strategy: UserStrategy

    def decide(self, view: UserView) -> Cloak: ...


class TargeterPlayer(Protocol):
    trait: str
    panel: float
    top: float

    def respond(self, view: TargeterView) -> Train | None: ...

    def target(self, order: Train | None) -> Campaign:
        """Follows each `respond`, with as much of its order as the rules allow."""
        ...

    def supposing(self, model: TraitModel, view: TargeterView) -> Published:
        """What it would have published with another model. `view` is that of its last turn."""
        ...

    def fork(self) -> Self:
        """A targeter in the same state, to carry on in the auditor's shadow run."""
        ...


class AttackerPlayer(Protocol):
    strategy: AttackStrategy

    def probe(self, view: AttackerView, desk: Desk) -> None: ...
