"""Get each run once: from the cache if it is there, or else from a worker."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...scenarios.building import resolve
from ...scenarios.loading import Source
from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats
from ...simulator.data.loading import load
from ...simulator.data.population import Population
from ...simulator.errors import InputError
from ..limits import unprotected
from ..progress import Progress, unseen
from .cache import Cache
from .jobs import Job, locally, on_cluster
from .versions import code_version, identity, outside_version

MOST_RUNS = 20_000


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None  # local processes; None is one for each core
    scheduler: str | None = None  # a Dask address, to use instead


def within_limit(runs: int) -> None:
    if runs > MOST_RUNS:
        raise InputError(f"that is {runs:,} runs, and the limit is {MOST_RUNS:,}. Compare fewer.")


class Runs:
    def __init__(self, workers: Workers, progress: Progress = unseen) -> None:
        self.outcomes: dict[str, Floats | str] = {}  # by key: the numbers, or the error
        self.reused: set[str] = set()
        self._workers, self._progress = workers, progress
        self._cache = Cache()
        self._populations: dict[str, Population] = {}
        self._loaded: dict[str, Population] = {}

    def resolved(
        self, source: Source, given: Population | None = None
    ) -> tuple[Scenario, Population]:
        """Checked against its data, which is read only once. `given` stands for that data."""
        key = identity(data := source.scenario.data)
        with source.located():
            if key not in self._loaded:
                self._progress("Reading the data", 0, 1)
                self._loaded[key] = given or load(data)
            return resolve(source.scenario, self._loaded[key]), self._loaded[key]

    def jobs(
        self, scenario: Scenario, population: Population, seeds: Iterable[int], canary: bool = False
    ) -> list[Job]:
        known = (data for data, one in self._populations.items() if one is population)
        data = next(known, None) or f"{population.fingerprint()} {population.like_at}"
        self._populations.setdefault(data, population)
        scenario = scenario.for_one_run()
        rest = data, code_version(), outside_version(scenario), canary
        return [Job(scenario.model_copy(update={"seed": seed}), *rest) for seed in seeds]

    def search(self, scenario: Scenario, population: Population) -> Job:
        """Has the scenario's attackers look for a canary, with no policy in their way."""
        (job,) = self.jobs(unprotected(scenario), population, [scenario.seed], canary=True)
        self.do([job], "Looking for a canary")
        return job

    def sighted(self, search: Job) -> bool:
        return not isinstance(found := self.outcomes[search.key], str) and bool(found[0])

    def do(self, jobs: Iterable[Job], what: str) -> None:
        wanted = {key: job for job in jobs if (key := job.key) not in self.outcomes}
        for key, job in wanted.items():
            if job.outside.lasting and (numbers := self._cache.get(key)) is not None:
                self.outcomes[key] = numbers
                self.reused.add(key)
        missing = [job for key, job in wanted.items() if key not in self.outcomes]
        missing.sort(key=lambda job: (job.data, job.scenario.seed))  # these share a first fit
        if not missing:
            return
        if address := self._workers.scheduler:
            finished = on_cluster(missing, self._populations, address)
        else:
            finished = locally(missing, self._populations, self._workers.jobs)
        done, total = len(wanted) - len(missing), len(wanted)
        self._progress(f"{what}: {done} of {total}", done, total)
        for key, outcome in finished:
            if wanted[key].outside.lasting and not isinstance(outcome, str):
                self._cache.put(key, outcome)
            self.outcomes[key], done = outcome, done + 1
            self._progress(f"{what}: {done} of {total}", done, total)
