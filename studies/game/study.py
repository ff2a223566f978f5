"""Play every pair of strategies on the same seeds, and solve the tables."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod

import numpy as np

from ...scenarios.building import resolve
from ...scenarios.game import KEYS, MATCHES, GameSettings
from ...scenarios.loading import Source
from ...scenarios.merging import Assignment, given
from ...scenarios.running import summarise, versions
from ...scenarios.schema import Scenario
from ...scenarios.what_ifs import Variant, changed
from ...simulator.arrays import Floats
from ...simulator.auditor.metrics import ATTACKING, RECOMMENDING, TARGETING
from ...simulator.data.population import Population
from ...simulator.errors import InputError, RunError, SettingError
from ...simulator.streams import Streams
from ..progress import Progress, unseen
from ..runs.jobs import Job
from ..runs.pool import Runs, Workers, within_limit
from . import adoption
from .match import PayoffTable, supports
from .records import Flip, Game, Swept
from .sides import filled, payoff, sampling

_FINE = 200  # points between two swept values at which to look for a flip


@dataclass(frozen=True)
class _Table:
    name: str
    source: Source
    settings: GameSettings
    jobs: list[list[list[Job]]]  # rows × columns × replicates


def game(
    source: Source,
    sweep: Sequence[Variant] = (),
    workers: Workers | None = None,
    progress: Progress = unseen,
    population: Population | None = None,
) -> Game:
    runs = Runs(workers or Workers(), progress)
    scenario, population = runs.resolved(source, population)
    settings, seeds = filled(scenario), scenario.seeds
    sizes = [[len(getattr(settings, s).strategies) for s in MATCHES[m]] for m in settings.matches]
    within_limit(sum(map(prod, sizes)) * len(seeds) * (1 + len(sweep)))
    tables = _tables(source, runs)
    variants = [_tables(one.source, runs) for one in sweep]
    among_users = (
        "cloaking" in settings.matches and getattr(scenario.targeter, "cutoff", "") == "quota"
    )
    crowds = {
        share: runs.jobs(
            resolve(_lean(adoption.at_share(scenario, share), ()), population), population, seeds
        )
        for share in sorted(set(settings.shares))
        if among_users
    }
    cells = [
        cell for group in (tables, *variants) for one in group for row in one.jobs for cell in row
    ]
    runs.do([job for batch in (*cells, *crowds.values()) for job in batch], "Runs")

    def traces(jobs: list[Job]) -> list[Floats]:
        found = [runs.outcomes[job.key] for job in jobs]
        if errors := [one for one in found if isinstance(one, str)]:
            raise RunError(f"a run failed, so the table is not complete: {errors[0][:300]}")
        return [one for one in found if not isinstance(one, str)]

    def payoffs(table: _Table) -> PayoffTable:
        first, second = (getattr(table.settings, side) for side in MATCHES[table.name])
        with table.source.located():
            values = [
                [
                    [[payoff(one, side.payoff, name) for one in traces(cell)] for cell in row]
                    for row in table.jobs
                ]
                for name, side in zip(MATCHES[table.name], (first, second), strict=True)
            ]
        return PayoffTable(table.name, (first, second), np.array(values))

    luck = Streams(scenario.seed)
    curve = list(filter(None, (adoption.measured(s, traces(jobs)) for s, jobs in crowds.items())))
    swept = [
        (
            variant,
            found,
            Swept(
                setting=variant.name, match=found.name, equilibria=found.equilibria(luck("game"))
            ),
        )
        for variant, group in zip(sweep, variants, strict=True)
        for found in map(payoffs, group)
    ]
    return Game(
        name=scenario.name,
        seed=scenario.seed,
        data=summarise(scenario.data, population),
        versions=versions(),
        replicates=scenario.replicates,
        runs=len(runs.outcomes),
        matches=[payoffs(table).solved(luck("game")) for table in tables],
        adoption=curve,
        rests=list(adoption.rests(curve)),
        swept=[
            f"{key}="
            + ",".join(dict.fromkeys(json.dumps(v.values[key], default=str) for v in sweep))
            for key in (sweep[0].values if sweep else ())
        ],
        sweep=[point for *_, point in swept],
        flips=[
            flip for name in MATCHES for flip in _flips([s for s in swept if s[1].name == name])
        ],
        scenario=scenario.model_copy(update={"game": settings}).model_dump(mode="json"),
    )


def _tables(source: Source, runs: Runs) -> list[_Table]:
    scenario = runs.resolved(source)[0]
    settings = filled(scenario)
    with source.located():
        if not settings.matches:
            raise InputError("nobody plays. Give the scenario a trait to target, or `attackers`.")
        if not scenario.steps:
            raise SettingError("steps", "a game needs at least 1.")
        if "cloaking" in settings.matches and not scenario.targeter:
            raise SettingError("game", "`cloaking` needs a targeter, and a trait for it to infer.")

    def strategies(side: str) -> Iterator[Assignment]:
        for name, value in getattr(settings, side).strategies.items():
            own = source.document.nearest(("game", side, "strategies", name))
            usual = given(KEYS[side], value, f"the usual strategy '{name}'")
            yield Assignment(usual.keys, own) if getattr(scenario.game, side).strategies else usual

    def cell(match: str, *moves: Assignment) -> list[Job]:
        played, population = runs.resolved(changed(source, moves))
        weighed = [metric for side in MATCHES[match] for metric in getattr(settings, side).payoff]
        return runs.jobs(_lean(sampling(played, weighed), weighed), population, scenario.seeds)

    return [
        _Table(
            name,
            source,
            settings,
            [[cell(name, r, c) for c in strategies(columns)] for r in strategies(rows)],
        )
        for name, (rows, columns) in MATCHES.items()
        if name in settings.matches
    ]


def _lean(scenario: Scenario, weighed: Sequence[str]) -> Scenario:
    """Without whoever could change none of these metrics."""

    def wanted(metrics: Sequence[object]) -> bool:
        return any(getattr(metric, "name", "") in weighed for metric in metrics)

    changes: dict[str, object] = {} if wanted(ATTACKING) else {"attackers": ()}
    if not (wanted(RECOMMENDING) or wanted(ATTACKING)):
        changes["auditor"] = scenario.auditor.model_copy(update={"sample": 0})
    knows = any("model" in one.knows for one in scenario.attackers)
    if weighed and not (wanted(TARGETING) or scenario.users or knows):
        changes["targeter"] = None
    return scenario.model_copy(update=changes)


def _flips(points: Sequence[tuple[Variant, PayoffTable, Swept]]) -> Iterator[Flip]:
    """Between neighbours in the sweep that differ in one key."""
    for (one, first, before), (other, second, after) in pairwise(points):
        keys = _differing(one.values, other.values)
        if len(keys) != 1 or first.runs.shape != second.runs.shape:
            continue
        if (start := supports(first.means)) == supports(second.means):
            continue
        low, high, about = one.values[keys[0]], other.values[keys[0]], None
        if type(low) in (int, float) and type(high) in (int, float):
            parts = (np.arange(_FINE) + 0.5) / _FINE
            moved = (
                p for p in parts if supports(first.means * (1 - p) + second.means * p) != start
            )
            about = float(np.interp(next(moved, 1.0), [0, 1], np.array([low, high], float)))
        yield Flip(match=first.name, before=before, after=after, key=keys[0], about=about)


def _differing(one: Mapping[str, object], other: Mapping[str, object]) -> list[str]:
    return [key for key in one if one[key] != other[key]]
