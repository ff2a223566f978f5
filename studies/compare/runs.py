"""Get each run once: from the store if it is there, or else from a worker."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats
from ...simulator.data.population import Population
from ..progress import Progress, unseen
from .jobs import Job, locally, on_cluster
from .store import Store, code_version


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None  # local processes; None is one for each core
    scheduler: str | None = None  # a Dask address, to use instead


class Runs:
    def __init__(self, workers: Workers, progress: Progress = unseen) -> None:
        self.outcomes: dict[str, Floats | str] = {}  # by key: the numbers, or the error
        self.reused = 0
        self._workers, self._progress = workers, progress
        self._store = Store()
        self._populations: dict[str, Population] = {}

    def jobs(
        self, scenario: Scenario, population: Population, seeds: Iterable[int], canary: bool = False
    ) -> list[Job]:
        known = (data for data, one in self._populations.items() if one is population)
        data = next(known, None) or f"{population.fingerprint()} {population.like_at}"
        self._populations.setdefault(data, population)
        scenario, code = scenario.for_one_run(), code_version(scenario.for_one_run())
        return [
            Job(scenario.model_copy(update={"seed": seed}), data, code, canary) for seed in seeds
        ]

    def do(self, jobs: Iterable[Job], what: str) -> None:
        wanted = {key: job for job in jobs if (key := job.key) not in self.outcomes}
        for key in wanted:
            if (numbers := self._store.get(key)) is not None:
                self.outcomes[key] = numbers
                self.reused += not wanted[key].canary
        missing = [job for key, job in wanted.items() if key not in self.outcomes]
        if not missing:
            return
        if address := self._workers.scheduler:
            finished = on_cluster(missing, self._populations, address)
        else:
            finished = locally(missing, self._populations, self._workers.jobs)
        done, total = len(wanted) - len(missing), len(wanted)
        self._progress(f"{what}: {done} of {total}", done, total)
        for key, outcome in finished:
            if not isinstance(outcome, str):
                self._store.put(key, outcome)
            self.outcomes[key], done = outcome, done + 1
            self._progress(f"{what}: {done} of {total}", done, total)
