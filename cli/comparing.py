"""Commands that set scenarios against each other."""

from typing import Annotated

import typer

from ..simulator.errors import InputError
from .delivery import Delivery
from .options import (
    Changes,
    Jobs,
    Json,
    Limits,
    Out,
    Overwrite,
    Plugins,
    Replicates,
    ScenarioName,
    Scheduler,
    Seed,
    Sweep,
)


def compare(
    scenarios: Annotated[
        list[str],
        typer.Argument(
            metavar="SCENARIO...", help="The baseline, then any others to set against it."
        ),
    ],
    sweep: Sweep = None,
    replicates: Replicates = None,
    matters: Annotated[
        list[str] | None,
        typer.Option(metavar="METRIC=SIZE", help="The smallest effect that matters."),
    ] = None,
    stress: Annotated[
        bool, typer.Option("--stress", help="Vary the assumptions, and name what reverses.")
    ] = False,
    limits: Limits = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    changes: Changes = None,
    _: Plugins = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Set what-ifs against a baseline, and recommend one."""
    if sweep and len(scenarios) > 1:
        raise InputError("--sweep varies one scenario. Name only one, or leave --sweep out.")
    delivery = Delivery(out, overwrite, json)
    with delivery.study("compare") as progress:
        from ..scenarios import shorthand, what_ifs
        from ..scenarios.loading import open_scenario
        from ..studies.compare import study
        from ..studies.runs.pool import Workers

        own = shorthand.shared(limits, replicates, matters)
        baseline = open_scenario(scenarios[0], changes or (), seed, own)
        if len(scenarios) > 1:
            others = what_ifs.other_files(scenarios[1:], changes or ())
        else:
            others = what_ifs.compared(baseline, what_ifs.axes_of(sweep or ()))
        found = study.compare(baseline, others, stress, Workers(jobs, scheduler), progress)
    delivery.deliver(found)


def game(
    scenario: ScenarioName,
    sweep: Sweep = None,
    replicates: Replicates = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    changes: Changes = None,
    _: Plugins = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Build the payoff table by simulation, and solve it."""
    delivery = Delivery(out, overwrite, json)
    with delivery.study("game") as progress:
        from ..scenarios import shorthand, what_ifs
        from ..scenarios.loading import open_scenario
        from ..studies.game import study
        from ..studies.runs.pool import Workers

        source = open_scenario(scenario, changes or (), seed, shorthand.shared(None, replicates))
        variants = what_ifs.grid(source, what_ifs.axes_of(sweep or ()), game=True)
        found = study.game(source, variants, Workers(jobs, scheduler), progress)
    delivery.deliver(found)
