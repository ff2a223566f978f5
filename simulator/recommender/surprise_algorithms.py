"""Surprise's algorithms, behind the protocol for a user's own recommender."""

from copy import deepcopy
from importlib.metadata import version
from typing import Any

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints, Matrix
from ..data.population import Scale
from ..errors import SettingError, optional
from .libraries import Library, blamed, refuse_unknown
from .own import Profile

_SURPRISE = (
    *("KNNWithMeans", "KNNBasic", "KNNWithZScore", "KNNBaseline", "SVD", "SVDpp", "NMF"),
    *("SlopeOne", "CoClustering", "BaselineOnly"),
)
_OPTIONS = {
    "sim_options": "name user_based min_support shrinkage",
    "bsl_options": "method n_epochs reg reg_i reg_u learning_rate",
}


class Surprise(Library):
    """An algorithm of Surprise. It predicts ratings; a fallback to a mean counts as no answer.

    It is fitted again for each probe. That is quick for user-based `KNNWithMeans` and `KNNBasic`,
    which need only the probe's neighbours, and slow for the others.
    """

    kind: str = "surprise"

    def draws_on(self) -> str:
        return version("scikit-surprise")

    def _classes(self) -> dict[str, str]:
        return dict.fromkeys(_SURPRISE, "surprise")

    def model(self, scale: Scale | None, like_at: float | None) -> Any:
        if scale is None:
            raise SettingError("recommender", "Surprise needs ratings, and the data has none.")
        for block, known in _OPTIONS.items():
            refuse_unknown(self.params.get(block, {}), known.split(), f"recommender.params.{block}")
        with blamed("Surprise"):
            return _Surprise(self._built(), scale)


class _Surprise:
    def __init__(self, algorithm: Any, scale: Scale) -> None:
        algorithm.verbose = False
        self._algorithm, self._scale = algorithm, scale
        options = getattr(algorithm, "sim_options", {})
        self._support = max(options.get("min_support", 1), 1)
        self._local = (
            type(algorithm).__name__ in _SURPRISE[:2]
            and options.get("user_based", True)
            and options.get("name") != "pearson_baseline"
        )

    def fit(self, ratings: Matrix) -> None:
        self._ratings, self._raters = ratings, ratings.tocsc()
        self._whole = self._probed = self._probe = None

    @blamed("Surprise")
    def predict(self, profile: Profile, items: Ints) -> Floats:
        if (row := profile.person) is None:
            model, row = self._with(profile)
        else:
            model = self._whole = self._whole or self._trained(self._ratings)
        return np.array([_answer(model, row, item) for item in items.tolist()], float)

    def _with(self, profile: Profile) -> tuple[Any, int]:
        """Fitted with the new account as its last row, and that row."""
        probe = profile.items.tobytes() + profile.ratings.tobytes()
        if self._probed is None or probe != self._probe:
            others = self._ratings
            if self._local:
                common = np.bincount(self._raters[:, profile.items].indices)
                others = others[np.flatnonzero(common >= self._support)]
            own = (profile.ratings, profile.items, [0, len(profile.items)])
            rows = sparse.vstack([others, sparse.csr_array(own, (1, others.shape[1]))], "csr")
            self._probe, self._probed = probe, (self._trained(rows), others.shape[0])
        return self._probed

    def _trained(self, ratings: Matrix) -> Any:
        if not ratings.nnz:
            return None
        surprise, table = optional("surprise", "surprise"), ratings.tocoo()
        rows = zip(table.row.tolist(), table.col.tolist(), table.data.tolist(), strict=True)
        reader = surprise.Reader(rating_scale=(self._scale.low, self._scale.high))
        trainset = surprise.Dataset(reader).construct_trainset([(*row, None) for row in rows])
        return deepcopy(self._algorithm).fit(trainset)


def _answer(model: Any, row: int, item: int) -> float:
    """NaN wherever Surprise would fall back on a mean, which it does not always say."""
    try:
        asker, asked = model.trainset.to_inner_uid(row), model.trainset.to_inner_iid(item)
    except AttributeError, ValueError:  # no ratings at all, or none of theirs or of it
        return np.nan
    if hasattr(model, "freq"):  # SlopeOne's counts of people who rated two items
        own = [rated for rated, _ in model.trainset.ur[asker]]
        if not np.asarray(model.freq)[asked, own].any():
            return np.nan
    answer = model.predict(row, item)
    few = answer.details.get("actual_k", np.inf) < max(getattr(model, "min_k", 1), 1)
    return np.nan if few or answer.details["was_impossible"] else answer.est
