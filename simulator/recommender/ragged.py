"""A sparse table whose rows grow and shrink in place, so that a new rating needs no refit."""

import numpy as np
from numba import njit

from ..arrays import Floats, Ints, fits_single

START, SIZE, ROOM = range(3)
# Row r holds `keys[s : s + n]` and `values[s : s + n]`, where `s, n, _ = spans[r]`.
Rows = tuple[Ints, Ints, Floats]


class Ragged:
    def __init__(self, rows: int) -> None:
        self.spans: Ints = np.zeros((rows, 3), np.int64)
        self._keys: Ints = np.empty(0, np.int32)
        self._values: Floats = np.empty(0)
        self._used = 0

    @property
    def arrays(self) -> Rows:
        return self.spans, self._keys, self._values

    def row(self, row: int) -> tuple[Ints, Floats]:
        """The keys are a view, which the next change may overwrite."""
        start, size, _ = self.spans[row].tolist()
        return self._keys[start : start + size], self._values[start : start + size].astype(float)

    def add(self, rows: Ints, keys: Ints, values: Floats) -> None:
        """Values that start in single precision stay so for as long as that is exact."""
        if not self._used:
            self._values = self._values.astype(values.dtype)
        elif self._values.itemsize < values.itemsize and not fits_single(values):
            self._values = self._values.astype(float)
        values = values.astype(self._values.dtype, copy=False)
        needed = _book(self.spans, rows)
        if self._used + needed > len(self._keys):
            length = (self._used + needed) * 2  # pages that are never written take no memory
            self._keys = lengthened(self._keys, length)
            self._values = lengthened(self._values, length)
        self._used = _append(self.arrays, self._used, rows, keys, values)

    def remove(self, rows: Ints, keys: Ints) -> None:
        _remove(self.arrays, rows, keys)


def lengthened(array: np.ndarray, length: int) -> np.ndarray:
    """A copy of `array` with rows of zeros added."""
    longer = np.zeros((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


@njit(cache=True)
def _book(spans: Ints, rows: Ints) -> int:
    """The space that overflowing rows will move to. Marks each with its new room, negated."""
    needed = 0
    for row in rows:
        spans[row, SIZE] += 1
    for row in rows:
        if spans[row, SIZE] > spans[row, ROOM] >= 0:
            room = spans[row, SIZE] * 3 // 2 + 4
            spans[row, ROOM] = -room
            needed += room
        spans[row, SIZE] -= 1
    return needed


@njit(cache=True)
def _append(table: Rows, used: int, rows: Ints, new_keys: Ints, new_values: Floats) -> int:
    spans, keys, values = table
    for entry in range(len(rows)):
        span = spans[rows[entry]]
        if span[ROOM] < 0:
            for place in range(span[SIZE]):
                keys[used + place] = keys[span[START] + place]
                values[used + place] = values[span[START] + place]
            span[START], span[ROOM] = used, -span[ROOM]
            used += span[ROOM]
        keys[span[START] + span[SIZE]] = new_keys[entry]
        values[span[START] + span[SIZE]] = new_values[entry]
        span[SIZE] += 1
    return used


@njit(cache=True)
def _remove(table: Rows, rows: Ints, old_keys: Ints) -> None:
    spans, keys, values = table
    for entry in range(len(rows)):
        span = spans[rows[entry]]
        last = span[START] + span[SIZE] - 1
        # Searched backwards, since what is removed is mostly a fake account's recent rating.
        for place in range(last, span[START] - 1, -1):
            if keys[place] == old_keys[entry]:
                keys[place], values[place] = keys[last], values[last]
                span[SIZE] -= 1
                break
