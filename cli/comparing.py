"""The `compare` command."""

from typing import Annotated

import typer

from ..simulator.errors import InputError
from .delivery import Delivery
from .interrupts import resumable
from .options import Changes, Jobs, Json, Limits, Out, Overwrite, Plugins, Replicates, Seed


def compare(
    scenarios: Annotated[
        list[str],
        typer.Argument(
            metavar="SCENARIO...", help="The baseline, then any others to set against it."
        ),
    ],
    sweep: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B,C", help="Compare a grid of values, in place of `what_if`."),
    ] = None,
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
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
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
    delivery.check("compare")
    own = [f"matters.{size}" for size in matters or ()]
    own += [f"replicates={replicates}"] * bool(replicates)
    with resumable() as progress:
        from ..scenarios import what_ifs
        from ..scenarios.loading import open_scenario
        from ..studies.compare import study

        baseline = open_scenario(scenarios[0], [*(changes or ()), *own], seed, limits or ())
        if len(scenarios) > 1:
            others = what_ifs.other_files(scenarios[1:], changes or ())
        else:
            others = what_ifs.swept(baseline, sweep) if sweep else what_ifs.what_ifs(baseline)
        found = study.compare(baseline, others, stress, study.Workers(jobs, scheduler), progress)
    delivery.deliver(found)
