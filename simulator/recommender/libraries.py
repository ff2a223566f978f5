"""Surprise's and implicit's recommenders, behind the protocol for a user's own."""

import warnings
from abc import abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from importlib.metadata import version
from inspect import signature
from typing import Any

import numpy as np
from pydantic import Field, JsonValue
from pydantic.json_schema import SkipJsonSchema
from scipy import sparse

from ..arrays import Floats, Ints, Matrix
from ..config import Held
from ..data.population import Scale
from ..errors import InputError, SettingError, optional, suggest
from .own import Adapter, Profile

_SURPRISE = (
    *("KNNWithMeans", "KNNBasic", "KNNWithZScore", "KNNBaseline", "SVD", "SVDpp", "NMF"),
    *("SlopeOne", "CoClustering", "BaselineOnly"),
)
_OPTIONS = {
    "sim_options": "name user_based min_support shrinkage",
    "bsl_options": "method n_epochs reg reg_i reg_u learning_rate",
}
# Those that can recommend to an account that they were not fitted on.
_IMPLICIT = {
    "CosineRecommender": "nearest_neighbours",
    "TFIDFRecommender": "nearest_neighbours",
    "BM25Recommender": "nearest_neighbours",
    "AlternatingLeastSquares": "cpu.als",
}


class _Library(Adapter):
    algorithm: SkipJsonSchema[Held] | str
    """The name of its class."""
    params: dict[str, JsonValue] = Field(default_factory=dict)
    """Its parameters. Without a `random_state`, that is 0."""

    @abstractmethod
    def _classes(self) -> dict[str, str]:
        """The module of each that may be named, so that a scenario can import nothing else."""

    def _built(self) -> Any:
        if isinstance(self.algorithm, Held):
            if self.params:
                raise SettingError("recommender.params", "an object has its own. Remove these.")
            built = deepcopy(self.algorithm.value)
        elif module := self._classes().get(self.algorithm):
            made: Any = getattr(optional(module, self.kind), self.algorithm)
            _refuse_unknown(self.params, _parameters(made), "recommender.params")
            try:
                # implicit warns of threads that it is never fitted with.
                with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                    built = made(**deepcopy(self.params))
            except (TypeError, ValueError) as error:
                raise SettingError("recommender.params", f"{error}.") from error
        else:
            hint = suggest(self.algorithm, self._classes())
            raise SettingError("recommender.algorithm", f"cannot be '{self.algorithm}'. {hint}")
        if getattr(built, "random_state", 0) is None:
            built.random_state = 0
        return built


def _parameters(made: type) -> list[str]:
    """Surprise's classes take any other keyword too, and ignore it."""
    own = signature(made).parameters.values()
    return [one.name for one in own if one.kind is not one.VAR_KEYWORD]


def _refuse_unknown(given: Any, known: Collection[str], key: str) -> None:
    if not isinstance(given, dict):
        raise SettingError(key, "should be a block of keys and values, such as `{key: value}`.")
    for name in given:
        if name not in known:
            raise SettingError(f"{key}.{name}", f"unknown key. {suggest(name, known)}")


@contextmanager
def _blamed(library: str) -> Iterator[None]:
    """Neither library looks at its parameters until it uses them."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        said = f"{type(error).__name__}: {str(error)[:200]}"
        problem = (
            f"it fails on this data. Change its `params` or `algorithm`. {library} says: {said}"
        )
        raise SettingError("recommender", problem) from error


class Surprise(_Library):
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
            _refuse_unknown(
                self.params.get(block, {}), known.split(), f"recommender.params.{block}"
            )
        with _blamed("Surprise"):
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

    @_blamed("Surprise")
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


class Implicit(_Library):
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

    @_blamed("implicit")
    def fit(self, ratings: Matrix) -> None:
        self._items = ratings.shape[1]
        self._model.user_factors = self._model.item_factors = None  # or it starts from its last
        self._model.num_threads = 1
        # Its own models pass each other matrices that they then warn of.
        with warnings.catch_warnings(action="ignore"):
            self._model.fit(self._likes(ratings), show_progress=False)

    @_blamed("implicit")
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
