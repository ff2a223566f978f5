"""The leading right singular vectors of the Likes."""

from typing import Any

import numpy as np
from numba import njit
from scipy import linalg
from sklearn.utils.extmath import randomized_svd

from ..arrays import Floats, Ints, Matrix

MANY_LIKES = 5_000_000  # fewer are not worth compiling for
_PASSES, _SPARE = 6, 12
_STRIP = 32  # axes at a time, so that they stay in the processor's cache


def leading_axes(likes: Matrix, count: int, seed: int) -> Floats:
    """Items × `count`, by randomised subspace iteration (Halko et al. 2011). Likes are all 1."""
    if likes.nnz < MANY_LIKES:
        return randomized_svd(likes, count, random_state=seed)[2].T
    shape = likes.shape[1], min(count + _SPARE, likes.shape[1])
    axes: Any = np.random.default_rng(seed).standard_normal(shape, np.float32)
    for _ in range(_PASSES):
        axes = linalg.qr(axes, mode="economic", check_finite=False)[0]
        for first in range(0, shape[1], _STRIP):
            strip = axes[:, first : first + _STRIP]
            strip[:] = _there_and_back(likes.indptr, likes.indices, np.ascontiguousarray(strip))
    return linalg.svd(axes, full_matrices=False)[0][:, :count].astype(float)


@njit(cache=True)
def _there_and_back(starts: Ints, items: Ints, axes: Floats) -> Floats:
    """`likes.T @ (likes @ axes)`, in one pass and with no multiplying."""
    result, total = np.zeros_like(axes), np.empty_like(axes[0])
    for person in range(len(starts) - 1):
        own = items[starts[person] : starts[person + 1]]
        total[:] = 0
        for item in own:
            for axis in range(len(total)):
                total[axis] += axes[item, axis]
        for item in own:
            for axis in range(len(total)):
                result[item, axis] += total[axis]
    return result
