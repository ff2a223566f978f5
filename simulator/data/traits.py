"""A private trait, read from a column of the people table."""

from typing import Any, Self

import numpy as np
import pandas as pd
from pydantic import StrictBool, StrictInt, model_validator

from ..arrays import Ints
from ..config import Config, complaint
from ..errors import SettingError, suggest
from . import cells
from .population import UNKNOWN

Cell = StrictBool | StrictInt | float | str


class Trait(Config):
    """Who has a trait: give `equals`, or one or both bounds. A blank cell is unknown."""

    column: str
    """The column of the people table, in any letter case."""
    equals: Cell | tuple[Cell, ...] | None = None
    """The value that holders have, in any letter case, or a list of such values."""
    at_least: float | None = None
    """The lowest number that holders have."""
    at_most: float | None = None
    """The highest number that holders have."""

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        if (self.equals is None) == (self.at_least is None and self.at_most is None):
            raise complaint(
                "needs `equals`, or `at_least` or `at_most`, but not both. To drop one that is "
                "inherited, set it to null."
            )
        return self

    def read(self, name: str, people: pd.DataFrame, source: str, typed: bool) -> Ints:
        """For each row of `people`: 1, 0 or UNKNOWN. What a user has `typed` may be a slip."""
        columns = {plain_name(column): column for column in people.columns}
        if plain_name(self.column) not in columns:
            hint = suggest(self.column, people.columns.drop("person"))
            problem = f"{source} has no column '{self.column}'. {hint}"
            raise SettingError(f"data.traits.{name}.column", problem)
        column: Any = people[columns[plain_name(self.column)]]
        if self.equals is None:
            values = cells.numbers(column, source)
            low = -np.inf if self.at_least is None else self.at_least
            high = np.inf if self.at_most is None else self.at_most
            holds, blank = (low <= values) & (values <= high), np.isnan(values)
        else:
            holds = cells.by_spelling(column, self._matches)
            blank = cells.by_spelling(column, cells.is_blank) & ~holds
            if typed and not holds.any():
                hint = suggest(str(self.equals), column[~blank].astype(str).unique())
                problem = f"nobody in {source} has '{self.equals}' as '{self.column}'. {hint}"
                raise SettingError(f"data.traits.{name}.equals", problem)
        return np.where(blank, UNKNOWN, holds).astype(np.int8)

    def others(self, people: pd.DataFrame) -> list[str]:
        """The values that count as not having the trait, the commonest first."""
        if self.equals is None:
            return []
        (name,) = (name for name in people.columns if plain_name(name) == plain_name(self.column))
        counts: Any = people[name].astype(str).str.casefold().value_counts()
        values = counts.index.to_series()
        return values[~(self._matches(values) | cells.is_blank(values))].tolist()

    def _matches(self, spellings: Any) -> Any:
        given = self.equals if isinstance(self.equals, tuple) else (self.equals,)
        return cells.among(spellings, given)


def plain_name(column: str) -> str:
    """A column's name without case, spaces or punctuation: `User ID` and `user_id` agree."""
    return "".join(filter(str.isalnum, column.casefold()))
