"""The targeter's dealings with the platform over one trait: its panel, its view, its turn."""

from copy import copy, deepcopy
from typing import Self

import numpy as np

from .arrays import Bools, Ints
from .data.population import UNKNOWN, Population
from .errors import SettingError
from .inference.training import FOLDS
from .moves import Train
from .platform import Platform
from .roles import TargeterPlayer
from .streams import Streams
from .views import TargeterView


class Targeting:
    """Starts with the first model trained, and the first campaign published."""

    def __init__(self, targeter: TargeterPlayer, platform: Platform, streams: Streams) -> None:
        population, visible = platform.population, platform.visible
        self.targeter = targeter
        self.trait = targeter.trait
        self.panel = draw_panel(population, self.trait, targeter.panel, streams)
        self.audience: Ints = np.setdiff1d(np.arange(population.people), self.panel)
        self._population = population
        self._rules = platform.rules
        self._streams = streams
        self._seen = visible
        view = self._view(visible, 0)
        self.trained: Train | None = targeter.respond(view)  # at this step
        self.campaign = targeter.target(view, self.trained)

    @property
    def targeted(self) -> Bools:
        """For each of the audience."""
        return self.campaign.scores[self.audience] > self.campaign.cutoff

    def play(self, visible: Bools, step: int) -> None:
        view = self._view(visible, step)
        self.trained = self._rules.apply("training", self.targeter.respond(view), step)
        self.campaign = self.targeter.target(view, self.trained)

    def fork(self) -> Self:
        twin = copy(self)
        twin.targeter, twin._rules = self.targeter.fork(), deepcopy(self._rules)
        return twin

    def _view(self, visible: Bools, step: int) -> TargeterView:
        withdrawn, self._seen = self._seen & ~visible, visible.copy()
        return TargeterView(
            step=step,
            likes=self._population.matrix(visible),
            withdrawn=self._population.matrix(withdrawn),
            panel=self.panel,
            labels=self._population.traits[self.trait][self.panel] == 1,
            audience=self.audience,
            rng=self._streams(f"targeter of {self.trait}", step),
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
