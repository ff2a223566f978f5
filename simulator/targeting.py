"""The targeter's dealings with the platform over one trait: its panel, its view, its turn."""

from collections.abc import Iterator, Sequence
from copy import copy, deepcopy
from dataclasses import replace
from typing import Self

import numpy as np

from .arrays import Bools, Ints
from .data.population import UNKNOWN, Population
from .errors import SettingError
from .inference.models import TraitModel
from .inference.training import FOLDS
from .moves import Train
from .platform import Platform
from .players import Campaign, TargeterPlayer
from .sight import Sight
from .streams import Streams
from .views import Published, TargeterView


class Targeting:
    """Starts with the first model trained, and the first campaign published."""

    def __init__(self, targeter: TargeterPlayer, platform: Platform, streams: Streams) -> None:
        population = platform.population
        self.targeter = targeter
        self.trait = targeter.trait
        self.panel = draw_panel(population, self.trait, targeter.panel, streams)
        self.audience: Ints = np.delete(np.arange(population.people), self.panel)
        self._population = population
        self._platform, self._rules = platform, platform.rules
        self._streams = streams
        self.seen, self._step, self._since = platform.sight(), 0, 0
        self._rivals: dict[str, Published] = {}
        view = self._view(self.seen)
        self.trained: Train | None = targeter.respond(view)  # at this step
        self.campaign = self.before = targeter.target(self.trained)
        self._past = [self.campaign] if self._rules.use("law") else []

    @property
    def targeted(self) -> Bools:
        """For each of the audience."""
        return self.campaign.targeted[self.audience]

    @property
    def switched(self) -> bool:
        return self.campaign.published.model != self.before.published.model

    def play(self, sight: Sight, step: int) -> None:
        self._step = step
        view = self._view(sight)
        self.seen, self._rivals = sight, {}
        if (order := self.targeter.respond(view)) and view.law.allows(
            self.campaign.published.model
        ):
            order = replace(order, age=step - self._since)
            order = self._rules.apply("training", order, self._platform.books)
        self.trained, self._since = order, step if order else self._since
        self.before, self.campaign = self.campaign, self.targeter.target(order)
        self._past = self._past and [*self._past, self.campaign]

    def campaign_before(self, steps: int) -> Campaign | None:
        """So many steps before the last, if there was one."""
        if not steps:
            return self.campaign
        return self._past[-1 - steps] if steps < len(self._past) else None

    def rivals(self, models: Sequence[TraitModel]) -> Iterator[Published]:
        """What the targeter would have published at its last turn, with each other model."""
        for model in models:
            if model != self.campaign.published.model:
                if model.key not in self._rivals:
                    view = self._view(self.seen)
                    self._rivals[model.key] = self.targeter.supposing(model, view)
                yield self._rivals[model.key]

    def fork(self) -> Self:
        twin = copy(self)
        twin.targeter, twin._rules = self.targeter.fork(), deepcopy(self._rules)
        return twin

    def _view(self, sight: Sight) -> TargeterView:
        return TargeterView(
            step=self._step,
            likes=sight,
            withdrawn=self.seen.beyond(sight),
            panel=self.panel,
            labels=self._population.traits[self.trait][self.panel] == 1,
            audience=self.audience,
            law=self._platform.law,
            rng=self._streams(f"targeter of {self.trait}", self._step),
        )


def draw_panel(population: Population, trait: str, share: float, streams: Streams) -> Ints:
    """A share of the people whose trait is known."""
    truth = population.traits[trait]
    order = streams("panel").permutation(population.people)
    known = order[truth[order] != UNKNOWN]
    panel = np.sort(known[: int(len(known) * share + 1e-9)])
    holders = int(truth[panel].sum())
    if min(holders, len(panel) - holders) < FOLDS:
        raise SettingError(
            "targeter.panel",
            f"the panel has {holders} people with the trait '{trait}' and {len(panel) - holders} "
            f"without, and training needs {FOLDS} of each. Use more people, a larger panel or "
            "another trait, or leave the targeter out with `targeter: null`.",
        )
    return panel
