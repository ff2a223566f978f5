"""The three tables that every source of data is brought into."""

from dataclasses import dataclass, field

import pandas as pd

from .traits import Trait


@dataclass(frozen=True, eq=False)
class Tables:
    """Ids are text. A row's label is its line in the file, for messages."""

    interactions: pd.DataFrame  # person and item as categoricals; perhaps rating and time
    people: pd.DataFrame | None  # person, and any columns that traits are read from
    items: pd.DataFrame | None  # item; perhaps name, and categories joined by "|"
    people_source: str  # where `people` came from, for messages
    traits: dict[str, Trait] = field(default_factory=dict)  # for a scenario that names none
    follows: pd.DataFrame | None = None  # follower and followed
    mutual: bool = False  # whether each of those goes both ways
    idle: tuple[str, ...] = ()  # people who are known to have no interactions
    counted: bool = False  # whether `like_at` has been applied, to counts
    notes: tuple[str, ...] = ()
