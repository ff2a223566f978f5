"""What `audit` finds."""

from typing import Any, Literal

from pydantic import Field

from ...simulator.results import Check, Document, Record, Result
from ..compare.records import Comparison
from ..estimates import Estimate
from ..weak_ties.records import Ties

MOST_TELLTALES = 100  # to name
Risk = Literal["can be inferred", "no risk found", "too little data", "run failed"]


class Outcome(Record):
    """How cloakers fare against one response of the targeter."""

    trait: str
    response: str
    first: Estimate | None  # the share who are protected at step 1
    last: Estimate | None
    lowest: Estimate | None  # at any step
    hidden: float | None  # this and `displaced` are at the last step
    displaced: int | None


class Inferred(Record):
    """One trait, before anyone cloaks."""

    trait: str
    risk: Risk
    model: str | None = None
    auc: Estimate | None = None
    telltales: int | None = None  # items that give it away by themselves
    telltale_items: list[str] = Field(default_factory=list)  # the surest that may be named
    precision: Estimate | None = None
    exposed: Estimate | None = None
    effort: float | None = None
    targeted: int | None = None
    uncloakable: int | None = None
    worst: str | None = None  # the response that leaves the fewest protected


class Audit(Document):
    kind: str = "audit"
    traits: list[Inferred]
    outcomes: list[Outcome]
    ties: Ties
    run: Result  # on the first seed
    victims: Estimate | None  # their mean over the replicates
    read: Estimate | None  # their share of all people, in `run`
    canary: bool | None  # whether the attackers read one; None if there was no need to look
    policies: Comparison | None
    limits: list[Check]
    failures: list[str]
    scenario: dict[str, Any]

    @property
    def complete(self) -> bool:
        return not self.failures
