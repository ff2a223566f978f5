"""Clocks, and the rows that they fill."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LK_NUM_THREADS", "RAYON_NUM_THREADS")


@dataclass(frozen=True)
class Row:
    """The ratio is `peer / ours` with an `at_least`, and otherwise `ours / peer`."""

    work: str
    ours: float
    against: str
    peer: float
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "s"

    def cells(self) -> list[str]:
        if self.at_least:
            ratio = self.peer / self.ours
            said, target, met = "faster", f"≥ {self.at_least:g}", ratio >= self.at_least
        else:
            ratio = self.ours / self.peer
            said, target = "of it", f"≤ {self.at_most:g}" if self.at_most else ""
            met = not self.at_most or ratio <= self.at_most
        against = f"{self.against}, {self._amount(self.peer)}"
        verdict = target if met else f"{target} missed"
        return [self.work, self._amount(self.ours), against, f"{ratio:.2f}× {said}", verdict]

    def _amount(self, value: float) -> str:
        if self.unit == "s" and value < 1:
            return f"{value * 1000:.3g} ms"
        return f"{value:.3g} {self.unit}"


def timed[T](work: Callable[[], T]) -> tuple[float, T]:
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def repeated[T](work: Callable[[], T], times: int = 5) -> tuple[float, T]:
    """The median, after a first go that loads compiled code."""
    result = work()
    return median(timed(work)[0] for _ in range(times)), result


def agree(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"The results differ, so their times cannot be compared: {what}")


class Process(NamedTuple):
    seconds: float
    gigabytes: float  # resident, at the peak
    output: str


def python(*arguments: str, env: Mapping[str, str] = {}) -> Process:
    """A new interpreter, with as many threads as a user would get."""
    usual = {name: value for name, value in os.environ.items() if name not in THREADS}
    # A child's peak counts from its parent's size, so a small process stands between.
    command = [sys.executable, "-c", _METER, sys.executable, *arguments]
    done = subprocess.run(command, env=usual | {**env}, stdout=subprocess.PIPE, check=True)
    output, _, meter = done.stdout.decode().rstrip().rpartition("\n")
    seconds, peak = map(float, meter.split())
    return Process(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e9, output)


def cloaksim(*arguments: str, env: Mapping[str, str] = {}) -> Process:
    with TemporaryDirectory() as no_runs_to_reuse:
        env = {**env, "CLOAKSIM_CACHE": no_runs_to_reuse}
        return python("-P", "-m", "cloaksim", *arguments, env=env)


_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(f"\\n{time.perf_counter() - start}", resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
