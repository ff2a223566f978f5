"""What the targeter can work out about its own campaign, from its own view."""

from copy import deepcopy
from functools import partial

import numpy as np

from ..simulator.arrays import Bools, Floats, Ints, descending
from ..simulator.inference.cutoffs import quota
from ..simulator.inference.models import Logistic, LogisticOnSvd, TraitModel
from ..simulator.inference.shared import once
from ..simulator.inference.training import Fit
from ..simulator.payoffs import Payoffs
from ..simulator.players import Campaign
from ..simulator.sight import Sight
from ..simulator.views import TargeterView
from .counter_moves import signal


class Bench:
    """Today's panel, and the fits made on it. `strengths` keeps each model's regularisation."""

    def __init__(self, view: TargeterView, marked: Bools, strengths: dict[str, float]) -> None:
        self.view = view
        self.marked = marked
        self._strengths = strengths
        self._fits: dict[str, Fit] = {}

    def fit(self, model: TraitModel, retune: bool = False) -> Fit:
        if retune or model.key not in self._fits:
            view, known = self.view, None if retune else self._strengths.get(model.key)
            # Every model gets the same folds, so that they are compared on equal terms.
            recall, rng = partial(view.likes.of, view.panel), deepcopy(view.rng)
            likes, again = recall(), view.step > 0
            train = partial(Fit, model, likes, view.labels, rng, known, again=again, recall=recall)
            # Other models can depend on code or state that their settings do not show.
            if not again and type(model) in (Logistic, LogisticOnSvd):
                fit = once(train, likes, model.key, view.labels, rng.bit_generator.state, known)
            else:
                fit = train()
            self._fits[model.key], self._strengths[model.key] = fit, fit.strength
        return self._fits[model.key]

    def penalty(self, fit: Fit) -> float:
        view, marked = self.view, self.marked[self.view.panel]
        if not marked.any():
            return 0.0
        return signal(_out_of_fold(fit, view.likes, view.panel), marked, view.labels)


class Review:
    """An `Observation`, worked out only as far as the response asks."""

    def __init__(
        self, bench: Bench, fit: Fit, since: int, last: Campaign, top: float, payoffs: Payoffs
    ) -> None:
        self.model = fit.model
        self.age = bench.view.step - since
        self._bench, self._view = bench, bench.view
        self._fit = fit
        self._last = last
        self._quota = max(quota(len(bench.view.panel), top), 1)
        self._payoffs = payoffs

    @property
    def vanished(self) -> float:
        last, view = self._last, self._view
        targets = view.audience[last.targeted[view.audience]]
        likes = view.likes.of(targets)
        now, restored = (
            last.passes(last.published.scorer.scores(seen), last.marked[targets])
            for seen in (likes, likes + view.withdrawn[targets])
        )
        return int((restored & ~now).sum()) / max(len(targets), 1)

    @property
    def precision_lost(self) -> float:
        view = self._view
        if not view.withdrawn[view.panel].nnz:
            return 0.0
        return self._precision(view.likes.plus(view.withdrawn)) - self._precision(view.likes)

    def payoff(self, model: TraitModel | None = None) -> float:
        view, bench = self._view, self._bench
        fit = self._fit if model is None else bench.fit(model)
        scores = _out_of_fold(fit, view.likes, view.panel)
        scores = scores + bench.penalty(fit) * bench.marked[view.panel]
        picked = self._top(scores)
        if model is None and not self._last.reranks:
            picked = np.flatnonzero(scores > self._last.published.cutoff)
        return float(self._payoffs.takings(view.labels[picked]).sum() / self._quota)

    def cost(self, model: TraitModel) -> float:
        if not self._view.law.allows(model):
            return np.inf
        return self._payoffs.retrain if model == self.model else self._payoffs.switch

    def _precision(self, likes: Sight) -> float:
        scores = _out_of_fold(self._fit, likes, self._view.panel)
        return float(self._view.labels[self._top(scores)].mean())

    def _top(self, scores: Floats) -> Ints:
        return descending(scores, self._quota)


def _out_of_fold(fit: Fit, likes: Sight, panel: Ints) -> Floats:
    return fit.out_of_fold(lambda rows: likes.of(panel[rows]))
