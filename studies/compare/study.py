"""Run a baseline and its what-ifs, and weigh them."""

from collections.abc import Mapping

from ...scenarios.building import resolve
from ...scenarios.loading import Source
from ...scenarios.running import summarise, versions
from ...scenarios.schema import Scenario
from ...simulator.data.loading import load
from ...simulator.data.population import Population
from ...simulator.errors import InputError
from ..limits import unprotected
from ..progress import Progress, unseen
from .records import BASELINE, Comparison, Failure, Stress
from .runs import Runs, Workers
from .stress import stresses
from .weighing import Weighing, weigh

MOST_RUNS = 20_000
_CLEAR = ("better", "worse", "backfires", "higher", "lower")


def compare(
    baseline: Source,
    what_ifs: Mapping[str, Source],
    stress: bool = False,
    workers: Workers | None = None,
    progress: Progress = unseen,
    population: Population | None = None,
) -> Comparison:
    """The baseline's seed, replicates and limits hold for all. `population` stands for its data."""
    if not what_ifs:
        raise InputError(
            "there is nothing to compare. Give the scenario a `what_if` block, add "
            "--sweep KEY=A,B, or name a second scenario."
        )
    base = baseline.scenario
    scenarios, populations = _resolved({BASELINE: baseline, **what_ifs}, population, progress)
    worlds = {None: scenarios, **(dict(stresses(scenarios)) if stress else {})}
    if (total := len(worlds) * len(scenarios) * base.replicates) > MOST_RUNS:
        raise InputError(f"that is {total:,} runs, and the limit is {MOST_RUNS:,}. Compare fewer.")
    runs = Runs(workers or Workers(), progress)
    seeds = [(base.seed + number) % 2**32 for number in range(base.replicates)]
    jobs = {
        (world, name): runs.jobs(scenario, populations[name], seeds)
        for world, options in worlds.items()
        for name, scenario in options.items()
    }
    runs.do((job for batch in jobs.values() for job in batch), "Runs")
    count = len(runs.outcomes)

    def weighed(world: str | None) -> Weighing:
        def canary(name: str) -> bool:
            batch = runs.jobs(unprotected(scenarios[name]), populations[name], seeds[:1], True)
            runs.do(batch, "Looking for a canary")
            jobs[None, f"{name} (canary)"] = batch
            return not isinstance(found := runs.outcomes[batch[0].key], str) and bool(found[0])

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
        runs=count,
        reused=runs.reused,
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
        scenario=scenarios[BASELINE].model_dump(mode="json"),
    )


def _resolved(
    sources: Mapping[str, Source], given: Population | None, progress: Progress
) -> tuple[dict[str, Scenario], dict[str, Population]]:
    """Every option is checked against its data before any runs. The same data is read once."""
    scenarios, populations, loaded = {}, {}, {}
    progress("Reading the data", 0, 1)
    for name, source in sources.items():
        data = source.scenario.data.model_dump_json(exclude={"history"})
        with source.located():
            if data not in loaded:
                loaded[data] = given if given and name == BASELINE else load(source.scenario.data)
            populations[name] = loaded[data]
            seeded = source.scenario.model_copy(update={"seed": sources[BASELINE].scenario.seed})
            scenarios[name] = resolve(seeded, loaded[data])
    return scenarios, populations


def _stress(name: str, found: Weighing, first: Weighing) -> Stress:
    meets = {option.name: option.meets for option in found.options}
    signs = [
        {(e.what_if, e.metric): (e.difference or 0) > 0 for e in one.effects if e.verdict in _CLEAR}
        for one in (first, found)
    ]
    return Stress(
        name=name,
        recommended=next(iter(found.cheapest), None),
        still_meets=meets[first.cheapest[0]] if first.cheapest else None,
        reversed=[key for key, rises in signs[0].items() if signs[1].get(key, rises) != rises],
        failed=sum(option.failed for option in found.options),
    )
