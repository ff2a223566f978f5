"""Results as JSON, CSV and YAML text."""

import csv
import io
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_origin

from ruamel.yaml import YAML

from ..simulator.results import Record
from ..studies.estimates import Estimate
from .words import harmless


def as_json(document: Any) -> str:
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


@dataclass(frozen=True)
class Csv:
    """A table. `str` gives its file."""

    rows: Sequence[Mapping[str, Any]]
    columns: Sequence[str]

    def __str__(self) -> str:
        text = io.StringIO()
        writer = csv.DictWriter(text, self.columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows({name: _cell(value) for name, value in row.items()} for row in self.rows)
        return text.getvalue()


# A result's tables, by the name of their file.
type Tables[R] = Mapping[str, Callable[[R], Csv]]


def as_csv(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> Csv:
    return Csv(rows, columns or list(rows[0]))


def _cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + harmless(value)


def as_yaml(settings: dict[str, Any]) -> str:
    text, yaml = io.StringIO(), YAML()
    yaml.width = 4096
    yaml.dump(settings, text)
    return text.getvalue()


def as_flow(settings: dict[str, Any]) -> str:
    """On one line."""
    text, yaml = io.StringIO(), YAML()
    yaml.width, yaml.default_flow_style = 2**20, True
    yaml.dump(settings, text)
    return text.getvalue().strip()


def records_csv(records: Sequence[Record], kind: type[Record]) -> Csv:
    """An estimate takes three columns."""
    columns: dict[str, list[Any]] = {}
    for name, field in kind.model_fields.items():
        values = [getattr(record, name) for record in records]
        if field.annotation in (Estimate, Estimate | None):
            for suffix, part in (("", "value"), ("_low", "low"), ("_high", "high")):
                columns[name + suffix] = [getattr(value, part, None) for value in values]
        elif get_origin(field.annotation) is not dict:
            columns[name] = [" | ".join(one) if isinstance(one, list) else one for one in values]
    rows = zip(*columns.values(), strict=True)
    return as_csv([dict(zip(columns, row, strict=True)) for row in rows], list(columns))
