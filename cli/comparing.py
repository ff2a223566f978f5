"""The `compare` command."""

import sys
from typing import Annotated

import typer

from ..simulator.errors import InputError
from .delivery import Delivery
from .interrupts import interruptible
from .options import BREACHED, FAILED, INTERRUPTED, Changes, Json, Out, Overwrite, Seed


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
    replicates: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Runs of each, on so many seeds.")
    ] = None,
    matters: Annotated[
        list[str] | None,
        typer.Option(metavar="METRIC=SIZE", help="The smallest effect that matters."),
    ] = None,
    stress: Annotated[
        bool, typer.Option("--stress", help="Vary the assumptions, and name what reverses.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, metavar="N", help="Use so many local cores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    changes: Changes = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Set what-ifs against a baseline, and recommend one."""
    from ..reports import live

    if sweep and len(scenarios) > 1:
        raise InputError("--sweep varies one scenario. Name only one, or leave --sweep out.")
    delivery, found = Delivery(out, overwrite, json), None
    delivery.check("compare")
    own = [f"matters.{size}" for size in matters or ()] + [f"replicates={replicates}"] * bool(
        replicates
    )
    with live.watching() as watch, interruptible() as interrupt:
        watch.doing("Starting")
        from ..scenarios import what_ifs
        from ..scenarios.loading import open_scenario
        from ..studies.compare import study

        baseline = open_scenario(scenarios[0], [*(changes or ()), *own], seed)
        if len(scenarios) > 1:
            others = what_ifs.other_files(scenarios[1:], changes or ())
        else:
            others = what_ifs.swept(baseline, sweep) if sweep else what_ifs.what_ifs(baseline)

        def progress(what: str, done: int, total: int) -> None:
            if interrupt.came:
                raise KeyboardInterrupt
            watch.doing(what, done, total)

        found = study.compare(baseline, others, stress, study.Workers(jobs, scheduler), progress)
    if found is None or interrupt.came:
        print("Stopped. Finished runs are kept: the same command does the rest.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED)
    delivery.deliver(found)
    if found.failures:
        raise typer.Exit(FAILED)
    if found.options[0].limits and found.recommended is None:
        raise typer.Exit(BREACHED)
