"""Commands that find, start and validate scenarios."""

from pathlib import Path
from typing import Annotated

import typer

from ..scenarios.bundled import bundled, copy_new, summary
from ..simulator.errors import InputError, suggest
from .options import FAILED, Changes, Json, Plugins, ScenarioName, Seed


def list_(_: Plugins = None, json: Json = False) -> None:
    """Show the bundled scenarios, the datasets, and every kind of player and rule."""
    from ..reports import terminal
    from ..reports.formats import as_json
    from ..scenarios.schema import ROLES
    from ..simulator.data.datasets import DATASETS

    groups = {
        "scenarios": {name: summary(path) for name, path in bundled().items()},
        "datasets": {
            name: f"{dataset.summary} ({'here' if dataset.folder() else 'not fetched'})"
            for name, dataset in DATASETS.items()
        },
        **{
            key: {kind: component.summary() for kind, component in role.kinds().items()}
            for key, role in ROLES.items()
        },
    }
    if json:
        terminal.write(as_json(groups))
        return
    width = max(len(name) for group in groups.values() for name in group) + 1
    parts = []
    for title, group in groups.items():
        rows = ((f"  {name:{width}}", text) for name, text in group.items())
        parts += [terminal.heading(title), terminal.pairs(rows)]
    terminal.show(parts)


def new(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="The file to write.")] = Path(
        "scenario.yaml"
    ),
    like: Annotated[
        str, typer.Option("--from", metavar="NAME", help="The bundled scenario to start from.")
    ] = "arms-race",
) -> None:
    """Write a commented scenario to start from."""
    from ..reports import terminal

    if like not in (names := bundled()):
        raise InputError(f"--from: no bundled scenario is called '{like}'. {suggest(like, names)}")
    if file.is_dir():
        raise InputError(f"{file} is a folder. Name a file, such as {file / 'scenario.yaml'}.")
    file = file if file.suffix else file.with_suffix(".yaml")
    tables = sorted(names[like].with_suffix("").glob("*.csv"))
    copies = {file: names[like]} | {file.parent / like / table.name: table for table in tables}
    copy_new(copies)
    said = f"Wrote {', '.join(map(str, copies))}. Edit it, then: cloaksim run {file}"
    terminal.show([terminal.paragraph(said)])


def check(
    scenario: ScenarioName,
    changes: Changes = None,
    _: Plugins = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Validate a scenario and its data, and show how they were read."""
    from ..reports import setting, terminal
    from ..reports.formats import as_json
    from ..scenarios.building import resolve
    from ..scenarios.loading import open_scenario
    from ..scenarios.running import summarise
    from ..scenarios.what_ifs import what_ifs
    from ..simulator.data.loading import load

    source = open_scenario(scenario, changes or (), seed)
    with source.located():
        population = load(source.scenario.data)
        settings = resolve(source.scenario, population).model_dump(mode="json")
    for variant in what_ifs(source).values():
        with variant.located():
            same = variant.scenario.data == source.scenario.data
            resolve(variant.scenario, population if same else load(variant.scenario.data))
    data = summarise(source.scenario.data, population)
    if json:
        terminal.write(as_json({"data": data.model_dump(mode="json"), "scenario": settings}))
        return
    traits = (setting.trait_line(data, name) for name in data.traits)
    lines = [*setting.data_lines(data), *traits, *setting.player_lines(settings)]
    terminal.show(
        [terminal.paragraph(f"{scenario} is ready to run.", "bold"), terminal.pairs(lines)]
    )


def verify(
    what: Annotated[
        str, typer.Argument(metavar="FILE.py|KIND", help="A plugin file, or an installed kind.")
    ],
) -> None:
    """Check a plugin's components against the contracts of their roles."""
    from ..reports import terminal
    from ..scenarios.plugins import load_plugin
    from ..scenarios.schema import ROLES
    from ..studies.contracts import broken

    kinds = [one for role in ROLES.values() for one in role.kinds().items()]
    found = load_plugin(what) if what.endswith(".py") else [c for kind, c in kinds if kind == what]
    if not found:
        raise InputError(f"nothing has the kind '{what}'. {suggest(what, dict(kinds))}")
    faults = {one.__name__: broken(one) for one in found}
    for name, listed in faults.items():
        verdict = f"{name} {'BREAKS' if listed else 'keeps'} its contracts."
        terminal.show([terminal.paragraph(verdict, "bold"), terminal.bullets(listed)])
    if any(faults.values()):
        raise typer.Exit(FAILED)


def schema(_: Plugins = None) -> None:
    """Print the JSON Schema of scenario files, for your editor."""
    from ..reports import terminal
    from ..reports.formats import as_json
    from ..scenarios.schema import json_schema

    terminal.write(as_json(json_schema()))
