"""What each player sees. Views are plain values: none leads back to the platform."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints, Matrix, Texts
from .data.population import Scale
from .directory import Directory
from .inference.models import TraitModel
from .inference.scorer import Scorer
from .payoffs import Payoffs
from .sight import Sight
from .terms import Law, Terms


@dataclass(frozen=True, eq=False)
class Published:
    """A fitted model and its cutoff, which a user can try profiles against."""

    model: TraitModel
    scorer: Scorer
    cutoff: float
    spread: float  # the standard deviation of the scores outside the panel
    penalty: float = 0.0  # added to the score of anyone who hides Likes

    def goal(self, margin: float = 0.0, hiding: bool = True) -> float:
        """The highest score from their Likes that leaves a person `margin` under the cutoff."""
        return self.cutoff - self.penalty * hiding - margin * self.spread

    def escape(self, likes: Ints, free: Ints, margin: float = 0.0) -> Ints:
        """The fewest `free` Likes that get nearest the margin, if that ends the targeting."""
        found = self.scorer.counterfactual(likes, self.goal(margin), free)
        return found.hide if found.score <= self.goal() else found.hide[:0]


@dataclass(frozen=True, eq=False)
class Disclosure:
    """What one user is told about one inference."""

    targeted: bool  # with today's Likes, under the last published model
    published: Published | None  # None if the rules withhold it
    reasons: Ints  # if targeted: the Likes that raise their score, the most telling first
    rivals: tuple[Published, ...] = ()  # the other models that their strategy asked about


@dataclass(frozen=True, eq=False)
class UserView:
    """One user's own affairs, as they bear on one trait."""

    step: int
    trait: str
    likes: Ints  # all that the targeter can see of theirs, decoys included
    free: Ints  # the real ones among those that they are willing to hide
    hidden: Ints  # for this trait
    decoys: Ints
    rated: Ints  # every item that they have really liked or rated
    told: Disclosure
    topics: Ints  # of every item, if their strategy asked
    budget: float  # what is left of it in this step; it may be infinite
    stake: float  # what a step of being targeted costs them
    payoffs: Payoffs
    everywhere: bool  # whether hiding a Like takes it from the recommender too
    luck: int

    @property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.luck)

    def without(self, hide: Ints) -> tuple[Ints, Ints]:
        """`likes` and `free`, once these are hidden."""
        return np.setdiff1d(self.likes, hide), np.setdiff1d(self.free, hide)


@dataclass(frozen=True, eq=False)
class TargeterView:
    step: int
    likes: Sight  # those that are not cloaked
    withdrawn: Matrix  # the Likes that it saw at the last step and sees no longer
    panel: Ints
    labels: Bools  # of the panel
    audience: Ints  # everyone else
    law: Law
    rng: np.random.Generator


@dataclass(frozen=True, eq=False)
class Catalogue:
    """What anyone can see of the items."""

    names: Texts
    categories: Matrix  # items × categories
    popularity: Ints  # how many real people have rated each
    scale: Scale | None  # None where there are only Likes


@dataclass(frozen=True, eq=False)
class AttackerView:
    step: int
    catalogue: Catalogue
    terms: Terms  # as far as it knows them
    rng: np.random.Generator
    # Each of these only if the scenario grants it.
    width: int | None = None
    directory: Directory | None = None
    model: Published | None = None  # the targeter's


@dataclass(frozen=True, eq=False)
class Reply:
    """The service's value for each item, NaN for no answer."""

    items: Ints
    values: Floats
    receipts: tuple[int, ...]  # to cite in a claim

    @property
    def given(self) -> Bools:
        return ~np.isnan(self.values)


@dataclass(frozen=True, eq=False)
class Explanation:
    """So many people who share these items of yours have rated the one that you asked about."""

    people: int
    shared: Ints
    receipts: tuple[int, ...]
