"""The paper's measurement: the effort of the top scorers, out of sample, with the model frozen."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from ...simulator.arrays import Bools, Floats, Ints, Matrix
from ...simulator.data.population import UNKNOWN
from ...simulator.inference.cutoffs import top_cutoff
from ...simulator.inference.models import TraitModel
from ...simulator.inference.scorer import Linear
from ...simulator.inference.training import Fit, auc, stratified_folds
from ..estimates import difference, estimate
from .records import DELTA, Curve, Effort

OUTER_FOLDS = 3
DELTAS = (0.8, DELTA, 0.95, 0.99)
CURVE = 30  # Likes


@dataclass(frozen=True, eq=False)
class Targets:
    """Everyone whom a model targets, each scored by the fit that left them out."""

    efforts: Ints  # negative for the uncloakable
    holds: Bools
    likes: Ints

    @property
    def possible(self) -> Ints:
        return self.efforts[self.efforts >= 0]


@dataclass(frozen=True, eq=False)
class Trial:
    """One model on one trait."""

    auc: float
    targets: dict[float, Targets]  # by δ
    probabilities: list[Curve]


def trial(
    model: TraitModel, likes: Matrix, truth: Ints, basis: Floats | None, rng: np.random.Generator
) -> Trial:
    """The first fit picks the regularisation by cross-validation, and the others keep it."""
    people = np.flatnonzero(truth != UNKNOWN)
    labels = truth[people] == 1
    folds = stratified_folds(labels, rng, OUTER_FOLDS)
    aucs, curves, strength = [], [], None
    found: dict[float, list[tuple[Ints, Bools, Ints]]] = {delta: [] for delta in DELTAS}
    for held in (folds == fold for fold in range(OUTER_FOLDS)):
        fit = Fit(model, likes[people[~held]], labels[~held], rng, strength, basis)
        scorer, strength = fit.scorer, fit.strength
        assert isinstance(scorer, Linear)
        unseen, holds = likes[people[held]], labels[held]
        scores = scorer.scores(unseen)
        aucs.append(auc(scores, holds))
        for delta, parts in found.items():
            cutoff = top_cutoff(scores, 1 - delta)
            rows = unseen[scores > cutoff]
            parts.append(
                (scorer.efforts(rows, cutoff), holds[scores > cutoff], np.diff(rows.indptr))
            )
        curves = curves or list(_two_people(scorer, unseen[scores > top_cutoff(scores, 0.05)]))
    targets = {d: Targets(*map(np.concatenate, zip(*p, strict=True))) for d, p in found.items()}
    return Trial(float(np.mean(aucs)), targets, curves)


def _two_people(scorer: Linear, likes: Matrix) -> Iterator[Curve]:
    """Figure 1: of these high scorers, those whose probability ten Likes lower most and least."""
    curves = []
    for own in np.split(likes.indices, likes.indptr[1:])[:-1]:
        heaviest = scorer.counterfactual(own, -np.inf).hide[:CURVE]
        curve = expit(scorer.trail(own, heaviest) + scorer.intercept)
        curves.append(np.pad(curve, (0, CURVE + 1 - len(curve)), "edge"))
    curves.sort(key=lambda curve: curve[10] - curve[0])
    for name, curve in zip(("falls most", "falls least"), curves[:1] + curves[-1:], strict=False):
        yield Curve(name=name, values=curve.tolist())


def redrawn(likes: Matrix, rng: np.random.Generator) -> Matrix:
    """As many distinct Likes for each person, drawn by popularity alone."""
    ladder = np.cumsum(likes.sum(axis=0))
    items = np.empty_like(likes.indices)
    for start, end in zip(likes.indptr[:-1].tolist(), likes.indptr[1:].tolist(), strict=True):
        drawn, tries = items[:0], 2 * (end - start)
        while len(drawn) < end - start:
            more = np.searchsorted(ladder, rng.random(tries) * ladder[-1], side="right")
            drawn, tries = pd.unique(np.concatenate([drawn, more])), 2 * tries
        items[start:end] = np.sort(drawn[: end - start])
    return sparse.csr_array((likes.data, items, likes.indptr), shape=likes.shape)


def tabulated(trait: str, model: str, real: Trial, null: Trial | None) -> Iterator[Effort]:
    for delta, targets in real.targets.items():
        able = targets.efforts >= 0
        true, false = (targets.efforts[able & (targets.holds == side)] for side in (True, False))
        chance = null.targets[delta].possible if null and delta == DELTA else true[:0]
        yield Effort(
            trait=trait,
            model=model,
            delta=delta,
            auc=real.auc,
            targeted=len(able),
            uncloakable=int((~able).sum()),
            effort=estimate(targets.possible),
            relative=estimate(targets.possible / targets.likes[able]),
            true_positives=estimate(true),
            false_positives=estimate(false),
            gap=difference(true, false),
            no_dependency=estimate(chance),
            dependency_gap=difference(targets.possible, chance),
        )
