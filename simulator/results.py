"""What a run leaves behind. Unless asked to, it names no real person or their items."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

FORMAT = 1
Value = int | float | str | None
Row = dict[str, Value]
TRUTH = "truth"  # what the split into true and false positives is by


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class TraitCounts(Record):
    known: int
    positive: int
    blank: int


class DataSummary(Record):
    source: str
    synthetic: bool
    people: int
    items: int
    interactions: int
    scale: tuple[float, float] | None
    traits: dict[str, TraitCounts]
    notes: list[str]
    fingerprint: str


class Cast(Record):
    """Who took part."""

    trait: str | None  # None without a targeter
    panel: int
    audience: int
    quota: int  # how many of the audience make up the top share
    users: int  # people in a group that may cloak
    attackers: int
    stand_in: bool  # whether the recommender is one of ours
    sample: int  # people whose recommendations were measured


class Event(Record):
    step: int
    kind: Literal["trained", "retrained", "switched", "cloaked", "victim", "tie"]
    text: str


VictimKind = Literal["tie", "sole", "heavy", "other"]


class Discovery(Record):
    """A claim that made a victim, singled out a weak tie, or said that it had."""

    step: int
    attacker: str
    person: str | None  # None if the claim singles nobody out
    bait: int  # items in the first probe
    surprised: bool  # whether an answer about an obscure item set it off
    surprise: str | None  # this and `minimal_items` are None where they are kept private
    minimal: int
    minimal_items: list[str] | None
    confidence: float | None  # the attacker's, that it is one person
    claimed: int
    read: int  # of those, and of the person's `items`
    items: int
    cloaked: int  # of those read
    victim: VictimKind | None
    weak_tie: bool
    tie_claimed: list[str]  # two categories, or none
    named: bool | None  # whether the name that it gave is right
    cost: dict[str, int]  # since its last claim
    queries: int  # by all attackers so far
    victims: int  # so far


class Step(Record):
    """Everything that the auditor wrote at one step."""

    row: Row
    intervals: dict[str, tuple[float, float]]
    blanks: dict[str, str]
    events: list[Event]


class Lasting(Record):
    """The share of cloaks that outlast so many turns of the targeter, with its 95% interval."""

    steps: int
    watched: int  # cloaks that were still being followed at that turn
    share: float
    low: float
    high: float


class Series(Record):
    """The measures of some people, step by step."""

    steps: list[Row]
    intervals: list[dict[str, tuple[float, float]]]  # 95%, for the rates in each row
    blanks: list[dict[str, str]]  # why each blank in each row is one
    survival: list[Lasting]

    @classmethod
    def of(cls, steps: Sequence[Step], survival: list[Lasting], **details: Any) -> Self:
        return cls(
            steps=[step.row for step in steps],
            intervals=[step.intervals for step in steps],
            blanks=[step.blanks for step in steps],
            survival=survival,
            **details,
        )


class Part(Series):
    """The targeting measures of one group of people, or of one more trait."""

    by: str
    name: str
    people: int


class Attack(Series):
    """The attack measures of one side: naive, adaptive or guessing."""

    name: str


class Check(Record):
    """How a limit fared. Only "kept" passes."""

    metric: str
    side: Literal["at most", "at least"]
    bound: float
    worst: float | None  # over the steps and runs; for a rate, the bad end of its interval
    breaches: int  # runs
    outcome: Literal["kept", "breached", "blank", "no canary"]


class Document(Record):
    """What every kind of saved result has."""

    format: int = FORMAT
    kind: str
    name: str
    seed: int
    data: DataSummary
    versions: dict[str, str]

    @property
    def complete(self) -> bool:
        """Whether no run failed."""
        return True

    @property
    def passed(self) -> bool:
        """Whether its limits, if it has any, are met."""
        return all(check.outcome == "kept" for check in getattr(self, "limits", ()))

    @property
    def succeeded(self) -> bool:
        """Whether no run failed and its limits are met."""
        return self.complete and self.passed


class Result(Series, Document):
    kind: str = "run"
    planned_steps: int
    partial: bool
    cast: Cast
    groups: list[Part]
    other_traits: list[Part]
    events: list[Event]
    attacks: list[Attack]  # none unless there are rules to adapt to
    discoveries: list[Discovery]  # of whichever read more people
    limits: list[Check] = []
    scenario: dict[str, Any]  # fully resolved
