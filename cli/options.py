"""What several commands share."""

from pathlib import Path
from typing import Annotated

import typer

FAILED, BAD_INPUT, BREACHED, INTERRUPTED = 1, 2, 3, 130


def named_folder(name: str) -> Path:
    if not name.strip():
        raise typer.BadParameter("it is empty. Name a folder.")
    return Path(name)


def _plug(files: list[Path] | None) -> None:
    for file in files or ():
        from ..scenarios.plugins import load_plugin

        load_plugin(file)


ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A YAML file, or a bundled scenario's name.")
]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a setting: a dotted key, a YAML value."
    ),
]
Limits = Annotated[
    list[str] | None,
    typer.Option("--limit", metavar="BOUND", help="Exit with 3 unless, say, 'victims<=0'."),
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", callback=_plug, help="Run it, and use its kinds."),
]
Replicates = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Runs of each, on so many seeds.")
]
Sweep = Annotated[
    list[str] | None, typer.Option(metavar="KEY=A,B,C", help="Try a grid of these values.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=1024, metavar="N", help="Use so many local cores.")
]
Seed = Annotated[int | None, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Use this seed.")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", parser=named_folder, help="Save the results in this folder."),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace results that are in --out.")]
Reveal = Annotated[bool, typer.Option("--reveal", help="Name real people and their items.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
