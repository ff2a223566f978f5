"""Commands that give a run's results."""

from pathlib import Path
from typing import Annotated

import typer

from .delivery import Delivery
from .interrupts import interruptible
from .options import (
    INTERRUPTED,
    Changes,
    Json,
    Limits,
    Out,
    Overwrite,
    Plugins,
    Reveal,
    ScenarioName,
    Seed,
)


def run(
    scenario: ScenarioName,
    limits: Limits = None,
    reveal: Reveal = False,
    changes: Changes = None,
    _: Plugins = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Play a scenario, and report on every step."""
    from ..reports import live, terminal

    delivery = Delivery(out, overwrite, json)
    delivery.check("run")
    game = result = None
    with live.watching() as watch, interruptible() as interrupt:
        watch.doing("Starting")
        from ..scenarios import shorthand
        from ..scenarios.loading import open_scenario
        from ..scenarios.running import Run
        from ..simulator.data.loading import load
        from ..studies.limits import gated

        source = open_scenario(scenario, changes or (), seed, shorthand.shared(limits))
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
        terminal.note("Stopped before step 0 was finished, so there are no results.")
    elif interrupt.came:
        delivery.show(game.result(reveal))
    else:
        return delivery.deliver(result or game.result(reveal))
    raise typer.Exit(INTERRUPTED)


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that --out wrote.")],
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Show saved results again."""
    from ..reports import store

    Delivery(out, overwrite, json).show(store.load(folder))
