"""Which items belong together."""

import warnings

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ..arrays import Matrix
from ..data.population import Population
from ..inference.shared import once
from ..inference.training import one_thread

MOST = 8
# There are fewer where so many singular values are clear, and the next is smaller by this factor.
_CLEAR, _GAP = 0.5, 1.5


def communities(population: Population) -> Matrix:
    """Items × communities: the categories or, without two of those, clusters of co-Likes."""
    if len(population.category_names) > 1:
        return population.categories
    likes = population.matrix(population.is_like)
    return once(lambda: _clusters(likes), likes, "communities")


@one_thread
def _clusters(likes: Matrix) -> Matrix:
    """Spectral clustering of the items (after Dhillon 2001). A fact of the data: no seed."""
    from sklearn.cluster import KMeans  # slow to import, and most data has categories

    people, items = (sparse.diags_array(likes.sum(axis).clip(1) ** -0.5) for axis in (1, 0))
    _, strengths, axes = randomized_svd(
        people @ likes @ items, min(MOST + 1, *likes.shape), random_state=0
    )
    gaps = np.flatnonzero((strengths[:-1] > _GAP * strengths[1:]) & (strengths[:-1] > _CLEAR))
    count = int(gaps[-1]) + 1 if gaps.any() else min(MOST, len(strengths))
    directions = normalize(axes[:count].T)
    with warnings.catch_warnings():
        # It warns when there are fewer distinct items than clusters; empty ones do no harm.
        warnings.simplefilter("ignore", ConvergenceWarning)
        cluster = KMeans(count, random_state=0).fit_predict(directions)
    places = (np.arange(len(cluster)), cluster)
    return sparse.csr_array((np.ones(len(cluster)), places), shape=(len(cluster), count))
