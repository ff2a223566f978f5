"""How alike two people are, from sums over the items that they have in common."""

from typing import Literal, NamedTuple, get_args

import numpy as np
from numba import njit

from ..arrays import Floats, Ints

Similarity = Literal["centred-cosine", "binary-cosine", "pearson", "cosine"]
NEED_RATINGS = ("centred-cosine", "pearson", "cosine")
BRIEF = ("centred-cosine", "binary-cosine")
KINDS: tuple[Similarity, ...] = get_args(Similarity)
_CENTRED, _BINARY, _PEARSON, _COSINE = range(len(KINDS))


class Overlap(NamedTuple):
    """Sums over common items, where x is one person's rating and y each other person's."""

    n: Floats
    x: Floats
    xy: Floats
    y: Floats
    xx: Floats
    yy: Floats


@njit(cache=True)
def alike(
    kind: int, person: int, people: Ints, sums: Floats, profiles: Floats
) -> tuple[Ints, Floats, Ints]:
    """Those whose similarity is positive, that similarity, and how many items they share.

    `kind` is a place in KINDS. `sums` has an `Overlap` for each of `people`: for the `BRIEF`
    kinds only its first three terms, with x less the person's mean. `profiles` has everyone's
    count of ratings, their mean, and their length once centred.
    """
    kept, values = np.empty(len(people), np.int64), np.empty(len(people))
    common, count = np.empty(len(people), np.int64), 0
    size, mean, length = profiles[person, 0], profiles[person, 1], profiles[person, 2]
    for row in range(len(people)):
        other, n, x, xy = people[row], sums[row, 0], sums[row, 1], sums[row, 2]
        if kind == _CENTRED:
            above = xy - profiles[other, 1] * x
            below = _real(length, mean) * _real(profiles[other, 2], profiles[other, 1])
        elif kind == _BINARY:
            above, below = n, np.sqrt(size * profiles[other, 0])
        elif kind == _COSINE:
            above, below = xy, np.sqrt(sums[row, 4] * sums[row, 5])
        else:
            y, xx, yy = sums[row, 3], sums[row, 4], sums[row, 5]
            above = n * xy - x * y
            below = np.sqrt(_real(n * xx - x * x, n * xx) * _real(n * yy - y * y, n * yy))
        # Rounded, so that noise neither turns a zero into a neighbour nor breaks a tie.
        value = np.rint(above / below * 1e10) / 1e10 if below > 0 else 0.0
        kept[count], values[count], common[count] = other, value, n
        count += value > 0
    return kept[:count], values[:count], common[:count]


@njit(cache=True, inline="always")
def _real(spread: float, size: float) -> float:
    """Ratings such as 0.1 that never vary leave a spread of rounding error, which is none."""
    return spread if spread > 1e-12 * abs(size) else 0.0
