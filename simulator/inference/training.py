"""Fit a model on the panel, with cross-validation."""

from functools import cached_property

import numpy as np
from scipy.stats import rankdata
from threadpoolctl import ThreadpoolController

from ..arrays import Bools, Floats, Ints, Matrix
from .models import TraitModel
from .scorer import Scorer

FOLDS = 5
# On one thread, sums come out the same whatever the machine's cores or a study's workers.
one_thread = ThreadpoolController().wrap(limits=1)


def auc(scores: Floats, labels: Bools) -> float:
    """The chance that a holder outscores a non-holder; ties count half (Mann–Whitney)."""
    holders = int(labels.sum())
    wins = rankdata(scores)[labels].sum() - holders * (holders + 1) / 2
    return float(wins / (holders * (len(labels) - holders)))


def stratified_folds(labels: Bools, rng: np.random.Generator) -> Ints:
    folds = np.empty(len(labels), np.int64)
    folds[np.lexsort((rng.random(len(labels)), labels))] = np.arange(len(labels)) % FOLDS
    return folds


class Fit:
    """A model trained on the panel. Without a `strength`, cross-validation picks one."""

    @one_thread
    def __init__(
        self,
        model: TraitModel,
        likes: Matrix,
        labels: Bools,
        rng: np.random.Generator,
        strength: float | None = None,
    ) -> None:
        self.model = model
        self._labels = labels
        self._folds = stratified_folds(labels, rng)
        self._basis = model.basis(likes, int(rng.integers(2**31)))
        self._features = likes if self._basis is None else likes @ self._basis
        self.strength = self._tune(likes) if strength is None else strength
        self.scorer = self._scorer(np.ones(len(labels), bool), self.strength)

    def out_of_fold(self, likes: Matrix) -> Floats:
        """Score the panel's `likes`, each person by the model that was not trained on them."""
        scores = np.empty(len(self._labels))
        for fold, scorer in enumerate(self._fold_scorers):
            scores[self._folds == fold] = scorer.scores(likes[self._folds == fold])
        return scores

    @cached_property
    @one_thread
    def _fold_scorers(self) -> list[Scorer]:
        return [self._scorer(self._folds != fold, self.strength) for fold in range(FOLDS)]

    def _scorer(self, rows: Bools, strength: float) -> Scorer:
        weights = self.model.fit(self._features[rows], self._labels[rows], strength)
        return Scorer(weights if self._basis is None else self._basis @ weights)

    def _tune(self, likes: Matrix) -> float:
        def total_auc(strength: float) -> float:
            return sum(
                auc(self._scorer(~held, strength).scores(likes[held]), self._labels[held])
                for held in (self._folds == fold for fold in range(FOLDS))
            )

        strengths = self.model.strengths()
        return strengths[0] if len(strengths) == 1 else max(strengths, key=total_auc)
