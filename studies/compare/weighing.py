"""From the runs of a set of options to their effects and a recommendation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats
from ..limits import checks
from ..runs.trace import PLACE, VALUE
from . import choice
from .effects import JUDGED, Finals, effects, smallest_effects
from .records import BASELINE, Effect, Option

_ASSUMPTIONS = ("users", "attackers", "targeter.response", "data", "steps", "payoffs", "auditor")


@dataclass(frozen=True)
class Weighing:
    options: list[Option]
    effects: list[Effect]
    matters: dict[str, float]
    tests: int
    privacy: list[str]
    service: list[str]
    cheapest: list[str]


def weigh(
    scenarios: Mapping[str, Scenario],
    outcomes: Mapping[str, Sequence[Floats | str]],
    canary: Callable[[str], bool],
) -> Weighing:
    """An option with a failed run gets no figures at all, since the failure may not be chance."""
    base, failed = scenarios[BASELINE], {}
    traces: dict[str, Any] = {}
    for name, runs in outcomes.items():
        failed[name] = sum(isinstance(run, str) for run in runs)
        nothing = np.full((len(runs), 3, scenarios[name].steps + 1, len(PLACE)), np.nan)
        traces[name] = nothing if failed[name] else np.array(runs)
    last = {name: runs[:, VALUE, -1] for name, runs in traces.items()}
    means = {name: _mean(runs[:, VALUE]) for name, runs in traces.items()}
    seen = [m for m in PLACE if any(not np.isnan(mean[-1, PLACE[m]]) for mean in means.values())]
    judged = [m for m in dict.fromkeys([*JUDGED, *base.limits, *base.matters]) if m in seen]
    matters = smallest_effects(base.matters, judged, last[BASELINE])
    found, tests = effects(
        {name: Finals(last[name], _protects(base, scenarios[name])) for name in scenarios}, matters
    )
    privacy, service = ([m for m in side if m in seen] for side in (choice.PRIVACY, choice.SERVICE))
    sound = {name: mean[-1] for name, mean in means.items() if not failed[name]}
    frontier = choice.frontier(sound, matters, privacy + service)
    paid = {name: choice.costs(last[name], last[BASELINE]) for name in scenarios}
    options = []
    for name, scenario in scenarios.items():
        changes = list(_differences(_settings(base), _settings(scenario)))
        options.append(
            Option(
                name=name,
                changes=changes,
                assumes=[key for key in changes if key.startswith(_ASSUMPTIONS)],
                means={
                    m: [None if np.isnan(v) else v for v in means[name][:, PLACE[m]]] for m in seen
                },
                limits=checks(base.limits, list(traces[name]), lambda name=name: canary(name)),
                cost=None if failed[name] or failed[BASELINE] else float(paid[name].mean()),
                frontier=name in frontier,
                failed=failed[name],
            )
        )
    cheapest = [] if any(failed.values()) else choice.cheapest(options, paid)
    return Weighing(options, found, matters, tests, privacy, service, cheapest)


def _mean(runs: Floats) -> Floats:
    """Over the replicates in which each is measured."""
    counts = (~np.isnan(runs)).sum(axis=0)
    return np.where(counts, np.nansum(runs, axis=0) / np.maximum(counts, 1), np.nan)


def _protects(base: Scenario, changed: Scenario) -> frozenset[str]:
    """Only where new policies are all that changes can they be blamed."""
    changes = list(_differences(_settings(base), _settings(changed)))
    if changes != ["policies"] or any(one not in changed.policies for one in base.policies):
        return frozenset()
    return frozenset(
        m for one in changed.policies if one not in base.policies for m in one.protects
    )


def _settings(scenario: Scenario) -> dict[str, Any]:
    return scenario.for_one_run().model_dump()


def _differences(one: Any, other: Any, key: str = "") -> Iterator[str]:
    if isinstance(one, dict) and isinstance(other, dict) and one.get("kind") == other.get("kind"):
        for name in one | other:
            yield from _differences(one.get(name), other.get(name), f"{key}.{name}".lstrip("."))
    elif one != other:
        yield key
