"""What the model needs from its players, and what players need from their strategies."""

from abc import abstractmethod
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol, Self, TypeVar

from pydantic import Field

from .arrays import Floats, Ints
from .desk import Desk
from .inference.models import TraitModel
from .inference.scorer import Scorer
from .moves import AttackMove, Cloak, Train
from .registry import Component
from .views import AttackerView, TargeterView, UserView

T = TypeVar("T")
# Yields moves, is sent the outcome of each, and returns a T.
Play = Generator[AttackMove, Any, T]


class UserStrategy(Component):
    """How a group of users chooses what to cloak."""

    role: ClassVar[str] = "user strategy"

    share: float = Field(default=1.0, ge=0, le=1)
    """The share of all people who are in this group."""
    budget: int | None = Field(default=20, ge=0)
    """The most Likes that one person hides in a step; null for no limit."""

    @abstractmethod
    def cloak(self, trait: str, view: UserView) -> Ints:
        """The Likes to hide, the most important first. Asked of those who would be targeted."""


class Observation(Protocol):
    """What the targeter can tell about its campaign this step, from its own view."""

    @property
    def model(self) -> TraitModel: ...

    @property
    def age(self) -> int:
        """Steps since the model was trained."""
        ...

    @property
    def vanished(self) -> float:
        """The share of last step's targets that withdrawn Likes have taken under the cutoff."""
        ...

    @property
    def precision_lost(self) -> float:
        """How far withdrawn Likes have lowered its out-of-fold precision in the panel."""
        ...


class Response(Component):
    """When the targeter trains again, and which model."""

    role: ClassVar[str] = "response"

    @abstractmethod
    def respond(self, observation: Observation) -> Train | None: ...


class AttackStrategy(Component):
    """How an attacker probes the recommender."""

    role: ClassVar[str] = "attacker"

    queries: int = Field(default=5000, ge=0, le=10_000_000)
    """How many predicted ratings, lists and explanations it may ask for in a step."""
    ratings: int | None = Field(default=None, ge=0)
    """How many ratings it may give in a step; null for no limit."""
    accounts: int | None = Field(default=None, ge=0)
    """How many accounts it may open in a step; null for no limit."""
    knows: tuple[Literal["width"], ...] = ()
    """Side knowledge that it is granted."""

    @abstractmethod
    def play(self, view: AttackerView) -> Play[None]:
        """The whole attack. A move that the budget does not cover carries on at the next step."""


@dataclass(frozen=True, eq=False)
class Campaign:
    """What the targeter publishes at a step."""

    model: str
    scorer: Scorer
    scores: Floats  # everyone's
    cutoff: float
    spread: float  # the standard deviation of the scores outside the panel


class UserPlayer(Protocol):
    person: int

    def decide(self, trait: str, view: UserView) -> Cloak: ...


class TargeterPlayer(Protocol):
    trait: str
    panel: float

    def respond(self, view: TargeterView) -> Train | None: ...

    def target(self, view: TargeterView, order: Train | None) -> Campaign: ...

    def fork(self) -> Self:
        """A targeter in the same state, to carry on in the auditor's shadow run."""
        ...


class AttackerPlayer(Protocol):
    strategy: AttackStrategy

    def probe(self, view: AttackerView, desk: Desk) -> None: ...
