"""Run a baseline and its what-ifs, and weigh them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...scenarios.loading import Source
from ...scenarios.running import summarise, versions
from ...scenarios.schema import SHARED, Scenario
from ...simulator.data.population import Population
from ...simulator.errors import InputError
from ..progress import Progress, unseen
from ..runs.pool import Runs, Workers, within_limit
from .records import BASELINE, CLEAR, Comparison, Failure, Stress
from .stress import stresses
from .weighing import Weighing, weigh


def compare(
    baseline: Source,
    what_ifs: Mapping[str, Source],
    stress: bool = False,
    workers: Workers | None = None,
    progress: Progress = unseen,
    population: Population | None = None,
    runs: Runs | None = None,
) -> Comparison:
    """The baseline's seed, replicates and limits hold for all. `population` stands for its data."""
    if not what_ifs:
        raise InputError(
            "there is nothing to compare. Give the scenario a `what_if` block, add "
            "--sweep KEY=A,B, or name a second scenario."
        )
    base = baseline.scenario
    runs = runs or Runs(workers or Workers(), progress)
    scenarios, populations = {}, {}
    for name, source in {BASELINE: baseline, **what_ifs}.items():
        seeded = replace(source, scenario=source.scenario.model_copy(update={"seed": base.seed}))
        scenarios[name], populations[name] = runs.resolved(
            seeded, population if name == BASELINE else None
        )
    worlds = {None: scenarios, **(dict(stresses(scenarios)) if stress else {})}
    within_limit(len(worlds) * len(scenarios) * base.replicates)
    seeds = base.seeds
    jobs = {
        (world, name): runs.jobs(scenario, populations[name], seeds)
        for world, options in worlds.items()
        for name, scenario in options.items()
    }
    runs.do((job for batch in jobs.values() for job in batch), "Runs")
    keys = {job.key for batch in jobs.values() for job in batch}

    def weighed(world: str | None) -> Weighing:
        def canary(name: str) -> bool:
            """A budget that is stressed down need not find it again: the full one covers that."""
            for tried in dict.fromkeys((None, world)):
                job = runs.search(worlds[tried][name], populations[name])
                jobs[tried, f"{name} (canary)"] = [job]
                if runs.sighted(job):
                    return True
            return False

        outcomes = {
            name: [runs.outcomes[job.key] for job in jobs[world, name]] for name in scenarios
        }
        return weigh(worlds[world], outcomes, canary)

    found = weighed(None)
    stressed = [_stress(world, weighed(world), found) for world in worlds if world]
    return Comparison(
        name=base.name,
        seed=base.seed,
        data=summarise(base.data, populations[BASELINE]),
        versions=versions(),
        replicates=base.replicates,
        runs=len(keys),
        reused=len(keys & runs.reused),
        matters=found.matters,
        tests=found.tests,
        privacy=found.privacy,
        service=found.service,
        options=found.options,
        effects=found.effects,
        recommended=next(iter(found.cheapest), None),
        as_cheap=found.cheapest[1:],
        stresses=stressed,
        failures=[
            Failure(what_if=name, stress=world, seed=job.scenario.seed, error=error)
            for (world, name), batch in jobs.items()
            for job in batch
            if isinstance(error := runs.outcomes[job.key], str)
        ],
        stand_in=base.recommender.stand_in,
        scenario=_as_one(scenarios),
    )


def _as_one(scenarios: Mapping[str, Scenario]) -> dict[str, Any]:
    """The baseline with every other setting as a what-if, so that it reruns the comparison."""
    dumps = {name: one.model_dump(mode="json") for name, one in scenarios.items()}
    base = dumps.pop(BASELINE)
    what_ifs = {
        name: {key: value for key, value in one.items() if key not in SHARED and value != base[key]}
        for name, one in dumps.items()
    }
    return base | {"what_if": what_ifs}


def _stress(name: str, found: Weighing, first: Weighing) -> Stress:
    meets = {option.name: option.meets for option in found.options}
    signs = [
        {(e.what_if, e.metric): (e.difference or 0) > 0 for e in one.effects if e.verdict in CLEAR}
        for one in (first, found)
    ]
    return Stress(
        name=name,
        recommended=next(iter(found.cheapest), None),
        still_meets=meets[first.cheapest[0]] if first.cheapest else None,
        reversed=[key for key, rises in signs[0].items() if signs[1].get(key, rises) != rises],
        failed=sum(option.failed for option in found.options),
    )
