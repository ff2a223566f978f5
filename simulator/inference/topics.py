"""Topics of items, for people who hide more than single Likes."""

import warnings
from typing import Any

import numpy as np
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from ..arrays import Ints, Matrix
from .training import one_thread

MOST_PEOPLE = 20_000  # an even sample of this many is factorised


@one_thread
def topics(likes: Matrix, count: int) -> Ints:
    """For each item, the NMF component that accounts for most of its Likes.

    An item that nobody likes yet is a topic of its own.
    """
    likes = likes[:: -(-likes.shape[0] // MOST_PEOPLE)]
    used: Any = min(count, *likes.shape)
    factors = NMF(used, init="nndsvda", tol=1e-3, max_iter=100, random_state=0)
    # An exact fit can leave a rounding error under 0, whose root scikit-learn takes.
    with warnings.catch_warnings(), np.errstate(invalid="ignore"):
        # Which component is the largest settles long before the factors do.
        warnings.simplefilter("ignore", ConvergenceWarning)
        people = factors.fit_transform(likes)
    strongest = (factors.components_ * people.sum(axis=0)[:, None]).argmax(axis=0)
    return np.where(likes.sum(axis=0) > 0, strongest, count + np.arange(likes.shape[1]))
