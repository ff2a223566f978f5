"""The firm that infers a trait and targets the top scorers."""

from copy import copy, deepcopy
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

import mesa
import numpy as np
from pydantic import Field, model_validator

from ..simulator.arrays import Floats, Ints
from ..simulator.config import Config, Names, complaint
from ..simulator.inference.cutoffs import quota, quota_cutoff
from ..simulator.inference.models import Logistic, TraitModel
from ..simulator.inference.training import Fit
from ..simulator.moves import Train
from ..simulator.payoffs import Payoffs
from ..simulator.players import Campaign
from ..simulator.registry import ByKind
from ..simulator.roles import Response
from ..simulator.views import Published, TargeterView
from .counter_moves import Gone
from .responses import Static
from .review import Bench, Review


class TargeterSettings(Config):
    """Learns a trait from a labelled panel, and targets the top of everyone else."""

    trait: str | None = None
    """The trait to infer, which the rows are about. Without it, the data's first."""
    also: Names = ()
    """Other traits to infer in the same way. Any that users protect are added."""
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
    memory: bool = False
    """Go on using Likes that it saw before they were hidden. Users are not told."""
    forgets_after: int | None = Field(default=None, ge=1)
    """With `memory`: for how many steps it keeps a hidden Like; null for good."""
    cloak_signal: bool = False
    """Raise the scores of those who hide Likes, by as much as its panel warrants."""

    @model_validator(mode="after")
    def _has_a_memory_to_lose(self) -> Self:
        if self.forgets_after and not self.memory:
            raise complaint("goes with `memory: true`. Add that, or remove this.", "forgets_after")
        return self


@dataclass(frozen=True)
class _Line:
    """The cutoff. People who tie for the last places draw lots, the same ones at every step."""

    cutoff: float
    tied: float = np.nan  # their score
    last_lot: int = 0


@dataclass(frozen=True)
class _InUse:
    """The model in use, when it was trained, and its latest campaign."""

    fit: Fit
    since: int
    line: _Line
    campaign: Campaign


class Targeter(mesa.Agent):
    def __init__(
        self, model: mesa.Model, trait: str, settings: TargeterSettings, payoffs: Payoffs
    ) -> None:
        super().__init__(model)
        self.trait = trait
        self.panel, self.top = settings.panel, settings.top
        self._settings = settings
        self._payoffs = payoffs
        self._response = deepcopy(settings.response)
        self._strengths: dict[str, float] = {}
        self._supposed: dict[str, float] = {}  # kept apart, so that asking changes no move
        self._gone: Gone | None = None
        self._in_use: _InUse | None = None

    def respond(self, view: TargeterView) -> Train | None:
        if (last := self._in_use) is None:
            # The folds and the lots never change, so that no luck looks like a change in the world.
            self._rng = view.rng
            self._lots = deepcopy(view.rng).permutation(view.likes.people)
        if self._settings.memory or self._settings.cloak_signal:
            self._gone = self._gone.updated(view) if self._gone else Gone(view.withdrawn)
        self._bench = self._bench_of(view, self._strengths)
        model = last.fit.model if last else self._settings.model
        if not view.law.allows(model):
            return Train(view.law.models[0], reason="the rules allow its model no longer")
        if last is None:
            return Train(model)
        review = Review(self._bench, last.fit, last.since, last.campaign, self.top, self._payoffs)
        order = self._response.respond(review)
        return order if order and view.law.allows(order.model) else None

    def target(self, order: Train | None) -> Campaign:
        bench, last = self._bench, self._in_use
        del self._bench  # it holds everyone's Likes
        if order or last is None:
            order = order or Train(self._settings.model)
            fit, since, line = bench.fit(order.model, order.retune), bench.view.step, None
        else:
            fit, since, line = last.fit, last.since, last.line
        self._in_use = _InUse(fit, since, *self._campaign(bench, fit, line))
        return self._in_use.campaign

    def supposing(self, model: TraitModel, view: TargeterView) -> Published:
        bench = self._bench_of(view, self._supposed)
        return self._campaign(bench, bench.fit(model), None)[1].published

    def fork(self) -> Self:
        twin = copy(self)
        twin._response, twin._strengths = deepcopy(self._response), dict(self._strengths)
        return twin

    def _campaign(self, bench: Bench, fit: Fit, line: _Line | None) -> tuple[_Line, Campaign]:
        view, settings = bench.view, self._settings
        reranks = settings.cutoff == "quota"
        plain, penalty = view.likes.scores(fit.scorer), bench.penalty(fit)
        scores = plain + penalty * bench.marked
        if line is None or reranks:
            line = self._line(scores, view.audience)
        spared = (scores == line.tied) & (self._lots > line.last_lot)
        published = Published(
            fit.model, fit.scorer, line.cutoff, float(plain[view.audience].std()), penalty
        )
        for_good = settings.memory and view.law.memory and settings.forgets_after is None
        targeted = (scores > line.cutoff) & ~spared
        return line, Campaign(published, scores, targeted, bench.marked, reranks, for_good)

    def _line(self, scores: Floats, audience: Ints) -> _Line:
        cutoff, places = quota_cutoff(scores[audience], self.top), quota(len(audience), self.top)
        if len(above := audience[scores[audience] > cutoff]) <= places:
            return _Line(cutoff)
        last = above[np.lexsort((self._lots[above], -scores[above]))[places - 1]]
        return _Line(cutoff, float(scores[last]), int(self._lots[last]))

    def _bench_of(self, view: TargeterView, strengths: dict[str, float]) -> Bench:
        settings, marked = self._settings, np.zeros(view.likes.people, bool)
        if self._gone and settings.cloak_signal and view.law.signal:
            marked = self._gone.marked
        if self._gone and settings.memory and view.law.memory:
            view = self._gone.remembered(view, settings.forgets_after)
        return Bench(replace(view, rng=self._rng), marked, strengths)
