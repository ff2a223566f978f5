"""Work that runs in one process have in common, such as a first fit, is done once."""

from collections import OrderedDict
from collections.abc import Callable
from hashlib import sha256
from typing import Any

import numpy as np

from ..arrays import Matrix

# What is kept may hold on to its Likes. The latest stays, however many it has.
_MOST_LIKES, _MOST_KEPT = 3_000_000, 64
_kept: OrderedDict[bytes, tuple[int, Any]] = OrderedDict()


def once[T](work: Callable[[], T], likes: Matrix, *settings: Any) -> T:
    """`work` depends on nothing but the `likes`, which are all 1, and `settings`."""
    digest = sha256(repr(likes.shape).encode())
    for part in (likes.indptr, likes.indices, *settings):
        data = (
            np.ascontiguousarray(part).data if isinstance(part, np.ndarray) else repr(part).encode()
        )
        digest.update(sha256(data).digest())
    if (entry := _kept.pop(key := digest.digest(), None)) is None:
        room = _MOST_LIKES - likes.nnz
        while _kept and (sum(n for n, _ in _kept.values()) > room or len(_kept) >= _MOST_KEPT):
            _kept.popitem(last=False)
        entry = likes.nnz, work()
    _kept[key] = entry
    return entry[1]
