"""The groups of people that measures are split by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools, Ints
from ..data import cells
from ..data.population import UNKNOWN, Population
from ..data.traits import plain_name
from ..errors import SettingError, suggest
from ..results import TRUTH

SMALLEST = 10  # a smaller group's figures would speak of individuals
MOST = 25
_REST, _BLANK = "(the rest)", "(blank)"


@dataclass(frozen=True, eq=False)
class Group:
    by: str
    name: str
    members: Bools  # among the audience


def groups(
    population: Population, trait: str, audience: Ints, columns: Sequence[str]
) -> Iterator[Group]:
    """True and false positives, then the values of each column."""
    truth = population.traits[trait][audience]
    for name, value in (("true positives", 1), ("false positives", 0), ("unknown", UNKNOWN)):
        if (truth == value).any():
            yield Group(TRUTH, name, truth == value)
    for column in dict.fromkeys(columns):
        labels = _pooled(_labels(values_of(population, column).iloc[audience]))
        for name in labels.cat.categories:
            yield Group(column, name, (labels == name).to_numpy())


def values_of(population: Population, column: str) -> Any:
    """A column of the people table or, failing that, a trait."""
    answers = np.array(["no", "yes", ""])
    known = {name: answers[values] for name, values in population.traits.items()}
    known |= population.details
    plain = {plain_name(name): values for name, values in known.items()}
    if plain_name(column) not in plain:
        problem = f"the people have no column or trait '{column}'. {suggest(column, known)}"
        raise SettingError("auditor.split_by", problem)
    return pd.Series(plain[plain_name(column)]).astype(str)


def _labels(values: Any) -> Any:
    """Spellings that differ only in case are one, and many numbers become four bands."""
    blank = cells.is_blank(values)
    numbers = cells.as_numbers(values[~blank])
    if numbers.notna().all() and numbers.nunique() > MOST:
        edges = np.unique(np.quantile(numbers, [0.25, 0.5, 0.75], method="lower")).tolist()
        names = [f"up to {edges[0]:g}"]
        names += [f"over {low:g} to {high:g}" for low, high in pairwise(edges)]
        names += [f"over {edges[-1]:g}"]
        labels: Any = pd.cut(numbers, [-np.inf, *edges, np.inf], labels=names)
    else:
        labels = values[~blank].groupby(values[~blank].str.casefold()).transform("min")
        names = sorted(set(labels))
        if numbers.notna().all():
            names.sort(key=lambda name: float(numbers[labels == name].iloc[0]))
    labels = labels.astype(object).reindex(values.index).fillna(_BLANK)
    return labels.astype(pd.CategoricalDtype(list(dict.fromkeys([*names, _BLANK, _REST]))))


def _pooled(labels: Any) -> Any:
    """Small groups join, and take the next smallest with them until they are enough."""
    sizes = labels.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    kept = sizes[sizes >= SMALLEST][:MOST]
    if 0 < len(labels) - kept.sum() < SMALLEST:
        kept = kept[:-1]
    return labels.where(labels.isin(kept.index), _REST).cat.remove_unused_categories()
