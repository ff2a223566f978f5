"""Commands that ask more than one run's rows can answer."""

from typing import Annotated

import typer

from ..simulator.errors import InputError, suggest
from .delivery import Delivery
from .options import Changes, Jobs, Json, Out, Overwrite, Plugins, Reveal, ScenarioName, Seed

_PAPERS = ("cloaking", "weak-ties")


def explain(
    scenario: ScenarioName,
    user: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Whom to explain. Without it, a typical target."),
    ] = None,
    step: Annotated[int, typer.Option(min=0, metavar="N", help="Play this many steps first.")] = 0,
    item: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Show what rating this item does to benefit and risk."),
    ] = None,
    reveal: Reveal = False,
    changes: Changes = None,
    _: Plugins = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Show why a person is targeted, what to hide, and whether they are a weak tie."""
    delivery = Delivery(out, overwrite, json)
    with delivery.study("explain") as progress:
        progress("Reading the data", 0, 1)
        from ..scenarios.loading import open_scenario
        from ..simulator.data.loading import load
        from ..studies.explain.study import explain

        source = open_scenario(scenario, changes or (), seed)
        with source.located():
            population = load(source.scenario.data)
            progress("Fitting the models", 0, 1)
            found = explain(source.scenario, population, user, step, reveal, item)
    delivery.deliver(found)


def ties(
    scenario: ScenarioName,
    width: Annotated[
        int | None,
        typer.Option(min=1, max=10_000, metavar="W", help="Without it, the recommender's."),
    ] = None,
    reveal: Reveal = False,
    changes: Changes = None,
    _: Plugins = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Show the hammock graph: benefit and risk by width, and who bridges."""
    delivery = Delivery(out, overwrite, json)
    with delivery.study("ties") as progress:
        progress("Reading the data", 0, 1)
        from ..scenarios.loading import open_scenario
        from ..simulator.data.loading import load
        from ..studies.weak_ties.survey import survey

        source = open_scenario(scenario, changes or (), seed)
        with source.located():
            found = survey(source.scenario, load(source.scenario.data), width, reveal, progress)
    delivery.deliver(found)


def reproduce(
    paper: Annotated[
        str, typer.Argument(metavar="PAPER", help="Which one: cloaking or weak-ties.")
    ],
    data: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="`synthetic`, a dataset, or a scenario's `data`."),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Invent as many people as the paper had: 164,883.")
    ] = False,
    jobs: Jobs = None,
    seed: Seed = None,
    out: Out = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Work out a paper's tables and figures again, and score its claims."""
    if (paper := paper.lower()) not in _PAPERS:
        raise InputError(f"no paper is called '{paper}'. {suggest(paper, _PAPERS)}")
    if paper == "weak-ties" and (full or data not in (None, "ml-100k", "synthetic")):
        raise InputError(
            "that paper's figures are of ml-100k and of invented graphs, so it takes no --full, "
            "and --data only as `ml-100k` or `synthetic`. For other data, use `cloaksim ties`."
        )
    delivery, seed = Delivery(out, overwrite, json), 1 if seed is None else seed
    with delivery.study(f"reproduce-{paper}") as progress:
        progress("Reading the data", 0, 1)
        from ..scenarios.loading import open_data
        from ..studies.cloaking import study as cloaking
        from ..studies.weak_ties import study as weak_ties

        if paper == "weak-ties":
            found = weak_ties.reproduce(seed, progress, invented_only=data == "synthetic")
        else:
            name = data or "synthetic"
            settings, population = open_data(cloaking.named_data(name, full) or name)
            found = cloaking.reproduce(settings, population, seed, progress, jobs)
    delivery.deliver(found)
