"""What players need from their strategies."""

from abc import abstractmethod
from collections.abc import Generator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Protocol

from pydantic import Field

from .config import ONE_OR_MORE, Names, Varied
from .directory import DirectorySettings
from .inference.models import TraitModel
from .moves import AttackMove, Cloak, Train
from .registry import Component
from .views import AttackerView, UserView

# Yields moves, is sent the outcome of each, and returns a T.
type Play[T] = Generator[AttackMove, Any, T]


Share = Varied[Annotated[float, Field(ge=0, le=1)]]
Amount = Varied[Annotated[float, Field(ge=0)]]
Budget = Varied[Annotated[int, Field(ge=0, le=10**9)]] | None


@dataclass(frozen=True)
class Needs:
    """What a strategy asks of the platform's cloaking tool."""

    rivals: tuple[TraitModel, ...] = ()  # other models to be told about
    topics: int = 0  # how many topics to sort the items into
    revisits: bool = False  # to be asked at every look while it hides something


class UserStrategy(Component):
    """How a group of users chooses what to cloak.

    Where a range `[low, high]` is allowed, each person draws their own number from it.
    """

    role: ClassVar[str] = "user strategy"

    share: float = Field(default=1.0, ge=0, le=1)
    """The share of all people who are in this group."""
    traits: Names = ()
    """The traits that they protect. Without it, the targeter's `trait`."""
    who: Literal["anyone", "holders"] = "anyone"
    """Whether those who do not have a trait protect it too."""
    when: Literal["targeted", "always"] = "targeted"
    """Act only when about to be targeted, or at every look, as a precaution."""
    once: bool = False
    """Cloak one time, and never top up."""
    budget: Budget = 20
    """The most Likes that one person hides or fakes by hand in a step; null for no limit."""
    looks: Share = 1.0
    """The chance that a person looks in a step."""
    favourites: Share = 0.0
    """The share of their Likes, best rated first, that a person will not hide."""
    concern: Amount = 1.0
    """What a step of being targeted costs a person. Everyone outside the groups has 1."""
    adopted: float = Field(default=1.0, ge=0, le=1)
    """The share of the group who have taken up cloaking at the start."""
    imitation: Share = 0.0
    """The chance in a step of taking it up, for a person who follows only people who have."""

    def needs(self) -> Needs:
        return Needs()

    @abstractmethod
    def cloak(self, view: UserView) -> Cloak:
        """One person's move, for one trait."""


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

    def payoff(self, model: TraitModel | None = None) -> float:
        """Out of fold in the panel: with `model` fitted today, or with the fit in use."""
        ...

    def cost(self, model: TraitModel) -> float:
        """Of training `model` now."""
        ...


class Response(Component):
    """When the targeter trains again, and which model."""

    role: ClassVar[str] = "response"

    def models(self) -> tuple[TraitModel, ...]:
        """Those that it might change to."""
        return ()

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
    knows: Annotated[tuple[Literal["width", "model"], ...], ONE_OR_MORE] = ()
    """Side knowledge: the hammock width; the targeter's model, to infer its victims' trait."""
    directory: DirectorySettings | None = None
    """A public directory to put names to its victims with; `{}` takes the defaults."""

    @abstractmethod
    def play(self, view: AttackerView) -> Play[None]:
        """The whole attack. A move that the budget does not cover carries on at the next step."""
