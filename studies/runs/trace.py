"""A run's numbers alone, small enough to keep for thousands of runs."""

import numpy as np

from ...simulator.arrays import Floats
from ...simulator.auditor.metrics import ATTACKING, NUMBERS
from ...simulator.results import Result, Series

VALUE, LOW, HIGH = range(3)
PLACE = {name: place for place, name in enumerate(NUMBERS)}


def trace(result: Result) -> Floats:
    """(value, low, high) × steps × metrics. NaN is blank; a count is its own bounds.

    Where naive and adaptive attackers both play, the bad bound of a harm covers both.
    """
    numbers = _numbers(result)
    for side in map(_numbers, result.attacks):
        for end, better, worse in ((HIGH, "lower", np.fmax), (LOW, "higher", np.fmin)):
            places = [PLACE[metric.name] for metric in ATTACKING if metric.better == better]
            numbers[end][:, places] = worse(numbers[end][:, places], side[end][:, places])
    return numbers


def _numbers(series: Series) -> Floats:
    return np.array(
        [
            [(row.get(name), *intervals.get(name, [row.get(name)] * 2)) for name in NUMBERS]
            for row, intervals in zip(series.steps, series.intervals, strict=True)
        ],
        float,
    ).transpose(2, 0, 1)
