"""Commands that give a run's results."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .interrupts import interruptible
from .options import INTERRUPTED, Changes, Json, Out, Overwrite, ScenarioName, Seed

if TYPE_CHECKING:
    from ..simulator.results import Result


def run(
    scenario: ScenarioName,
    changes: Changes = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Play a scenario, and report on every step."""
    from ..reports import live, store

    if out:
        store.check_room(out, store.RUN_FILES, overwrite)
    game = None
    with live.watching() as watch, interruptible() as interrupt:
        watch.doing("Starting")
        from ..scenarios.loading import open_scenario
        from ..scenarios.running import Run
        from ..simulator.data.loading import load

        source = open_scenario(scenario, changes or (), seed)
        with source.located():
            watch.doing("Reading the data")
            population = load(source.scenario.data)
            watch.doing("Setting up step 0")
            game = Run(source.scenario, population)
            for number, step in enumerate(game):
                watch.stepped(step, number, game.scenario.steps, game.cast)
                if interrupt.came:
                    break
    if game is None:
        print("Stopped before step 0 was finished, so there are no results.", file=sys.stderr)
    else:
        _deliver(game.result(), out, overwrite, json)
    if interrupt.came:
        raise typer.Exit(INTERRUPTED)


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that --out wrote.")],
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Show saved results again."""
    from ..reports import store

    _deliver(store.load(folder), out, overwrite, json)


def _deliver(result: "Result", out: Path | None, overwrite: bool, json: bool) -> None:
    """Saving comes first, and printing happens anyway, so that neither failure loses the run."""
    from ..reports import store, terminal
    from ..reports.run import run_report
    from ..reports.words import harmless

    try:
        if out:
            store.save(out, store.run_files(result), overwrite)
    finally:
        if json:
            print(store.as_json(store.run_document(result)), end="", flush=True)
        else:
            terminal.show(run_report(result))
    if out:
        print(harmless(f"Saved in {out}: {', '.join(store.RUN_FILES)}"), file=sys.stderr)
