"""The parts of a terminal report, set as HTML."""

import re
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape
from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from ...simulator.results import Document
from ..charts import Chart, Intervals
from ..formats import as_yaml
from ..terminal import HEADING
from ..words import harmless
from .figures import svg
from .method import method, rerun


def page(result: Document, parts: Iterable[Any]) -> str:
    engine = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    engine.filters["coded"] = _coded
    template = engine.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    scenario = getattr(result, "scenario", None)
    return template.render(
        title=harmless(f"{result.kind.replace('-', ' ', 1)}: {result.name}"),
        blocks=[_block(part) for part in parts if part != ""],
        passed=result.succeeded,
        method=method(result),
        command=harmless(rerun(result)),
        scenario=scenario and "\n".join(map(harmless, as_yaml(scenario).splitlines())),
        fingerprint=result.data.fingerprint,
        versions=result.versions,
    )


def _coded(text: str) -> Markup:
    """A `name` in backticks is set as code."""
    return Markup(re.sub(r"`([\w.]+)`", r"<code>\1</code>", str(escape(text))))


def _block(part: Any) -> dict[str, Any]:
    match part:
        case Columns():
            return {"sort": "charts", "charts": list(map(_picture, part.renderables))}
        case Chart() | Intervals():
            return {"sort": "charts", "charts": [_picture(part)]}
        case Table():
            return _table(part)
        case Text() if part.style == HEADING:
            return {"sort": "heading", "text": part.plain.strip()}
    return {"sort": "text", "text": str(part), "style": str(getattr(part, "style", ""))}


def _picture(chart: Any) -> dict[str, str]:
    return {"title": chart.title, "data": b64encode(svg(chart).encode()).decode()}


def _table(table: Table) -> dict[str, Any]:
    rows = [list(map(str, row)) for row in zip(*(one.cells for one in table.columns), strict=True)]
    if table.show_header:
        headers = [(str(column.header), column.justify) for column in table.columns]
        return {"sort": "table", "headers": headers, "rows": rows}
    if all(row[0] == "-" for row in rows):
        return {"sort": "list", "rows": rows}
    return {"sort": "pairs", "rows": rows, "style": str(table.rows[0].style or "")}
