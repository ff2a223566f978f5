"""What `ties` and `reproduce weak-ties` find."""

from typing import Any, Literal

from ...simulator.results import Document, Record
from ...simulator.ties.records import Level
from ..claims import Claim
from ..estimates import Estimate


class Profile(Record):
    """A social graph as the hammock widens."""

    name: str
    people: int
    items: int
    sample: int | None  # how many people the figures are estimated from; None if they are exact
    levels: list[Level]
    shape: Literal["clam shells", "islands", "no ties"]
    splits_at: int | None  # the narrowest of these widths with two islands or more
    riskiest: int | None  # among the widths at which most people have a tie


class Position(Record):
    """Where one person stands in the social graph."""

    person: str
    items: int
    neighbours: int
    carried: float  # the share of shortest paths between other people that run through them
    loss: float  # the share of the others' efficiency that would go if they left
    between: list[str]  # the two communities that they bridge with the fewest others, or none
    bridgers: int | None  # of those two, themselves included
    weak_tie: bool


class Ties(Level, Document):
    """The figures at one width, and what surrounds them."""

    kind: str = "ties"
    profile: Profile
    communities: int
    inferred: bool  # whether the communities are clusters, for want of categories
    weak_ties: int
    bridging: list[Position]
    masked: bool
    scenario: dict[str, Any]


class Accuracy(Record):
    """Leave-one-out predictions of one kind."""

    by: Literal["width", "length"]
    low: int
    high: int | None
    ratings: int  # how many of all the ratings are of this kind, perhaps from a sample
    tried: int
    error: Estimate | None
    baseline: float | None  # the error of the person's own mean on the same ratings
    people: float | None = None  # the shares in reach of the largest component at `low`
    items: float | None = None


class Needed(Record):
    """How many ratings a newcomer must give for a benefit, over the repetitions."""

    film: str
    raters: int
    benefit: int
    median: float | None  # None if most repetitions never got there
    fewest: int | None
    most: int | None


class Rewired(Record):
    """A Watts–Strogatz graph. Length and clustering are scaled by those at p = 0."""

    p: float
    length: float
    clustering: float
    risk: float | None  # −dl/dp, up to the next p
    risk_by_decade: float | None  # −dl/d log₁₀ p


class Reproduction(Document):
    kind: str = "reproduce-weak-ties"
    missing: str | None  # why the parts that need real data were left out
    real: Profile | None
    connected_up_to: int | None
    accuracy: list[Accuracy]
    needed: list[Needed]
    rewired: list[Rewired]
    islands: Profile
    scorecard: list[Claim]
