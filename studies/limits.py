"""Whether runs keep a scenario's `limits`."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from ..scenarios.limits import Limit
from ..scenarios.running import Run
from ..scenarios.schema import Scenario
from ..simulator.arrays import Floats
from ..simulator.auditor.metrics import ATTACKING
from ..simulator.auditor.settings import Auditing
from ..simulator.data.canary import with_canary
from ..simulator.data.population import Population
from ..simulator.results import Check, Result
from .runs.trace import HIGH, LOW, PLACE, trace

_LEAKS = {metric.name for metric in ATTACKING if metric.better} - {"weak_ties"}


def gated(result: Result, scenario: Scenario, population: Population) -> Result:
    """The result, with its limits checked."""
    traces = [trace(result)]
    found = checks(scenario.limits, traces, lambda: finds_canary(unprotected(scenario), population))
    return result.model_copy(update={"limits": found})


def checks(
    limits: Mapping[str, Limit], traces: Sequence[Floats], canary: Callable[[], bool]
) -> list[Check]:
    """Every one of the runs must keep a limit. `canary` is asked only if a leak seems absent."""
    found, sighted = [], None
    for metric, limit in limits.items():
        for sign, bound in ((1, limit.at_most), (-1, limit.at_least)):
            if bound is None:
                continue
            check = _check(metric, sign, bound, limit.start, traces)
            if check.outcome == "kept" and metric in _LEAKS:
                sighted = canary() if sighted is None else sighted
                check = check if sighted else check.model_copy(update={"outcome": "no canary"})
            found.append(check)
    return found


def _check(metric: str, sign: int, bound: float, start: int, traces: Sequence[Floats]) -> Check:
    """Blanks before a metric is first measured, as of `protected` at step 0, do not count."""
    side = HIGH if sign > 0 else LOW
    # Scores that rank holders last give them away as well.
    place = PLACE["leakage" if metric == "auc" and sign > 0 else metric]
    runs = [sign * one[side, start:, place] for one in traces]
    runs = [run[np.isnan(run).argmin() :] if len(run) else run for run in runs]
    worst = [float(np.nanmax(run)) for run in runs if not np.isnan(run).all()]
    breaches = sum(value > sign * bound for value in worst)
    blank = not runs or any(np.isnan(run).any() or not len(run) for run in runs)
    return Check(
        metric=metric,
        side="at most" if sign > 0 else "at least",
        bound=bound,
        worst=sign * max(worst) if worst else None,
        breaches=breaches,
        outcome="breached" if breaches else "blank" if blank else "kept",
    )


def unprotected(scenario: Scenario) -> Scenario:
    """The same attackers and recommender, and nothing else."""
    bare = {"policies": (), "users": (), "targeter": None, "auditor": Auditing(sample=0)}
    return scenario.for_one_run().model_copy(update=bare)


def finds_canary(scenario: Scenario, population: Population) -> bool:
    run = Run(scenario, planted := with_canary(population, scenario.recommender.width))
    leaks = run.model.auditor.leaks
    audits = list(leaks.audits.values()) if leaks else []
    return any(planted.canary in audit.victims for _ in run for audit in audits)
