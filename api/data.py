"""Data from Python: files, data frames and sparse matrices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..reports.setting import data_lines, trait_line
from ..scenarios import shorthand
from ..scenarios.document import Entry, of_values
from ..scenarios.loading import validated
from ..scenarios.merging import applied, given
from ..scenarios.running import summarise
from ..simulator.arrays import Matrix
from ..simulator.config import Held
from ..simulator.data import loading
from ..simulator.data.datasets import DATASETS
from ..simulator.data.population import UNKNOWN, Population
from ..simulator.data.settings import Data, Interactions
from ..simulator.errors import InputError

PLACE = "the arguments"
Traits = str | Sequence[str] | Mapping[str, Any]
_ID = "id in the matrix"


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """What was read. Give it to `audit`, or as `data` to `run` and `compare`."""

    population: Population
    settings: Data
    written: dict[str, Any]  # as a scenario's `data` block

    @property
    def interactions(self) -> pd.DataFrame:
        all_ = self.population
        ids = {"person": all_.person_ids[all_.person], "item": all_.item_ids[all_.item]}
        more = {"rating": all_.rating, "time": all_.time}
        return pd.DataFrame(ids | {name: one for name, one in more.items() if one is not None})

    @property
    def traits(self) -> pd.DataFrame:
        """For each person: true, false, or NA where it is unknown."""
        population = self.population
        table = pd.DataFrame(
            dict(population.traits), pd.Index(population.person_ids, name="person")
        )
        return (table == 1).astype("boolean").mask(table == UNKNOWN)

    @property
    def items(self) -> pd.DataFrame:
        ids = pd.Index(self.population.item_ids, name="item")
        return pd.DataFrame({"name": self.population.item_names}, ids)

    @property
    def likes(self) -> Matrix:
        """People × items, in the order of `traits` and `items`."""
        return self.population.matrix(self.population.is_like)

    def __repr__(self) -> str:
        summary = summarise(self.settings, self.population)
        lines = [*data_lines(summary), *(trait_line(summary, name) for name in summary.traits)]
        return "\n".join(text for _, text in lines)


def load(
    interactions: Any, people: Any = None, items: Any = None, traits: Traits = (), **settings: Any
) -> Dataset:
    """From files, data frames, a sparse people × items matrix, or a dataset's name.

    `traits` are written as for `--trait`, or as in a scenario. `settings` are other keys of a
    scenario's `data` and `data.interactions`, or a matrix's `person_ids` and `item_ids`.
    """
    source = validated(described(interactions, people, items, traits, settings))
    with source.located():
        population = loading.load(source.scenario.data)
    return Dataset(population, source.scenario.data, source.document.plain()["data"])


def described(
    interactions: Any, people: Any, items: Any, traits: Traits, settings: dict[str, Any]
) -> Entry:
    if sparse.issparse(interactions):
        ids = [settings.pop(name, None) for name in ("person_ids", "item_ids")]
        interactions, people, items = _of_matrix(interactions, people, items, *ids)
    own = {key: settings.pop(key) for key in list(settings) if key in Interactions.model_fields}
    if isinstance(interactions, str) and interactions in DATASETS:
        data = {"dataset": interactions, **own}
    else:
        data = {"interactions": interactions}
    data |= {"people": people, "items": items} | settings
    document = of_values({"data": tabled({k: v for k, v in data.items() if v is not None})}, PLACE)
    if isinstance(traits, Mapping):
        changes = [given("data.traits", traits, PLACE)]
    else:
        changes = list(shorthand.traits([traits] if isinstance(traits, str) else traits))
    if "dataset" not in data:
        changes += [given(f"data.interactions.{key}", value, PLACE) for key, value in own.items()]
    return applied(document, changes)


def tabled(value: Any, name: str = "") -> Any:
    """A `data` block, with each data frame in the place of a file."""
    if isinstance(value, pd.DataFrame):
        return {"file": Held(value, f"the {name} frame", travels=False)}
    if isinstance(value, Mapping):
        if isinstance(value.get("file"), pd.DataFrame):
            return {**value, **tabled(value["file"], name)}
        return {key: tabled(one, key) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return [tabled(one, f"{name} {place}") for place, one in enumerate(value, start=1)]
    return Path(value).as_posix() if isinstance(value, Path) else value


def _of_matrix(matrix: Any, people: Any, items: Any, *ids: Any) -> tuple[Any, Any, Any]:
    """Frames of people and items go with its rows and columns by their order."""
    sides, names = [], []
    for part, frame, size, own in zip(
        ("person", "item"), (people, items), matrix.shape, ids, strict=True
    ):
        axis = "rows" if part == "person" else "columns"
        frame = pd.DataFrame(index=range(size)) if frame is None else frame
        names.append(np.arange(size) if own is None else np.asarray(own))
        if not isinstance(frame, pd.DataFrame) or {len(frame), len(set(names[-1]))} != {size}:
            raise InputError(
                f"the matrix has {size:,} {axis}. Give a data frame with a row for each, in "
                f"that order, and as many distinct `{part}_ids`, or leave them out."
            )
        wanted = pd.Index(names[-1]).astype(str)
        for name, column in [("its index", frame.index), *frame.items()]:
            found = pd.Index(column).astype(str)
            if set(found) == set(wanted) and not found.equals(wanted):
                raise InputError(
                    f"a frame goes with the matrix's {axis} by its order, but {name} has their ids "
                    "in another order. Put its rows in the matrix's order, or drop that."
                )
        table = frame.reset_index(drop=True).assign(**{_ID: names[-1], "place": range(size)})
        sides.append({"file": table, "columns": {part: _ID}})
    entries = matrix.tocsr().tocoo()
    kept = entries.data != 0
    rows = {"person": names[0][entries.row[kept]], "item": names[1][entries.col[kept]]}
    return pd.DataFrame(rows | {"value": entries.data[kept]}), sides[0], sides[1]
