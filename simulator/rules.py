"""The hooks through which policies act."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeVar

from pydantic import Field

from .arrays import Ints
from .moves import NOTHING, Train
from .recommender.interface import Answers, Neighbours
from .registry import Component
from .views import Disclosure

T = TypeVar("T")
Hook = Literal["disclosure", "cloaks", "training", "admission", "neighbours", "answers"]
Resource = Literal["accounts", "ratings", "queries"]


@dataclass(frozen=True, eq=False)
class CloakRequest:
    person: int
    items: Ints  # to hide
    decoys: Ints = field(default_factory=NOTHING.copy)
    everywhere: bool = False  # hidden from the recommender too


@dataclass(frozen=True)
class Request:
    """An attacker asks for so many accounts, ratings or queries."""

    resource: Resource
    amount: int
    attacker: int
    account: int | None  # None when it opens one
    rated: int  # how many items the account has rated


class Policy(Component):
    """A rule of the platform. Each hook is handed a value, and returns it or a changed one."""

    role: ClassVar[str] = "policy"

    start: int = Field(default=0, ge=0)
    """The first step at which the rule applies."""

    def disclosure(self, told: Disclosure, step: int) -> Disclosure:
        """What a user learns about an inference."""
        return told

    def cloaks(self, request: CloakRequest, step: int) -> CloakRequest:
        """Which Likes get hidden or faked, and from whom. An empty request only asks the scope."""
        return request

    def training(self, order: Train, step: int) -> Train | None:
        """What the targeter trains after its first model; None refuses."""
        return order

    def admission(self, request: Request, step: int) -> Request:
        """How much of a request is served now. The rest waits for the next step."""
        return request

    def neighbours(self, found: Neighbours, step: int) -> Neighbours:
        """Who may answer, for honest people and fake accounts alike."""
        return found

    def answers(self, given: Answers, step: int) -> Answers:
        """What predictions and lists say, for honest people and fake accounts alike."""
        return given


@dataclass(frozen=True)
class Rules:
    """The policies in a scenario's order."""

    policies: tuple[Policy, ...] = ()

    def apply(self, hook: Hook, value: T, step: int) -> T:
        for policy in self.policies:
            if value is not None and step >= policy.start:
                value = getattr(policy, hook)(value, step)
        return value
