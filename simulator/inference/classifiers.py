"""scikit-learn's classifiers as trait models."""

import warnings
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
import pandas as pd
from pydantic import Field, JsonValue, model_validator
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import Pipeline
from sklearn.utils import all_estimators, get_tags

from ..arrays import Bools, Floats, Matrix
from ..config import complaint
from ..errors import InputError, suggest
from .models import TraitModel
from .scorer import BlackBox, Linear, Scorer

MAX_DENSE = 200_000_000  # cells of people × items, for a classifier that takes no sparse input
_CHUNK = 5_000_000  # dense cells scored at a time


class Classifier(TraitModel):
    """Scores that turn out to be a sum of weights get exact efforts; others are searched."""

    search: int = Field(default=100, ge=1, le=100_000)
    """How many sets of Likes the counterfactual search extends before it gives up on a person."""

    @abstractmethod
    def estimator(self) -> Any:
        """An unfitted scikit-learn classifier."""

    def fit(self, features: Any, labels: Bools, strength: float, seed: int) -> Scorer:
        estimator = self.estimator()
        with self._blamed():
            # A part that is no estimator, such as a splitter of folds, may have a state too.
            for part in (estimator, *estimator.get_params().values()):
                if getattr(part, "random_state", 0) is None:
                    part.random_state = seed
            inputs = self._inputs(estimator)
        if inputs.dense and np.prod(features.shape) > MAX_DENSE:
            raise InputError(
                f"{self.name} takes no sparse data, and the panel's people × items is more than "
                f"{MAX_DENSE:,}. Raise `data.min_item_likes`, or choose another classifier."
            )
        # The model is audited as the scenario sets it, converged or not.
        with self._blamed(), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            estimator.fit(inputs(features), labels.astype(int))
        return self._scorer(estimator, 1, features)

    def _inputs(self, estimator: Any) -> Inputs:
        return Inputs(dense=not get_tags(estimator).input_tags.sparse)

    def _scorer(self, estimator: Any, positive: int, likes: Matrix) -> Scorer:
        """`positive` is the place of the holders' class."""
        with self._blamed():
            decision = _Decision(estimator, self._inputs(estimator), positive)
            box = BlackBox(decision, likes.shape[1], self.search)
            scores = box.scores(likes)
        additive = np.allclose(scores, likes @ box.weights + box.empty, rtol=0, atol=1e-6)
        return Linear(box.weights, box.empty) if additive else box

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, IndexError, AttributeError) as error:
            said = " ".join(str(error).split())[:300]
            raise InputError(
                f"{self.name} cannot learn from or score these Likes. Change its `params`, or "
                f"choose another classifier. scikit-learn says: {said}"
            ) from error


@dataclass(frozen=True, eq=False)
class Inputs:
    """Likes, in the form that a classifier takes."""

    dense: bool
    select: Matrix | None = None  # items × its columns
    names: Sequence[str] | None = None  # of those, if it takes a data frame

    def __call__(self, likes: Matrix) -> Any:
        likes = likes if self.select is None else likes @ self.select
        if self.names is not None:
            return pd.DataFrame(likes.toarray(), columns=pd.Index(self.names))
        return likes.toarray() if self.dense else likes


class _Decision:
    """A classifier's finest ranking. Probabilities come last: they round to 1, and tie."""

    def __init__(self, estimator: Any, inputs: Inputs, positive: int) -> None:
        methods = ("decision_function", "predict_joint_log_proba", "predict_proba", "predict")
        methods = methods if len(estimator.classes_) == 2 else ("predict_proba",)
        self._steps, estimator = _unwrapped(estimator)
        name = next((one for one in methods if hasattr(estimator, one)), methods[0])
        self._method, self._inputs, self._positive = getattr(estimator, name), inputs, positive
        self._second = estimator.classes_[1] if name == "predict" else None

    def __call__(self, likes: Matrix) -> Floats:
        rows = max(_CHUNK // likes.shape[1], 1) if self._inputs.dense else likes.shape[0]
        chunks = (self._inputs(likes[at : at + rows]) for at in range(0, likes.shape[0], rows))
        values = np.concatenate([self._scores(chunk) for chunk in chunks])
        values = np.asarray(values if self._second is None else values == self._second, float)
        if not np.isfinite(values).all():
            raise ValueError("its scores are not all finite numbers")
        if values.ndim == 2 and values.shape[1] > 2:
            return values[:, self._positive]
        scores = values[:, 1] - values[:, 0] if values.ndim == 2 else values
        return scores if self._positive else -scores

    def _scores(self, features: Any) -> Any:
        for step in self._steps:
            features = step.transform(features)
        return self._method(features)


def _unwrapped(estimator: Any, steps: tuple[Any, ...] = ()) -> tuple[tuple[Any, ...], Any]:
    """Its transformers, and the classifier at their end, whose methods a wrapper may hide."""
    if type(estimator) is Pipeline:
        first = (step for _, step in estimator.steps[:-1] if step not in (None, "passthrough"))
        return _unwrapped(estimator[-1], (*steps, *first))
    best = getattr(estimator, "best_estimator_", None)
    return (steps, estimator) if best is None else _unwrapped(best, steps)


class Boosting(Classifier):
    """Gradient-boosted trees: not linear, so one Like's worth depends on the others."""

    kind: str = "boosting"
    trees: int = Field(default=200, ge=1, le=10_000)
    """How many trees."""
    depth: int = Field(default=3, ge=1, le=32)
    """The depth of each tree."""

    def estimator(self) -> Any:
        return GradientBoostingClassifier(
            n_estimators=self.trees, max_depth=self.depth, max_features="sqrt", min_samples_leaf=5
        )


class Sklearn(Classifier):
    """Any classifier of scikit-learn, by name."""

    kind: str = "sklearn"
    classifier: str
    """Its class, such as `RandomForestClassifier` or `LinearSVC`."""
    params: dict[str, JsonValue] = Field(default_factory=dict)
    """Its parameters. One that is a classifier itself is `{classifier: NAME, params: {...}}`."""

    @property
    def name(self) -> str:
        return type(self.estimator()).__name__.removesuffix("Classifier")

    @model_validator(mode="after")
    def _builds(self) -> Self:
        self.estimator()
        return self

    def estimator(self) -> Any:
        return _built({"classifier": self.classifier, "params": self.params})


@cache
def _classifiers() -> dict[str, Any]:
    """Only these can be named, so that a scenario can import nothing else."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return dict(all_estimators("classifier"))


def _built(value: Any) -> Any:
    if isinstance(value, list):
        parts = [_built(part) for part in value]
        return tuple(parts) if parts and isinstance(parts[0], str) else parts
    if not isinstance(value, dict):
        return value
    if "classifier" not in value:
        return {int(key) if key.isdecimal() else key: part for key, part in value.items()}
    name, known = str(value["classifier"]).rpartition(".")[2], _classifiers()
    if name not in known:
        problem = f"scikit-learn has no classifier called '{name}'. {suggest(name, known)}"
        raise complaint(problem, "classifier")
    given = value.get("params") or {}
    if not isinstance(given, dict):
        raise complaint(f"the `params` of {name} should be a block of keys and values.", "params")
    if given.get("verbose"):
        raise complaint("`verbose` would print into the report. Remove it.", "params")
    try:
        return known[name](**{key: _built(part) for key, part in given.items()})
    except TypeError as error:
        raise complaint(f"{str(error).replace('.__init__()', '')}.", "params") from error
