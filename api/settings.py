"""Keyword arguments, as changes to a scenario."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..scenarios import shorthand
from ..scenarios.document import Entry
from ..scenarios.loading import Source, validated
from ..scenarios.merging import Assignment, applied, given
from ..simulator.config import Held
from ..simulator.data.population import Population
from ..simulator.registry import Component
from ..studies.runs.versions import identity
from .data import PLACE, Dataset, tabled


def changed(document: Entry, settings: Mapping[str, Any]) -> Source:
    """Each merges as `--set` does, but for a `Dataset`, which takes the place of all of `data`."""
    changes = []
    for key, value in settings.items():
        if key == "limits" and isinstance(value, str | list | tuple):
            changes += shorthand.limits([value] if isinstance(value, str) else value)
            continue
        if isinstance(value, Dataset):
            document = document.holding({k: v for k, v in document.value.items() if k != "data"})
        changes.append(change(key, value))
    return validated(applied(document, changes))


def change(key: str, value: Any) -> Assignment:
    return given(key, _written(key, value), PLACE)


def loaded(source: Source, data: Any) -> Population | None:
    """The population of a `Dataset`, unless some setting has changed what it would be."""
    if not isinstance(data, Dataset):
        return None
    return data.population if identity(data.settings) == identity(source.scenario.data) else None


def _written(key: str, value: Any) -> Any:
    name = key.rpartition(".")[2]
    if isinstance(value, Dataset):
        return value.written
    if key.partition(".")[0] == "data":
        return tabled(value, name)
    if isinstance(value, np.ndarray | pd.Index | pd.Series):
        return value.tolist()
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return {str(inner): _written(str(inner), one) for inner, one in value.items()}
    if isinstance(value, Component) or not hasattr(value, "fit"):
        return value
    held = Held(value, type(value).__name__)
    if name != "recommender":
        return {"kind": "fitted", "file": held} if name == "model" else held
    for base in type(value).__mro__:
        if (library := base.__module__.partition(".")[0]) in ("surprise", "implicit"):
            return {"kind": library, "algorithm": held}
    return {"kind": "own", "given": held}
