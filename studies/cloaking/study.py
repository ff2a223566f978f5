"""Work through the cloaking paper on one population."""

from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from typing import Any

import numpy as np
from joblib import Parallel, cpu_count, delayed

from ...scenarios.running import summarise, versions
from ...simulator.data import survey
from ...simulator.data.datasets import DATASETS
from ...simulator.data.population import UNKNOWN, Population
from ...simulator.data.settings import Data
from ...simulator.data.synthetic import Synthetic
from ...simulator.errors import InputError, RunError
from ...simulator.inference.models import PAPER_MODELS
from ...simulator.inference.training import FOLDS, one_thread
from ...simulator.streams import Streams
from ..progress import Progress
from ..runs.jobs import KILLED
from . import race
from .efforts import CURVE, DELTAS, OUTER_FOLDS, Trial, redrawn, tabulated, trial
from .records import DELTA, Curve, Effort, Mean, Reproduction, Task
from .scorecard import scorecard

FEWEST = OUTER_FOLDS * FOLDS  # people with a trait, and without
REDUCED = {"people": 6_000, "items": 10_000}
_WORKERS = 4  # unless more are asked for, since each holds copies of the Likes
_ONE_WORKER_UP_TO = 200_000  # interactions; starting more would take longer than the work
_NULL = "no dependency"


def named_data(name: str, full: bool) -> Data | None:
    """The population that a name stands for, if it is one."""
    if name == "synthetic":
        size = {"people": survey.PEOPLE, "items": survey.ITEMS} if full else REDUCED
        settings = {"traits": "paper", "likes": survey.LIKES, "ratings": False, **size}
        return Data(synthetic=Synthetic.model_validate(settings))
    if full:
        raise InputError(
            "--full sizes the synthetic population. Leave it out, or leave --data out."
        )
    if name == "deezer-europe":  # a fifth of its people have no Likes, and many items one
        return Data(dataset=name, min_likes=20, min_item_likes=10)
    return Data(dataset=name) if name in DATASETS else None


def reproduce(
    data: Data, population: Population, seed: int, progress: Progress, workers: int | None = None
) -> Reproduction:
    traits = [
        trait
        for trait, truth in population.traits.items()
        if min((truth == 1).sum(), (truth == 0).sum()) >= FEWEST
    ]
    if not traits:
        raise InputError(
            f"the data has no trait that {FEWEST} people have and {FEWEST} lack. Use more people, "
            "or add `data.traits`."
        )
    shown = "is gay" if "is gay" in traits else traits[0]  # as in the paper's Figure 1
    raced = "is female" if "is female" in traits else traits[0]
    usual = min(cpu_count(), _WORKERS) if len(population.item) > _ONE_WORKER_UP_TO else 1
    pool = Parallel(workers or usual, return_as="generator")
    progress("Finding the SVD components", 0, 1)
    trials = _worked("Cloaking", _trials(population, traits, Streams(seed)), pool, progress)
    games = race.scenarios(data, population, raced, seed).items()
    jobs = {key: delayed(race.raced)(*key, game, population) for key, game in games}
    races = _worked("Playing the arms race", jobs, pool, progress)
    efforts = [
        row
        for trait in traits
        for model in PAPER_MODELS
        for row in tabulated(
            trait,
            model.kind,
            trials[trait, model.kind],
            trials[trait, _NULL] if model.kind == "lrsvd" else None,
        )
    ]
    means = list(_means(efforts))
    imitates = bool(data.synthetic and data.synthetic.traits == "paper")
    return Reproduction(
        name="cloaking",
        seed=seed,
        data=summarise(data, population),
        versions=versions(),
        tasks=[_task(population, trait, imitates) for trait in traits],
        skipped=[trait for trait in population.traits if trait not in traits],
        efforts=efforts,
        means=means,
        shown_trait=shown,
        probabilities=trials[shown, "lrsvd"].probabilities,
        freed=[_freed(m.kind, [trials[trait, m.kind] for trait in traits]) for m in PAPER_MODELS],
        race_trait=raced,
        race=[row for rows in races.values() for row in rows],
        scorecard=scorecard(efforts, means),
    )


def _trials(population: Population, traits: Sequence[str], streams: Streams) -> dict[Any, Any]:
    """A job for each trait and model, and for each trait with no dependency."""
    real = population.matrix(population.is_like)
    setups = {model.kind: (model, real) for model in PAPER_MODELS}
    setups[_NULL] = (PAPER_MODELS[0], redrawn(real, streams("no dependency")))
    jobs = {}
    for name, (model, likes) in setups.items():
        # The components use no labels, so all traits and folds share them.
        basis = one_thread(model.basis)(likes, streams.seed)
        for trait in traits:
            truth, rng = population.traits[trait], streams(f"folds of {trait}")
            jobs[trait, name] = delayed(trial)(model, likes, truth, basis, rng)
    return jobs


def _worked(what: str, jobs: dict[Any, Any], pool: Parallel, progress: Progress) -> dict[Any, Any]:
    done: dict[Any, Any] = {}
    progress(what, 0, len(jobs))
    try:
        for key, result in zip(jobs, pool(jobs.values()), strict=True):
            done[key] = result
            progress(what, len(done), len(jobs))
    except BrokenExecutor as error:
        raise RunError(f"{KILLED}. Try fewer --jobs.") from error
    return done


def _task(population: Population, trait: str, imitates: bool) -> Task:
    truth = population.traits[trait]
    likes = np.bincount(population.person[population.is_like], minlength=population.people)
    known = truth != UNKNOWN
    return Task(
        trait=trait,
        people=int(known.sum()),
        positive=float(truth[known].mean()),
        likes=float(likes[known].mean()),
        paper=survey.TABLE_1.get(trait) if imitates else None,
    )


def _means(efforts: Sequence[Effort]) -> Iterator[Mean]:
    for model in PAPER_MODELS:
        for delta in DELTAS:
            rows = [row for row in efforts if (row.model, row.delta) == (model.kind, delta)]
            both = [row for row in rows if row.gap]  # so that the two sides are of the same traits
            yield Mean(
                model=model.kind,
                delta=delta,
                auc=float(np.mean([row.auc for row in rows])),
                effort=_mean([row.effort for row in rows]),
                relative=_mean([row.relative for row in rows]),
                true_positives=_mean([row.true_positives for row in both]),
                false_positives=_mean([row.false_positives for row in both]),
                no_dependency=_mean([row.no_dependency for row in rows]),
            )


def _mean(estimates: Sequence[Any]) -> float | None:
    values = [estimate.value for estimate in estimates if estimate]
    return float(np.mean(values)) if values else None


def _freed(model: str, trials: Sequence[Trial]) -> Curve:
    """The share of targets who are out after each number of Likes; each trait counts once."""
    hidden = np.arange(CURVE + 1)[:, None]
    efforts = [one.targets[DELTA].efforts for one in trials if len(one.targets[DELTA].efforts)]
    shares = [((one >= 0) & (one <= hidden)).mean(axis=1) for one in efforts]
    return Curve(name=model, values=np.mean(shares, axis=0).tolist() if shares else [])
