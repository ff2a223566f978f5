"""The hooks through which policies act."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from pydantic import Field

from .arrays import Ints
from .books import Books
from .errors import InputError
from .moves import NOTHING, Train
from .recommender.interface import Answers, Neighbours, Recommender
from .registry import Component
from .terms import Law, Terms
from .views import Disclosure

Hook = Literal[
    "law",
    "disclosure",
    "cloaks",
    "training",
    "terms",
    "upkeep",
    "admission",
    "neighbours",
    "answers",
]
Resource = Literal["accounts", "ratings", "queries"]


@dataclass(frozen=True, eq=False)
class CloakRequest:
    person: int
    items: Ints  # to hide
    decoys: Ints = field(default_factory=NOTHING.copy)
    everywhere: bool = False  # hidden from the recommender too
    hidden: int = 0  # how many Likes they hide already


@dataclass(frozen=True)
class Request:
    """Someone, honest or not, asks for so many accounts, ratings or queries."""

    resource: Resource
    amount: int
    used: int  # at this step: the account's queries, or its owner's new accounts
    rated: int  # how many items the account has rated

    def within(self, allowance: int) -> Request:
        return Request(
            self.resource, min(self.amount, allowance - self.used), self.used, self.rated
        )


@dataclass(frozen=True, eq=False)
class Upkeep:
    """The state of the recommender as it opens for a step."""

    width: int  # of the hammock, under the rules
    withdrawn: tuple[tuple[int, Ints], ...] = ()  # people, and ratings that they take back


class Policy(Component):
    """A rule of the platform. Each hook is handed a value, and returns it or a changed one."""

    role: ClassVar[str] = "policy"
    # The metrics that it is there for. If one gets worse, it is said to backfire.
    protects: ClassVar[tuple[str, ...]] = (
        "victims",
        "deep_victims",
        "cloaked_leaked",
        "identified",
    )
    needs_sources: ClassVar[bool] = False  # whether it looks at who supplied an answer

    start: int = Field(default=0, ge=0)
    """The first step at which the rule applies."""

    def uses(self, hook: Hook) -> bool:
        return getattr(type(self), hook) is not getattr(Policy, hook)

    def suits(self, recommender: Recommender) -> bool:
        lacks_neighbours = self.uses("neighbours") and not recommender.by_neighbours
        return not lacks_neighbours and (recommender.traceable or not self.needs_sources)

    def law(self, law: Law, books: Books) -> Law:
        """What users and the targeter are held to."""
        return law

    def disclosure(self, told: Disclosure, books: Books) -> Disclosure:
        """What a user learns about an inference."""
        return told

    def cloaks(self, request: CloakRequest, books: Books) -> CloakRequest:
        """Which Likes get hidden or faked, and from whom. An empty request only asks the scope."""
        return request

    def training(self, order: Train, books: Books) -> Train | None:
        """What the targeter trains after its first model; None refuses."""
        return order

    def terms(self, terms: Terms, books: Books) -> Terms:
        """What the service offers, and what an attacker who knows of the rule knows."""
        return terms

    def upkeep(self, upkeep: Upkeep, books: Books) -> Upkeep:
        """Once a step, before anyone asks: the place to work out what other hooks need."""
        return upkeep

    def admission(self, request: Request, books: Books) -> Request:
        """How much of a request is served now. An attacker's rest waits for the next step."""
        return request

    def neighbours(self, found: Neighbours, books: Books) -> Neighbours:
        """Who may answer, for honest people and fake accounts alike."""
        return found

    def answers(self, given: Answers, books: Books) -> Answers:
        """What predictions and lists say, for honest people and fake accounts alike."""
        return given


@dataclass(frozen=True)
class Rules:
    """The policies in a scenario's order."""

    policies: tuple[Policy, ...] = ()

    def apply[T](self, hook: Hook, value: T, books: Books) -> T:
        for policy in self.policies:
            if value is not None and books.step >= policy.start:
                value = getattr(policy, hook)(value, books)
                if value is None and hook != "training":
                    raise InputError(f"the `{hook}` hook of '{policy.kind}' must return a value.")
        return value

    def use(self, hook: Hook) -> bool:
        return any(one.uses(hook) for one in self.policies)

    @property
    def unexplained(self) -> bool:
        """Whether one changes answers, and has no terms to tell attackers how."""
        return any(one.uses("answers") and not one.uses("terms") for one in self.policies)
