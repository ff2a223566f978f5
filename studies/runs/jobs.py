"""One run as a job, and the places where jobs are done."""

import gc
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import cloudpickle
import numpy as np
from joblib import Parallel, cpu_count, delayed

from ...scenarios.running import Run
from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats
from ...simulator.data.population import Population
from ...simulator.errors import InputError, optional
from ...simulator.inference.training import one_thread
from ..limits import finds_canary
from .trace import trace
from .versions import Outside, code_version

KILLED = "a worker was killed, perhaps for want of memory"
_CONNECT = 10  # seconds


@dataclass(frozen=True)
class Job:
    scenario: Scenario
    data: str  # the population's fingerprint
    code: str  # our own version, which a worker must share
    outside: Outside
    canary: bool = False  # whether it is a search for one

    @property
    def key(self) -> str:
        parts = self.scenario.model_dump_json(), self.data, self.code, self.outside, self.canary
        return sha256(repr(parts).encode()).hexdigest()

    def packed(self) -> tuple[str, bytes]:
        """With any classes of a plugin file or a notebook, which a worker could not import."""
        return self.key, cloudpickle.dumps(self)


# A job's key, and its numbers or why there are none.
Done = tuple[str, Floats | str]


@one_thread
def _numbers(job: Job, population: Population) -> Floats:
    if job.canary:
        return np.array([float(finds_canary(job.scenario, population))])
    return trace(Run(job.scenario, population).finish())


def perform(key: str, packed: bytes, population: Population) -> Done:
    gc.freeze()  # so that the collection below looks only at what the run makes
    try:
        if (job := cloudpickle.loads(packed)).code != code_version():
            return key, "the worker has other versions of cloaksim, Python or their libraries"
        return key, _numbers(job, population)
    except Exception as error:
        return key, f"{type(error).__name__}: {error}"
    finally:
        gc.collect()  # a model is a cycle, and would wait for a rare full collection
        gc.unfreeze()


def locally(
    jobs: Sequence[Job], populations: dict[str, Population], workers: int | None
) -> Iterator[Done]:
    pool = Parallel(
        min(workers or cpu_count(), len(jobs)),
        return_as="generator_unordered",
        max_nbytes=None,
    )
    left = {job.key for job in jobs}
    try:
        results: Any = pool(delayed(perform)(*job.packed(), populations[job.data]) for job in jobs)
        for key, outcome in results:
            left.remove(key)
            yield key, outcome
    except BrokenExecutor:
        yield from ((key, KILLED) for key in left)


def on_cluster(
    jobs: Sequence[Job], populations: dict[str, Population], address: str
) -> Iterator[Done]:
    """Workers are sent the population itself, and read no file."""
    dask = optional("distributed", "dask")
    with ExitStack() as stack:
        try:
            client = dask.Client(address, timeout=_CONNECT, set_as_default=False)
            stack.enter_context(client).wait_for_workers(1, timeout=_CONNECT)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--scheduler: no Dask scheduler with a worker answers at {address}. Start them "
                "with `dask scheduler` and `dask worker ADDRESS`."
            ) from error
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "Sending large graph")
        # As tasks, and not scattered, so that the scheduler can send them again if a worker dies.
        sent = {data: client.submit(_itself, one, pure=False) for data, one in populations.items()}
        keys = {
            client.submit(perform, *job.packed(), sent[job.data], pure=False): job.key
            for job in jobs
        }
        for future in dask.as_completed(list(keys), loop=client.loop):
            key = keys.pop(future)
            try:
                yield future.result()
            except Exception as error:
                yield key, f"{type(error).__name__}: {error}"
            future.release()


def _itself(population: Population) -> Population:
    return population
