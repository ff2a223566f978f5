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
_BLOCK = 250_000  # entries worked on at a time, so that their temporaries stay small


def offsets(rows: Ints, count: int) -> Ints:
    """Where each of `count` rows starts in the sorted `rows`, and where the last one ends."""
    return np.searchsorted(rows, np.arange(count + 1, dtype=rows.dtype))


def blocks(entries: int) -> list[slice]:
    return [slice(start, start + _BLOCK) for start in range(0, entries, _BLOCK)]


def row_blocks(starts: Ints) -> list[Ints]:
    """The rows with these offsets, in runs of about a block's entries."""
    ends = np.searchsorted(starts, np.arange(_BLOCK, starts[-1], _BLOCK))
    return [rows for rows in np.split(np.arange(len(starts) - 1), ends) if len(rows)]


def ranks_within(rows: Ints, keys: Floats | None = None) -> Ints:
    """Each entry's rank from 0 among its row, by key if there are keys.

    `rows` is sorted, and keys lie in [0, 1).
    """
    rows = rows - rows[:1].sum()
    sizes = np.bincount(rows)
    ranks = np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows]
    if keys is not None:
        ranks[np.argsort(rows + keys / 2, kind="stable")] = ranks.copy()
    return ranks


def descending(values: Floats | Ints, count: int | None = None) -> Ints:
    """Positions from the largest value to the smallest, or the first `count`. Ties keep order."""
    if count is None or not 0 < count < len(values) // 4:
        return np.argsort(-values, kind="stable")[:count]
    least = -np.partition(-values, count - 1)[count - 1]
    above, tied = np.flatnonzero(values > least), np.flatnonzero(values == least)
    return np.concatenate([above[descending(values[above])], tied[: count - len(above)]])


def fits_single(values: Floats) -> bool:
    """Whether single precision holds every one exactly."""
    with np.errstate(over="ignore"):
        return all((values[b].astype(np.float32) == values[b]).all() for b in blocks(len(values)))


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
