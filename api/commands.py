"""The commands, as functions. Other keyword arguments are keys of the scenario."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..reports import store
from ..scenarios import what_ifs
from ..scenarios.document import Entry, of_values
from ..scenarios.loading import written
from ..scenarios.running import Run
from ..simulator.data.loading import load
from ..simulator.errors import InputError
from ..studies.audit import plan
from ..studies.audit.study import audit as audited
from ..studies.compare.study import compare as compared
from ..studies.game.study import game as solved
from ..studies.limits import gated
from ..studies.runs.pool import Workers
from .data import PLACE, Dataset, Traits, described
from .results import Report
from .settings import change, changed, loaded

Name = str | Path | None


def run(scenario: Name = None, *, reveal: bool = False, **settings: Any) -> Report:
    """Plays a scenario: a file, a bundled name, or just the settings."""
    source = changed(_document(scenario), settings)
    with source.located():
        population = loaded(source, settings.get("data")) or load(source.scenario.data)
        game = Run(source.scenario, population)
        game.finish()
        return Report(gated(game.result(reveal), source.scenario, population))


def compare(
    scenario: Name = None,
    *,
    sweep: Mapping[str, Sequence[Any]] | None = None,
    stress: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Report:
    """Sets each `what_if`, or a grid of dotted keys and their values, against the baseline."""
    source = changed(_document(scenario), settings)
    others = what_ifs.compared(source, _axes(sweep))
    population = loaded(source, settings.get("data"))
    return Report(compared(source, others, stress, Workers(jobs, scheduler), population=population))


def game(
    scenario: Name = None,
    *,
    sweep: Mapping[str, Sequence[Any]] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Report:
    """Builds the payoff tables by simulation, and solves them."""
    source = changed(_document(scenario), settings)
    variants = what_ifs.grid(source, _axes(sweep), game=True)
    population = loaded(source, settings.get("data"))
    return Report(solved(source, variants, Workers(jobs, scheduler), population=population))


def audit(
    data: Any,
    people: Any = None,
    items: Any = None,
    traits: Traits = (),
    *,
    model: Any = None,
    queries: int | None = None,
    compare_policies: bool = True,
    reveal: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Report:
    """Audits a `Dataset`, a scenario, or whatever `load` takes. `model` infers the first trait."""
    alone = people is None and items is None and not traits
    if isinstance(data, Dataset):
        if not alone:
            raise InputError("a Dataset has its people, items and traits. Give them to `load`.")
        document = plan.of_data("your data", data.written)
    elif alone and isinstance(data, str | Path):
        document = plan.subject(str(data))
    else:
        document = plan.of_data(
            "your data", described(data, people, items, traits, {}).plain()["data"]
        )
    model = {"kind": "fitted", "file": model} if isinstance(model, Path) else model
    own = {"targeter.model": model, "attackers.0.queries": queries}
    source = changed(document, settings | {key: one for key, one in own.items() if one is not None})
    population = loaded(source, data)
    workers = Workers(jobs, scheduler)
    return Report(audited(source, compare_policies, reveal, workers, population=population))


def report(folder: str | Path) -> Report:
    """Opens saved results."""
    return Report(store.load(Path(folder)))


def _axes(sweep: Mapping[str, Sequence[Any]] | None) -> what_ifs.Axes:
    return [[change(key, one) for one in values] for key, values in (sweep or {}).items()]


def _document(scenario: Name) -> Entry:
    if scenario is not None and not isinstance(scenario, str | Path):
        raise InputError("the first argument is a scenario's file or name. Give data as `data=`.")
    return of_values({}, PLACE) if scenario is None else written(str(scenario))
