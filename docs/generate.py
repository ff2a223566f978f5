"""Writes docs/reference.md from the schema and the metrics' definitions: `make docs`."""

import inspect
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from cloaksim.agents.targeter import TargeterSettings
from cloaksim.scenarios.game import GameSettings, Side
from cloaksim.scenarios.limits import Limit
from cloaksim.scenarios.schema import ROLES, Scenario
from cloaksim.simulator.auditor.metrics import METRICS
from cloaksim.simulator.auditor.settings import Auditing
from cloaksim.simulator.data.islands import Islands
from cloaksim.simulator.data.settings import Data, Follows, Interactions, Table
from cloaksim.simulator.data.synthetic import Synthetic
from cloaksim.simulator.data.traits import Trait
from cloaksim.simulator.directory import DirectorySettings
from cloaksim.simulator.payoffs import Payoffs

PAGE = Path(__file__).with_name("reference.md")
BLOCKS = {
    "The top level": Scenario,
    "`data`": Data,
    "`data.people`, `data.items`": Table,
    "`data.interactions`": Interactions,
    "`data.follows`": Follows,
    "`data.traits.NAME`": Trait,
    "`data.synthetic`": Synthetic,
    "`data.islands`": Islands,
    "`attackers.N.directory`": DirectorySettings,
    "`targeter`": TargeterSettings,
    "`payoffs`": Payoffs,
    "`auditor`": Auditing,
    "`limits.METRIC`": Limit,
    "`game`": GameSettings,
    "`game.SIDE`": Side,
}
BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}


def allowed(schema: dict[str, Any]) -> list[str]:
    choices = [f"`{choice}`" for choice in schema.get("enum", [])]
    choices += [f"`{schema['const']}`"] if "const" in schema else []
    bounds = [f"{sign} {schema[key]:,}" for key, sign in BOUNDS.items() if key in schema]
    bounds += ["or a range"] if "prefixItems" in schema else []
    inner = [
        *schema.get("anyOf", []),
        *schema.get("oneOf", []),
        *filter(None, [schema.get("items")]),
    ]
    return [*choices, *bounds, *(text for one in inner for text in allowed(one))]


def default(field: Any) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    if isinstance(value, BaseModel):
        return f"`{getattr(value, 'kind', '{}')}`"
    if isinstance(value, tuple):
        value = [getattr(entry, "kind", entry) for entry in value]
    return "`" + json.dumps(to_jsonable_python(value)).replace('"', "") + "`"


def block(title: str, config: type[BaseModel], inherited: set[str]) -> Iterator[str]:
    yield from (title, "", inspect.cleandoc(config.__doc__ or ""), "")
    if names := [name for name in config.model_fields if name not in inherited]:
        schemas = config.model_json_schema()["properties"]
        yield from ("| key | default | allowed | meaning |", "|---|---|---|---|")
        for name in names:
            field = config.model_fields[name]
            meaning = " ".join((field.description or "").split())
            choices = ", ".join(allowed(schemas[name]))
            yield f"| `{name}` | {default(field)} | {choices} | {meaning} |"
        yield ""


def lines() -> Iterator[str]:
    yield from (
        "# Reference",
        "",
        "Every scenario key and every metric. `make docs` writes this.",
        "",
    )
    for title, config in BLOCKS.items():
        yield from block(f"## {title}", config, set())
    for key, role in ROLES.items():
        yield from block(f"## `{key}`", role, {"kind"})
        for kind, component in role.kinds().items():
            yield from block(f"### `{kind}`", component, set(role.model_fields))
    yield from ("## Metrics", "", '"Better" is for the people in the data.', "")
    yield from ("| column | in reports | unit | better | meaning |", "|---|---|---|---|---|")
    for one in METRICS.values():
        yield f"| `{one.name}` | {one.label} | {one.unit} | {one.better} | {one.meaning} |"


def page() -> str:
    return "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
