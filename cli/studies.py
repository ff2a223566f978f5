"""Commands that ask more than one run's rows can answer."""

from typing import Annotated

import typer

from ..simulator.errors import InputError, suggest
from .delivery import Delivery
from .options import Changes, Json, Out, Overwrite, ScenarioName, Seed


def explain(
    scenario: ScenarioName,
    user: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Whom to explain. Without it, a typical target."),
    ] = None,
    step: Annotated[int, typer.Option(min=0, metavar="N", help="Play this many steps first.")] = 0,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Name the typical target and their Likes in real data.")
    ] = False,
    changes: Changes = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Show why a person is targeted, what to hide, and what it costs."""
    from ..reports import live

    delivery = Delivery(out, overwrite, json)
    delivery.check("explain")
    with live.watching() as watch:
        watch.doing("Reading the data")
        from ..scenarios.loading import open_scenario
        from ..simulator.data.loading import load
        from ..studies.explain import explain

        source = open_scenario(scenario, changes or (), seed)
        with source.located():
            population = load(source.scenario.data)
            watch.doing("Fitting the models")
            found = explain(source.scenario, population, user, step, reveal)
    delivery.deliver(found)


def reproduce(
    paper: Annotated[str, typer.Argument(metavar="PAPER", help="Which one: cloaking.")],
    data: Annotated[
        str,
        typer.Option(metavar="NAME", help="A dataset, or a scenario whose `data` to use."),
    ] = "synthetic",
    full: Annotated[
        bool, typer.Option("--full", help="Invent as many people as the paper had: 164,883.")
    ] = False,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Work out a paper's tables and figures again, and score its claims."""
    from ..reports import live

    if paper.lower() != "cloaking":
        raise InputError(f"no paper is called '{paper}'. {suggest(paper, ['cloaking'])}")
    delivery = Delivery(out, overwrite, json)
    delivery.check("reproduce-cloaking")
    with live.watching() as watch:
        watch.doing("Reading the data")
        from ..scenarios.loading import open_data
        from ..studies.cloaking import study

        settings, population = open_data(study.named_data(data, full) or data)
        found = study.reproduce(settings, population, 1 if seed is None else seed, watch.doing)
    delivery.deliver(found)
