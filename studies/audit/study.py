"""Run every part of an audit, and test the limits on all of them."""

from dataclasses import replace
from functools import cache

import numpy as np

from ...scenarios.building import resolve
from ...scenarios.loading import Source
from ...scenarios.running import Run
from ...scenarios.what_ifs import what_ifs
from ...simulator.arrays import Floats
from ...simulator.auditor.metrics import TARGETING
from ...simulator.auditor.readings import wilson
from ...simulator.data.loading import load
from ...simulator.data.population import Population
from ..compare.study import compare
from ..estimates import Estimate, estimate
from ..limits import checks
from ..progress import Progress, unseen
from ..runs.jobs import Job
from ..runs.pool import Runs, Workers
from ..runs.trace import PLACE, VALUE, trace
from ..weak_ties.survey import survey
from . import traits
from .plan import planned
from .records import Audit, Inferred, Outcome

_OF_A_TRAIT = {metric.name for metric in TARGETING}


def audit(
    source: Source,
    policies: bool = True,
    reveal: bool = False,
    workers: Workers | None = None,
    progress: Progress = unseen,
    population: Population | None = None,
) -> Audit:
    progress("Reading the data", 0, 1)
    with source.located():
        population = population or load(source.scenario.data)
        usable = traits.trainable(source.scenario, population)
        audited = list(population.traits) if source.scenario.targeter else []
        suited = source.scenario.recommender.suited(population.scale)
    source = replace(source, scenario=source.scenario.model_copy(update={"recommender": suited}))
    source = planned(source, usable, policies)
    with source.located():
        scenario, others = resolve(source.scenario, population), what_ifs(source)
        game = Run(scenario, population)
    for step, _ in enumerate(game):
        progress("Attacking", step, scenario.steps)
    run = game.result(reveal)
    del game
    ties = survey(scenario, population, None, reveal, progress)

    runs, failures = Runs(workers or Workers(), progress), []
    baseline = runs.jobs(scenario, population, scenario.seeds[1:])
    seeds = scenario.seeds if scenario.limits.keys() & _OF_A_TRAIT else scenario.seeds[:1]
    cloaking = {
        trait: {
            name: runs.jobs(one, population, seeds)
            for name, one in traits.responses(scenario, trait).items()
        }
        for trait in usable
    }
    inferring = {t: runs.jobs(traits.whole(scenario, t), population, seeds[:1]) for t in usable}
    batches = [
        baseline,
        *inferring.values(),
        *(b for own in cloaking.values() for b in own.values()),
    ]
    runs.do([job for batch in batches for job in batch], "Runs")
    blank = np.full_like(trace(run), np.nan)

    def numbers(job: Job) -> Floats:
        if isinstance(found := runs.outcomes[job.key], str):
            failures.append(found)
            return blank
        return found

    replicates = [trace(run), *map(numbers, baseline)]
    found: list[Inferred] = []
    outcomes: list[Outcome] = []
    targeting = list(replicates)
    for trait in audited:
        if trait not in cloaking:
            found.append(Inferred(trait=trait, risk="too little data"))
            targeting.append(blank)
            continue
        traces = {name: list(map(numbers, jobs)) for name, jobs in cloaking[trait].items()}
        outcomes += (fared := traits.outcomes(trait, {k: own[0] for k, own in traces.items()}))
        found.append(
            traits.inferred(
                scenario, population, trait, numbers(inferring[trait][0]), fared, reveal
            )
        )
        targeting += [one for own in traces.values() for one in own]

    @cache
    def canary() -> bool:
        numbers(search := runs.search(scenario, population))
        return runs.sighted(search)

    limits = [
        check
        for metric, limit in scenario.limits.items()
        for check in checks(
            {metric: limit}, targeting if metric in _OF_A_TRAIT else replicates, canary
        )
    ]
    victims = np.array([one[VALUE, -1, PLACE["victims"]] for one in replicates])
    attacked = not np.isnan(victims).any()
    share = wilson(victims[0] / population.people, population.people) if attacked else None
    compared = None
    if others:
        compared = compare(source, others, progress=progress, population=population, runs=runs)
    return Audit(
        name=scenario.name,
        seed=scenario.seed,
        data=run.data,
        versions=run.versions,
        traits=found,
        outcomes=outcomes,
        ties=ties,
        run=run,
        victims=estimate(victims) if attacked else None,
        read=share and Estimate(**vars(share)),
        canary=canary()
        if attacked and (canary.cache_info().currsize or not victims.all())
        else None,
        policies=compared,
        limits=limits,
        failures=failures + [one.error for one in (compared.failures if compared else ())],
        scenario=scenario.model_dump(mode="json"),
    )
