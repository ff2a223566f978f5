"""Writes the reference pages that come from the code: `make docs`."""

import ast
import inspect
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from cloaksim.agents.targeter import TargeterSettings
from cloaksim.scenarios.game import GameSettings, Side
from cloaksim.scenarios.limits import Limit
from cloaksim.scenarios.schema import ROLES, Scenario
from cloaksim.simulator import books, moves, roles, rules, terms, views
from cloaksim.simulator.auditor import metrics
from cloaksim.simulator.auditor.settings import Auditing
from cloaksim.simulator.data.islands import Islands
from cloaksim.simulator.data.settings import Data, Follows, Interactions, Table
from cloaksim.simulator.data.synthetic import Synthetic
from cloaksim.simulator.data.traits import Trait
from cloaksim.simulator.directory import DirectorySettings
from cloaksim.simulator.inference.models import TraitModel
from cloaksim.simulator.payoffs import Payoffs
from cloaksim.simulator.recommender import interface, own

FOLDER = Path(__file__).with_name("reference")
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
INTERFACES = {
    "Policies": [
        *(rules.Policy, books.Books, interface.Answers, interface.Neighbours, terms.Terms),
        *(terms.Law, rules.Request, rules.CloakRequest, rules.Upkeep),
    ],
    "Users": [
        *(roles.UserStrategy, views.UserView, views.Disclosure, views.Published, moves.Cloak),
        roles.Needs,
    ],
    "The targeter": [roles.Response, roles.Observation, moves.Train, TraitModel],
    "Attackers": [
        *(roles.AttackStrategy, views.AttackerView, views.Catalogue),
        *get_args(moves.AttackMove),
        *(views.Reply, views.Explanation),
    ],
    "Recommenders": [own.Adapter, own.Profile, interface.Recommender, interface.Engine],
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


def keys() -> Iterator[str]:
    yield from ("# Scenario keys", "", "Every key and every `kind`. `make docs` writes this.", "")
    for title, config in BLOCKS.items():
        yield from block(f"## {title}", config, set())
    for key, role in ROLES.items():
        yield from block(f"## `{key}`", role, {"kind"})
        for kind, component in role.kinds().items():
            yield from block(f"### `{kind}`", component, set(role.model_fields))


def columns() -> Iterator[str]:
    about = 'Every column of a row. "Better" is for the people in the data.'
    yield from ("# Metrics", "", f"{about} `make docs` writes this.", "")
    for title, group in {
        "Targeting and cloaking: outside the panel": metrics.GENERAL + metrics.TARGETING,
        "Recommending: on a sample of people": metrics.RECOMMENDING,
        "Attacking: counts are cumulative": metrics.ATTACKING,
    }.items():
        yield from (f"## {title}", "", "| column | in reports | unit | better | meaning |")
        yield "|---|---|---|---|---|"
        for one in group:
            yield f"| `{one.name}` | {one.label} | {one.unit} | {one.better} | {one.meaning} |"
        yield ""


def outline(kind: type) -> Iterator[str]:
    """Its source, without private parts, settings, or the bodies of its methods."""
    lines = inspect.getsource(kind).splitlines()
    tree: Any = ast.parse("\n".join(lines)).body[0]
    yield f"class {kind.__name__}:  # {kind.__module__}"
    for node in tree.body:
        end = node.end_lineno
        if isinstance(node, ast.FunctionDef):
            if node.name.startswith("_"):
                continue
            first = node.body[0]
            end = (
                first.end_lineno if ast.get_docstring(node) else max(first.lineno - 1, node.lineno)
            )
        elif issubclass(kind, BaseModel) and node is not tree.body[0]:
            end = end if re.match(r" +(?!role)\w+: ClassVar", lines[node.lineno - 1]) else 0
        start = min(one.lineno for one in (node, *getattr(node, "decorator_list", ()))) - 1
        while lines[start - 1].lstrip().startswith("#"):
            start -= 1
        yield from lines[start:end]


def interfaces() -> Iterator[str]:
    about = "What a [plugin](../how-to/plugins.md) subclasses, is handed and returns."
    yield from ("# Plugin interfaces", "", f"{about} `make docs` writes this.", "")
    yield "`Ints`, `Floats` and `Bools` are numpy arrays, and a `Matrix` is a scipy `csr_array`."
    yield "Records are frozen: change one with `dataclasses.replace`."
    yield from ("", "| type | is one of |", "|---|---|")
    for name, choices in (("Resource", rules.Resource), ("Offer", interface.Offer)):
        yield f"| `{name}` | {', '.join(f'`{one!r}`' for one in get_args(choices))} |"
    for title, kinds in INTERFACES.items():
        text = "\n\n".join("\n".join(outline(kind)) for kind in kinds)
        yield from ("", f"## {title}", "", "```pyi", text, "```")


def pages() -> dict[Path, str]:
    written = {"keys.md": keys(), "metrics.md": columns(), "interfaces.md": interfaces()}
    return {FOLDER / name: "\n".join(lines).strip() + "\n" for name, lines in written.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
