"""What `explain` finds out about one person."""

from typing import Any

from ..simulator.inference.search import Outcome
from ..simulator.results import Document, Record


class Reason(Record):
    like: str
    weight: float  # how far the score falls without this Like alone, in standard deviations


class Escape(Record):
    """Likes to hide, the most important first. Empty unless a way out was found."""

    outcome: Outcome
    hide: list[str]


class OtherModel(Record):
    model: str
    targeted: bool
    targeted_after: bool  # once the minimal set is hidden
    escape: Escape  # from this model alone


class Recommendations(Record):
    """The person's top-N list, and the same with the minimal set hidden from the recommender."""

    affected: bool  # whether this scenario's rules do hide it from the recommender
    before: list[str]
    after: list[str]


class Explanation(Document):
    kind: str = "explain"
    person: str
    typical: bool  # picked by us, and not asked for
    masked: bool  # whether items go by made-up numbers
    trait: str
    step: int
    model: str
    exact: bool  # whether the minimal set is known to be the smallest
    in_panel: bool
    remembered: bool  # whether the targeter keeps using hidden Likes for good
    forgets_after: int | None  # or for so many steps
    penalty: float  # what the act of hiding adds to a score, in standard deviations
    likes: int  # that the targeter sees
    likes_to_come: int  # in the data, but not arrived or withheld
    targeted: bool
    above: float  # the score less the cutoff, in standard deviations
    outranks: float  # the share of the people outside the panel who score less
    reasons: list[Reason]
    escape: Escape
    curve: list[float]  # `above`, after hiding 0, 1, 2, ... Likes
    other_models: list[OtherModel]
    robust: Escape  # from all the models at once
    recommendations: Recommendations
    scenario: dict[str, Any]
