"""A run's numbers alone, small enough to keep for thousands of runs."""

import numpy as np

from ..simulator.arrays import Floats
from ..simulator.auditor.metrics import NUMBERS
from ..simulator.results import Series

VALUE, LOW, HIGH = range(3)
PLACE = {name: place for place, name in enumerate(NUMBERS)}


def trace(series: Series) -> Floats:
    """(value, low, high) × steps × metrics. NaN is blank; a count is its own bounds."""
    return np.array(
        [
            [(row[name], *intervals.get(name, [row[name]] * 2)) for name in NUMBERS]
            for row, intervals in zip(series.steps, series.intervals, strict=True)
        ],
        float,
    ).transpose(2, 0, 1)
