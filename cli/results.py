"""Commands that give a run's results."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .delivery import Delivery
from .interrupts import interruptible
from .options import (
    BREACHED,
    INTERRUPTED,
    Changes,
    Json,
    Out,
    Overwrite,
    Reveal,
    ScenarioName,
    Seed,
)


def run(
    scenario: ScenarioName,
    reveal: Reveal = False,
    changes: Changes = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Play a scenario, and report on every step."""
    from ..reports import live

    delivery = Delivery(out, overwrite, json)
    delivery.check("run")
    game = result = None
    with live.watching() as watch, interruptible() as interrupt:
        watch.doing("Starting")
        from ..scenarios.loading import open_scenario
        from ..scenarios.running import Run
        from ..simulator.data.loading import load
        from ..studies.limits import gated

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
            if source.scenario.limits and not interrupt.came:
                watch.doing("Checking the limits")
                result = gated(game.result(reveal), source.scenario, population)
    if game is None:
        print("Stopped before step 0 was finished, so there are no results.", file=sys.stderr)
    else:
        delivery.deliver(result := result or game.result(reveal))
    if interrupt.came:
        raise typer.Exit(INTERRUPTED)
    if result and any(check.outcome != "kept" for check in result.limits):
        raise typer.Exit(BREACHED)


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that --out wrote.")],
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Show saved results again."""
    from ..reports import store

    Delivery(out, overwrite, json).deliver(store.load(folder))
