"""A scikit-learn model that the user has trained already."""

from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from pydantic.json_schema import SkipJsonSchema
from scipy import sparse
from sklearn.base import clone
from sklearn.utils import get_tags

from ..arrays import Bools, Texts
from ..config import Held
from ..data import cells
from ..data.traits import Cell, Trait
from ..errors import InputError, SettingError, optional
from .classifiers import Classifier, Inputs
from .scorer import Scorer

_KEY = "targeter.model"
_POOR = 0.5  # of its columns, and of the items


class Fitted(Classifier):
    """Your own fitted classifier or pipeline, which takes a row of 0s and 1s for each person.

    It is used as it is until the targeter retrains, which fits a copy of it on the panel.
    """

    pretrained = True

    kind: str = "fitted"
    file: SkipJsonSchema[Held] | Path
    """A skops file. Only types that skops trusts are loaded."""
    features: tuple[str, ...] = ()
    """The item id of each of its columns. Without it, the names that it was fitted with."""
    positive: Cell | None = None
    """Its class for holders. Without it, the trait's `equals`, or else 1 or true."""

    _ready: Held | None = None  # the estimator, and its inputs
    _again: bool = False

    @property
    def name(self) -> str:
        return "yours"

    def draws_on(self) -> str:
        return "" if isinstance(self.file, Held) else sha256(self.file.read_bytes()).hexdigest()

    def estimator(self) -> Any:
        return clone(self._matched()[0])

    def renewed(self) -> Self:
        twin = self.model_copy()
        twin._again = True
        return twin

    def fit(self, features: Any, labels: Bools, strength: float, seed: int) -> Scorer:
        if self._again:
            return super().fit(features, labels, strength, seed)
        estimator = self._matched()[0]
        return self._scorer(estimator, int(_among(estimator, [self.positive]).argmax()), features)

    def suited(self, item_ids: Texts, trait: Trait | None) -> Self:
        estimator = self._ready.value[0] if self._ready else self._loaded()
        if not hasattr(estimator, "classes_"):
            raise SettingError(_KEY, "this is not a fitted scikit-learn classifier. Fit it first.")
        twin = self.model_copy(update={"positive": self._positive(estimator, trait)})
        twin._ready = Held((estimator, self._columns(estimator, item_ids)), self.name)
        return twin

    def _inputs(self, estimator: Any) -> Inputs:
        return self._matched()[1]

    def _matched(self) -> tuple[Any, Inputs]:
        if self._ready is None:
            raise InputError(f"a fitted model can only be the one in `{_KEY}`. Move it there.")
        return self._ready.value

    def _loaded(self) -> Any:
        if isinstance(self.file, Held):
            return self.file.value
        skops = optional("skops.io", "skops")
        try:
            return skops.load(self.file)
        except Exception as error:  # it has many, and one for types that it does not trust
            raise SettingError(
                f"{_KEY}.file",
                f"{self.file} cannot be loaded: {str(error)[:300].rstrip('.')}. Save the model "
                "with skops.io.dump, or pass it from Python. A pickle is never opened.",
            ) from error

    def _positive(self, estimator: Any, trait: Trait | None) -> Any:
        equals = trait and trait.equals
        wanted = [list(equals) if isinstance(equals, tuple) else [equals]]
        if self.positive is not None:
            wanted = [[self.positive]]
        elif _among(estimator, [0, 1, False, True]).all():
            wanted.append([1, True])
        for values in wanted:
            if (matches := _among(estimator, values)).sum() == 1:
                return cells.text(estimator.classes_[matches.argmax()])
        classes = ", ".join(map(str, estimator.classes_[:10]))
        raise SettingError(f"{_KEY}.positive", f"say which class has the trait: {classes}.")

    def _columns(self, estimator: Any, item_ids: Texts) -> Inputs:
        own = getattr(estimator, "feature_names_in_", None)
        ids = list(self.features) or ([] if own is None else list(own))
        if not ids or len(ids) != getattr(estimator, "n_features_in_", len(ids)):
            raise SettingError(
                f"{_KEY}.features",
                "cannot tell which item each of the model's columns is. Fit it on a data frame "
                "whose columns are the item ids, or list one id for each column here.",
            )
        items = pd.Index(item_ids).get_indexer(pd.Index(ids))
        if len(known := np.flatnonzero(items >= 0)) < _POOR * min(len(ids), len(item_ids)):
            raise SettingError(
                f"{_KEY}.features",
                f"only {len(known):,} of the model's {len(ids):,} columns are item ids; "
                f"'{ids[items.argmin()][:60]}' is not. List each column's item id here.",
            )
        places = items[known].astype(np.int32), known.astype(np.int32)
        select = sparse.csr_array((np.ones(len(known)), places), shape=(len(item_ids), len(ids)))
        return Inputs(own is not None or not get_tags(estimator).input_tags.sparse, select, own)


def _among(estimator: Any, values: list[Any]) -> Bools:
    classes = pd.Series([cells.text(one) for one in estimator.classes_], dtype=str)
    return cells.among(classes, values).to_numpy()
