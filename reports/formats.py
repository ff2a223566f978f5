"""Results as JSON, CSV and YAML text."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import Any

from ruamel.yaml import YAML

from .words import harmless


def as_json(document: Any) -> str:
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def as_csv(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns or list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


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
