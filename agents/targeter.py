"""The firm that infers a trait and targets the top scorers."""

from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Annotated, Literal, Self

import mesa
import numpy as np
from pydantic import Field, model_validator

from ..simulator.arrays import Bools, Floats
from ..simulator.config import Config, Names, complaint
from ..simulator.inference.models import Logistic, TraitModel
from ..simulator.inference.scorer import quota, quota_cutoff, top_cutoff
from ..simulator.inference.training import Fit
from ..simulator.moves import Train
from ..simulator.payoffs import Payoffs
from ..simulator.registry import ByKind
from ..simulator.roles import Campaign, Response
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
class _Standing:
    """The model in use, when it was trained, and its latest campaign."""

    fit: Fit
    since: int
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
        self._gone: Gone | None = None
        self._standing: _Standing | None = None

    def respond(self, view: TargeterView) -> Train | None:
        self._bench = self._take_in(view)
        if (last := self._standing) is None:
            self._lots = deepcopy(view.rng).permutation(view.likes.shape[0])
            return Train(self._settings.model)
        review = Review(self._bench, last.fit, last.since, last.campaign, self.top, self._payoffs)
        return self._response.respond(review)

    def target(self, order: Train | None) -> Campaign:
        bench, last, settings = self._bench, self._standing, self._settings
        del self._bench  # it holds everyone's Likes
        view, reranks = bench.view, settings.cutoff == "quota"
        if order or last is None:
            order = order or Train(settings.model)
            fit, since, cutoff = bench.fit(order.model, order.retune), view.step, None
        else:
            fit, since, cutoff = last.fit, last.since, last.campaign.published.cutoff
        plain, penalty = fit.scorer.scores(view.likes), bench.penalty(fit)
        scores = plain + penalty * bench.marked
        if cutoff is None or reranks:
            cutoff = (quota_cutoff if reranks else top_cutoff)(scores[view.audience], self.top)
        targeted = self._within_quota(scores, cutoff, view) if reranks else scores > cutoff
        spread = float(plain[view.audience].std())
        published = Published(fit.model, fit.scorer, cutoff, spread, penalty)
        campaign = Campaign(published, scores, targeted, bench.marked, reranks, settings.memory)
        self._standing = _Standing(fit, since, campaign)
        return campaign

    def fork(self) -> Self:
        twin = copy(self)
        twin._response, twin._strengths = deepcopy(self._response), dict(self._strengths)
        return twin

    def _within_quota(self, scores: Floats, cutoff: float, view: TargeterView) -> Bools:
        """People who tie for the last places draw lots, the same ones at every step."""
        above = view.audience[scores[view.audience] > cutoff]
        places = quota(len(view.audience), self.top)
        if len(above) <= places:
            return scores > cutoff
        last = above[np.lexsort((self._lots[above], -scores[above]))[places - 1]]
        return (scores > scores[last]) | (scores == scores[last]) & (self._lots <= self._lots[last])

    def _take_in(self, view: TargeterView) -> Bench:
        settings, marked = self._settings, np.zeros(view.likes.shape[0], bool)
        if settings.memory or settings.cloak_signal:
            self._gone = self._gone.updated(view) if self._gone else Gone(view.withdrawn)
            if settings.cloak_signal:
                marked = self._gone.marked
            if settings.memory:
                view = self._gone.remembered(view, settings.forgets_after)
        return Bench(view, marked, self._strengths)
