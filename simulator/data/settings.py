"""The `data` block of a scenario."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, field_validator, model_validator

from ..config import ONE_OR_MORE, Config, complaint
from ..errors import suggest
from .datasets import DATASETS
from .islands import Islands
from .synthetic import Synthetic
from .traits import Trait

SOURCES = ("interactions", "dataset", "synthetic", "islands")
TABLES = ("interactions", "people", "items", "follows")


class Table(Config):
    """A CSV file. A bare path is short for `{file: path}`."""

    file: Path
    """Where the file is, relative to the scenario that names it."""
    columns: dict[str, str | None] = Field(default_factory=dict)
    """Which column plays which part, where the usual names don't tell; null for none."""
    encoding: str = "utf-8-sig"
    """The file's text encoding, such as `cp1252` or `utf-16`."""
    date_format: str | None = None
    """How times are written, such as `%d/%m/%Y`, where the file leaves it open."""


class Follows(Table):
    """A CSV file with one row for each follower and a person whom they follow."""

    mutual: bool = False
    """Each row goes both ways, as a friendship does."""


def _long_form(given: Any) -> Any:
    return {"file": given} if isinstance(given, str | Path) else given


TableOrPath = Annotated[Table, BeforeValidator(_long_form, json_schema_input_type=Table | str)]
FollowsOrPath = Annotated[
    Follows, BeforeValidator(_long_form, json_schema_input_type=Follows | str)
]
_ONE, _SEVERAL = TypeAdapter(TableOrPath), TypeAdapter(tuple[TableOrPath, ...])


def _one_or_several(given: Any) -> Any:
    """Checked here, since a union would report its error once for each of its members."""
    if isinstance(given, list | tuple):
        tables = _SEVERAL.validate_python(given)
        if len({table.file for table in tables}) != max(len(tables), 1):
            raise complaint("should list one file or more, each once.")
        return tables
    return None if given is None else _ONE.validate_python(given)


class Data(Config):
    """Where the population comes from: `interactions`, `dataset`, `synthetic` or `islands`."""

    interactions: Annotated[
        TableOrPath | tuple[TableOrPath, ...] | None, BeforeValidator(_one_or_several)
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
    people: TableOrPath | None = None
    """A file with one row for each person, for their traits. Goes with `interactions`."""
    items: TableOrPath | None = None
    """A file with each item's name and categories. Goes with `interactions`."""
    follows: FollowsOrPath | None = None
    """A file of who follows whom, along which cloaking can spread. Goes with `interactions`."""
    traits: dict[str, Trait] = Field(default_factory=dict)
    """Private traits by name. Named and synthetic data have their own if none is given."""
    like_at: float | None = None
    """The lowest rating that counts as a Like. Without it every interaction does."""
    history: float = Field(default=0.7, gt=0, le=1)
    """The share of each person's interactions that is present at step 0."""
    min_likes: int = Field(default=0, ge=0)
    """Drop people with fewer Likes."""
    min_item_likes: int = Field(default=0, ge=0)
    """Drop items with fewer Likes. Both filters repeat until both hold."""

    @property
    def files(self) -> tuple[Table, ...]:
        """Of interactions."""
        given = self.interactions
        return (given,) if isinstance(given, Table) else given or ()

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
        if self.interactions and self.traits and not self.people:
            raise complaint("traits are read from a `people` file. Add one.", "traits")
        return self
