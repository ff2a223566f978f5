"""The `data` block of a scenario."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, field_validator, model_validator

from ..config import ONE_OR_MORE, Config, Held, Names, complaint
from ..errors import suggest
from .datasets import DATASETS
from .islands import Islands
from .synthetic import Synthetic
from .traits import Cell, Trait

SOURCES = ("interactions", "dataset", "synthetic", "islands")
TABLES = ("interactions", "people", "items", "follows")


def _as_list(given: Any) -> Any:
    return given if isinstance(given, list | tuple) else [given]


class Table(Config):
    """A file of any format that cloaksim reads. A bare path is short for `{file: path}`."""

    file: Path
    """Where the file is, relative to the scenario that names it."""
    columns: dict[str, str | None] = Field(default_factory=dict)
    """Which column plays which part, where the usual names don't tell; null for none."""
    encoding: str = "utf-8-sig"
    """The file's text encoding, such as `cp1252` or `utf-16`."""
    sheet: str | None = None
    """Which sheet of a workbook, if more than one has rows."""

    _held: Held | None = None

    @property
    def frame(self) -> Any:
        """The data frame that stands in for the file, when one is given from Python."""
        return self._held and self._held.value

    @model_validator(mode="wrap")
    @classmethod
    def _long_form(cls, given: Any, check: Callable[[Any], Self]) -> Self:
        given = {"file": given} if isinstance(given, str | Path | Held) else given
        if not (isinstance(given, dict) and isinstance(held := given.get("file"), Held)):
            return check(given)
        table = check(given | {"file": held.name})
        table._held = held
        return table


class Interactions(Table):
    """One row for each Like or rating; or one for each person, with a column for each item."""

    values: Literal["ratings", "counts", "choices", "presence"] | None = None
    """What the values mean. Without it, what their column's name says."""
    missing: Annotated[tuple[Cell, ...], BeforeValidator(_as_list)] = ()
    """Values that stand for no interaction, such as 0 or 99."""
    date_format: str | None = None
    """How times are written, such as `%d/%m/%Y`, where the file leaves it open."""
    wide: bool | None = None
    """Whether there is a column for each item. Without it, if there are many and none is `item`."""
    not_items: Names = ()
    """Columns of a wide table that are about people. Those of traits always are."""


class Follows(Table):
    """One row for each follower and a person whom they follow."""

    mutual: bool = False
    """Each row goes both ways, as a friendship does."""


def _as_given(given: Any) -> Any:
    return given


def _or_path(table: type[Table]) -> BeforeValidator:
    """Tells editors that a bare path will do."""
    return BeforeValidator(_as_given, json_schema_input_type=table | str)


_TableOrPath = Annotated[Table, _or_path(Table)]
_InteractionsOrPath = Annotated[Interactions, _or_path(Interactions)]
_SEVERAL = TypeAdapter(tuple[Interactions, ...])


def _one_or_several(given: Any) -> Any:
    """Checked here, since a union would report its error once for each of its members."""
    if isinstance(given, list | tuple):
        tables = _SEVERAL.validate_python(given)
        if len({(table.file, table.sheet) for table in tables}) != max(len(tables), 1):
            raise complaint("should list one file or more, each once.")
        return tables
    return None if given is None else Interactions.model_validate(given)


class Data(Config):
    """Where the population comes from: `interactions`, `dataset`, `synthetic` or `islands`."""

    interactions: Annotated[
        _InteractionsOrPath | tuple[_InteractionsOrPath, ...] | None,
        BeforeValidator(_one_or_several),
    ] = None
    """A file with one row for each Like or rating, or a list of such files to merge."""
    shared_ids: Annotated[tuple[Literal["people", "items"], ...], ONE_OR_MORE] = ("people", "items")
    """Which ids mean the same in all of several files. The others become `FILE:ID`."""
    dataset: str | None = None
    """A named dataset; `cloaksim list` shows them."""
    synthetic: Synthetic | None = None
    """An invented population; `{}` takes the defaults."""
    islands: Islands | None = None
    """The invented communities of the weak-ties paper; `{}` takes its sizes."""
    people: _TableOrPath | None = None
    """A file with one row for each person, for their traits. Goes with `interactions`."""
    items: _TableOrPath | None = None
    """A file with each item's name and categories. Goes with `interactions`."""
    follows: Annotated[Follows, _or_path(Follows)] | None = None
    """A file of who follows whom, along which cloaking can spread. Goes with `interactions`."""
    traits: dict[str, Trait] = Field(default_factory=dict)
    """Private traits by name. Named and synthetic data have their own if none is given."""
    like_at: float | None = None
    """The lowest rating, or count, that counts as a Like. Without it every interaction does."""
    history: float = Field(default=0.7, gt=0, le=1)
    """The share of each person's interactions that is present at step 0."""
    min_likes: int = Field(default=0, ge=0)
    """Drop people with fewer Likes."""
    min_item_likes: int = Field(default=0, ge=0)
    """Drop items with fewer Likes. Both filters repeat until both hold."""

    @property
    def invented(self) -> Synthetic | Islands | None:
        return self.synthetic or self.islands

    @property
    def files(self) -> tuple[Interactions, ...]:
        """Of interactions."""
        given = self.interactions
        return (given,) if isinstance(given, Interactions) else given or ()

    @field_validator("dataset")
    @classmethod
    def _known_dataset(cls, name: str | None) -> str | None:
        if name is not None and name not in DATASETS:
            raise complaint(f"no dataset is called '{name}'. {suggest(name, DATASETS)}")
        return name

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if sum(getattr(self, source) is not None for source in SOURCES) != 1:
            raise complaint(
                "needs exactly one of `interactions: FILE`, `dataset: NAME`, `synthetic: {}` and "
                "`islands: {}`."
            )
        for key in TABLES[1:]:
            if getattr(self, key) and not self.interactions:
                raise complaint("goes with `interactions` only. Remove it.", key)
        return self
