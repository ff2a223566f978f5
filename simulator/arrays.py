"""Names for the array types that cross module borders, and sums over their rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Texts = NDArray[np.object_]
# A scipy.sparse.csr_array. SciPy ships no type information for it.
Matrix = Any


def offsets(rows: Ints, count: int) -> Ints:
    """Where each of `count` rows starts in the sorted `rows`, and where the last one ends."""
    return np.searchsorted(rows, np.arange(count + 1))


def ranks_within(rows: Ints, keys: Floats) -> Ints:
    """Each entry's rank from 0, by key, among its row. `rows` is sorted, keys lie in [0, 1)."""
    ranks = np.empty(len(rows), np.int64)
    sizes = np.bincount(rows)
    starts = np.cumsum(sizes) - sizes
    ranks[np.argsort(rows + keys / 2, kind="stable")] = np.arange(len(rows)) - starts[rows]
    return ranks


def descending(values: Floats | Ints) -> Ints:
    """Positions from the largest value to the smallest; ties keep their order."""
    return np.argsort(-values, kind="stable")


# numpy's set routines take some 40 µs to choose a method, which was a fifth of an attack.


def within(values: Ints, others: Ints) -> Bools:
    """As `np.isin`."""
    if not len(others):
        return np.zeros(len(values), bool)
    others = np.sort(others)
    return others.take(others.searchsorted(values), mode="clip") == values


def union(*parts: Ints) -> Ints:
    """As `np.union1d`: sorted, and each once."""
    values = np.sort(np.concatenate(parts))
    first = np.ones(len(values), bool)
    first[1:] = values[1:] != values[:-1]
    return values[first]


def without(values: Ints, others: Ints) -> Ints:
    """As `np.setdiff1d`."""
    return union(values[~within(values, others)])
