"""What `explain` finds out about one person."""

from typing import Any

from ...simulator.inference.search import Outcome
from ...simulator.results import Document, Record
from ..weak_ties.records import Position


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


class Inference(Record):
    """What the targeter makes of the person."""

    trait: str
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


class Exposure(Position):
    """What the hammock graph gives the person, and what it risks for them."""

    width: int
    sample: int | None  # how many people `carried` and `loss` are estimated from
    sole_items: int  # that nobody else has
    reach: float  # the share of their unrated items that a neighbour has
    benefit: float  # over those items, the mean width of the widest hammock to a rater


class ItemEffect(Record):
    item: str
    already: bool  # whether they have rated it
    raters: int  # other than them
    without: Exposure
    with_it: Exposure


class Explanation(Document):
    kind: str = "explain"
    person: str
    typical: bool  # picked by us, and not asked for
    masked: bool  # whether items go by made-up numbers
    step: int
    inference: Inference | None  # None without a targeter
    ties: Exposure
    item: ItemEffect | None
    scenario: dict[str, Any]
