"""implicit's models, behind the protocol for a user's own recommender."""

import warnings
from importlib.metadata import version
from typing import Any

import numpy as np
from scipy import sparse

from ..arrays import Ints, Matrix
from ..data.population import Scale
from ..errors import SettingError, suggest
from .libraries import Library, blamed
from .own import Profile

# Those that can recommend to an account that they were not fitted on.
_IMPLICIT = {
    "CosineRecommender": "nearest_neighbours",
    "TFIDFRecommender": "nearest_neighbours",
    "BM25Recommender": "nearest_neighbours",
    "AlternatingLeastSquares": "cpu.als",
}


class Implicit(Library):
    """A model of implicit, fitted on plain Likes. It gives lists."""

    kind: str = "implicit"

    def draws_on(self) -> str:
        return version("implicit")

    def _classes(self) -> dict[str, str]:
        return {name: f"implicit.{module}" for name, module in _IMPLICIT.items()}

    def model(self, scale: Scale | None, like_at: float | None) -> Any:
        built = self._built()
        if not any(
            one.__name__ in (*_IMPLICIT, "ItemItemRecommender") for one in type(built).__mro__
        ):
            problem = f"it cannot recommend to a new account. {suggest('', _IMPLICIT)}"
            raise SettingError("recommender", problem)
        return _Implicit(built, -np.inf if like_at is None or scale is None else like_at)


class _Implicit:
    def __init__(self, model: Any, like_at: float) -> None:
        self._model, self._like_at = model, like_at

    @blamed("implicit")
    def fit(self, ratings: Matrix) -> None:
        self._items = ratings.shape[1]
        self._model.user_factors = self._model.item_factors = None  # or it starts from its last
        self._model.num_threads = 1
        # Its own models pass each other matrices that they then warn of.
        with warnings.catch_warnings(action="ignore"):
            self._model.fit(self._likes(ratings), show_progress=False)

    @blamed("implicit")
    def top(self, profile: Profile, count: int) -> Ints:
        own = (profile.ratings, profile.items, [0, len(profile.items)])
        if not (likes := self._likes(sparse.csr_array(own, (1, self._items)))).nnz:
            return profile.items[:0]
        room = min(count + len(profile.items), self._items)
        items, scores = self._model.recommend(0, likes, room, recalculate_user=True)
        return items[(scores > 0) & ~np.isin(items, profile.items)][:count]

    def _likes(self, ratings: Matrix) -> Any:
        entries = (ratings.data >= self._like_at).astype(float), ratings.indices, ratings.indptr
        likes: Any = sparse.csr_matrix(entries, ratings.shape, copy=True)
        likes.eliminate_zeros()
        return likes
