"""What each player sees. Views are plain values: none leads back to the platform."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints, Matrix, Texts
from .data.population import Scale


@dataclass(frozen=True, eq=False)
class Disclosure:
    """What one user is told about one inference, under the last published model."""

    targeted: bool
    weights: Floats | None  # of each of their uncloaked Likes; None if the rules withhold them
    cutoff: float
    spread: float  # the standard deviation of the model's scores


@dataclass(frozen=True, eq=False)
class UserView:
    step: int
    likes: Ints  # their own uncloaked Likes
    disclosures: Mapping[str, Disclosure]  # by trait


@dataclass(frozen=True, eq=False)
class TargeterView:
    step: int
    likes: Matrix  # people × items: uncloaked Likes
    withdrawn: Matrix  # the Likes that it saw at the last step and sees no longer
    panel: Ints
    labels: Bools  # of the panel
    audience: Ints  # everyone else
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
    rng: np.random.Generator
    width: int | None = None  # the hammock width, if the scenario grants it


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
