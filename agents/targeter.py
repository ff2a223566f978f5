"""The firm that infers a trait and targets the top scorers."""

from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Annotated, Literal, Self

import mesa
from pydantic import Field

from ..simulator.arrays import Matrix, descending
from ..simulator.config import Config
from ..simulator.inference.models import Logistic, TraitModel
from ..simulator.inference.scorer import quota, top_cutoff
from ..simulator.inference.training import Fit
from ..simulator.moves import Train
from ..simulator.registry import ByKind
from ..simulator.roles import Campaign, Response
from ..simulator.views import TargeterView
from .responses import Static


class TargeterSettings(Config):
    """Learns a trait from a labelled panel, and targets the top of everyone else."""

    trait: str | None = None
    """The trait to infer. Without it, the data's first."""
    model: Annotated[TraitModel, ByKind(TraitModel, "lr")] = Logistic()
    """The model that it starts with."""
    panel: float = Field(default=0.5, gt=0, lt=1)
    """The share of the people with a known trait whose label it has."""
    top: float = Field(default=0.1, gt=0, lt=1)
    """The share of everyone else that it targets."""
    cutoff: Literal["quota", "frozen"] = "quota"
    """Re-rank to the top share at every step, or keep each model's first cutoff."""
    response: Annotated[Response, ByKind(Response)] = Static()
    """What it does about cloaking."""


@dataclass(frozen=True)
class _Standing:
    """The model in use, when it was trained, and its latest campaign."""

    fit: Fit
    since: int
    campaign: Campaign


class Targeter(mesa.Agent):
    def __init__(self, model: mesa.Model, trait: str, settings: TargeterSettings) -> None:
        super().__init__(model)
        self.trait = trait
        self.panel = settings.panel
        self._settings = settings
        self._response = deepcopy(settings.response)
        self._standing: _Standing | None = None

    def respond(self, view: TargeterView) -> Train | None:
        if self._standing is None:
            return Train(self._settings.model)
        return self._response.respond(_Observed(self._standing, view, self._settings.top))

    def target(self, view: TargeterView, order: Train | None) -> Campaign:
        last = self._standing
        if order or last is None:
            fit, since, cutoff = (
                self._train(view, order or Train(self._settings.model)),
                view.step,
                None,
            )
        else:
            fit, since, cutoff = last.fit, last.since, last.campaign.cutoff
        scores = fit.scorer.scores(view.likes)
        outside = scores[view.audience]
        if cutoff is None or self._settings.cutoff == "quota":
            cutoff = top_cutoff(outside, self._settings.top)
        campaign = Campaign(fit.model.kind, fit.scorer, scores, cutoff, float(outside.std()))
        self._standing = _Standing(fit, since, campaign)
        return campaign

    def fork(self) -> Self:
        twin = copy(self)
        twin._response = deepcopy(self._response)
        return twin

    def _train(self, view: TargeterView, order: Train) -> Fit:
        last = self._standing
        same = last and not order.retune and last.fit.model == order.model
        strength = last.fit.strength if last and same else None
        return Fit(order.model, view.likes[view.panel], view.labels, view.rng, strength)


@dataclass(frozen=True)
class _Observed:
    """An `Observation`, worked out only as far as the response asks."""

    _standing: _Standing
    _view: TargeterView
    _top: float

    @property
    def model(self) -> TraitModel:
        return self._standing.fit.model

    @property
    def age(self) -> int:
        return self._view.step - self._standing.since

    @property
    def vanished(self) -> float:
        last, view = self._standing.campaign, self._view
        targets = view.audience[last.scores[view.audience] > last.cutoff]
        now = last.scorer.scores(view.likes[targets])
        restored = now + last.scorer.scores(view.withdrawn[targets])
        return int(((restored > last.cutoff) & (now <= last.cutoff)).sum()) / max(len(targets), 1)

    @property
    def precision_lost(self) -> float:
        likes, withdrawn = (
            self._view.likes[self._view.panel],
            self._view.withdrawn[self._view.panel],
        )
        return self._precision(likes + withdrawn) - self._precision(likes) if withdrawn.nnz else 0.0

    def _precision(self, likes: Matrix) -> float:
        scores = self._standing.fit.out_of_fold(likes)
        top = descending(scores)[: max(quota(len(scores), self._top), 1)]
        return float(self._view.labels[top].mean())
