"""What a run leaves behind. It names no person, and lists no person's items."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

FORMAT = 1
Value = int | float | str | None
Row = dict[str, Value]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class TraitCounts(_Record):
    known: int
    positive: int
    blank: int


class DataSummary(_Record):
    source: str
    synthetic: bool
    people: int
    items: int
    interactions: int
    scale: tuple[float, float] | None
    traits: dict[str, TraitCounts]
    notes: list[str]
    fingerprint: str


class Cast(_Record):
    """Who took part."""

    trait: str | None  # None without a targeter
    panel: int
    audience: int
    users: int  # people in a group that may cloak
    attackers: int
    sample: int  # people whose recommendations were measured


class Event(_Record):
    step: int
    kind: Literal["trained", "retrained", "switched", "cloaked", "victim", "tie"]
    text: str


class Step(_Record):
    """Everything that the auditor wrote at one step."""

    row: Row
    intervals: dict[str, tuple[float, float]]
    blanks: dict[str, str]
    events: list[Event]


class Result(_Record):
    format: int = FORMAT
    name: str
    seed: int
    planned_steps: int
    partial: bool
    data: DataSummary
    cast: Cast
    steps: list[Row]
    intervals: list[dict[str, tuple[float, float]]]  # 95%, for the rates in each row
    blanks: list[dict[str, str]]  # why each blank in each row is one
    events: list[Event]
    scenario: dict[str, Any]  # fully resolved
    versions: dict[str, str]
