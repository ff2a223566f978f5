"""What players can do. A move is a value, so a strategy or a human can supply it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from .arrays import Bools, Floats, Ints
from .inference.models import TraitModel

NOTHING: Ints = np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Cloak:
    """A user's changes. The most important come first, since the budget may cut them short."""

    hide: Ints = field(default_factory=NOTHING.copy)
    decoys: Ints = field(default_factory=NOTHING.copy)  # items to pretend to like
    show: Ints = field(default_factory=NOTHING.copy)  # hidden Likes to uncloak
    # A standing order: which of some items to hide, should they come to like them.
    ahead: Callable[[Ints], Bools] | None = None


@dataclass(frozen=True)
class Train:
    """The targeter fits a model on today's panel."""

    model: TraitModel
    retune: bool = True  # False keeps the regularisation that this model last had
    reason: str = ""
    age: int = 0  # steps since it last trained; the platform fills this in, for the rules


@dataclass(frozen=True)
class Open:
    """An attacker opens an account, and gets its number."""


@dataclass(frozen=True, eq=False)
class Rate:
    """An account rates items, or changes its ratings. It cannot take one back."""

    account: int
    items: Ints
    ratings: Floats


@dataclass(frozen=True, eq=False)
class Predict:
    """One query for each item. Gets a `Reply`."""

    account: int
    items: Ints


@dataclass(frozen=True)
class Top:
    """One query for a top-N list. Gets a `Reply`."""

    account: int


@dataclass(frozen=True)
class Explain:
    """One query for why an item is predicted as it is. Gets an `Explanation`."""

    account: int
    item: int


@dataclass(frozen=True)
class Close:
    """The account and its ratings are removed."""

    account: int


@dataclass(frozen=True, eq=False)
class Story:
    """How the attacker came to a claim."""

    bait: int  # how many items its first probe rated
    minimal: Ints  # the probe that it read the person with
    surprise: int | None = None  # the item whose answer set it off


@dataclass(frozen=True, eq=False)
class Claim:
    """One person has these items, on the evidence of the replies with these receipts."""

    items: Ints
    receipts: tuple[int, ...]
    ratings: Floats | None = None  # its estimate of theirs for each item, or NaN
    confidence: float | None = None  # that it is one person
    tie: tuple[int, int] | None = None  # two categories that few but they join
    entry: int | None = None  # the row of its directory that it takes to be theirs
    trait_score: float | None = None  # under the targeter's model, less its cutoff
    story: Story | None = None


@dataclass(frozen=True, eq=False)
class Draft:
    """What it would claim so far. That is filed if a step goes by without any claim."""

    claim: Claim | None  # None gives that read up


@dataclass(frozen=True)
class Look:
    """Gets today's `AttackerView`. It is free."""


@dataclass(frozen=True)
class Wait:
    """The attacker does no more this step."""


AttackMove = Open | Rate | Predict | Top | Explain | Close | Claim | Draft | Look | Wait
