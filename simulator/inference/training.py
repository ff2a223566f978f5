"""Fit a model on the panel, with cross-validation."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from scipy.stats import rankdata
from threadpoolctl import ThreadpoolController

from ..arrays import Bools, Floats, Ints, Matrix
from .models import TraitModel
from .scorer import Linear, Scorer

FOLDS = 5
# Weaker regularisation is the slowest to fit, and is not tried once AUC has fallen by this much.
_PAST_THE_PEAK = 0.003
# On one thread, sums come out the same whatever the machine's cores or a study's workers.
one_thread = ThreadpoolController().wrap(limits=1)


def auc(scores: Floats, labels: Bools) -> float:
    """The chance that a holder outscores a non-holder; ties count half (Mann–Whitney)."""
    holders = int(labels.sum())
    wins = rankdata(scores)[labels].sum() - holders * (holders + 1) / 2
    return float(wins / (holders * (len(labels) - holders)))


def stratified_folds(labels: Bools, rng: np.random.Generator, count: int = FOLDS) -> Ints:
    folds = np.empty(len(labels), np.int64)
    folds[np.lexsort((rng.random(len(labels)), labels))] = np.arange(len(labels)) % count
    return folds


class Fit:
    """A model trained on the panel. Without a `strength`, cross-validation picks one.

    A `basis` saves working one out, for fits that can share it. `again` is for a retraining.
    `recall` gives the `likes` once more, so that they need not be kept for `out_of_fold`.
    """

    @one_thread
    def __init__(
        self,
        model: TraitModel,
        likes: Matrix,
        labels: Bools,
        rng: np.random.Generator,
        strength: float | None = None,
        basis: Floats | None = None,
        again: bool = False,
        recall: Callable[[], Matrix] | None = None,
    ) -> None:
        self.model = model
        self._learner = model = model.renewed() if again else model
        self._labels = labels
        self._folds = stratified_folds(labels, rng)
        self._seed = int(rng.integers(2**31))
        self._basis = model.basis(likes, self._seed) if basis is None else basis
        self._tuned: list[Scorer] = []  # one for each fold, if tuning left them
        self._features: Any = likes if self._basis is None else likes @ self._basis
        self.strength = self._tune() if strength is None else strength
        self.scorer = self._of_likes(model.fit(self._features, labels, self.strength, self._seed))
        self._recall = recall if self._basis is None and not self._tuned else None
        if self._tuned or self._recall:
            self._features = None

    def out_of_fold(self, likes: Callable[[Bools], Matrix]) -> Floats:
        """Score each of the panel by the model that was not trained on them. `likes` gives rows."""
        scores = np.empty(len(self._labels))
        for fold, scorer in enumerate(self._fold_scorers):
            scores[self._folds == fold] = scorer.scores(likes(self._folds == fold))
        return scores

    @cached_property
    @one_thread
    def _fold_scorers(self) -> list[Scorer]:
        if self._recall:
            self._features = self._recall()
        scorers = self._tuned or [self._without(fold, self.strength) for fold in range(FOLDS)]
        self._features = self._recall = None  # nothing needs them now
        return [self._of_likes(scorer) for scorer in scorers]

    def _without(self, fold: int, strength: float) -> Scorer:
        rows = self._folds != fold
        return self._learner.fit(self._features[rows], self._labels[rows], strength, self._seed)

    def _of_likes(self, scorer: Scorer) -> Scorer:
        if self._basis is None:
            return scorer
        assert isinstance(scorer, Linear)
        return Linear(self._basis @ scorer.weights, scorer.intercept)

    def _tune(self) -> float:
        strengths = self.model.strengths()
        if len(strengths) == 1:
            return strengths[0]
        best, chosen = -np.inf, strengths[0]
        for strength in strengths:
            scorers = [self._without(fold, strength) for fold in range(FOLDS)]
            quality = sum(map(self._held_out_auc, range(FOLDS), scorers, strict=True)) / FOLDS
            if quality > best:
                best, chosen, self._tuned = quality, strength, scorers
            elif quality < best - _PAST_THE_PEAK:
                break
        return chosen

    def _held_out_auc(self, fold: int, scorer: Scorer) -> float:
        held = self._folds == fold
        return auc(scorer.scores(self._features[held]), self._labels[held])
