"""What every seat has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from ..reports.terminal import heading
from ..scenarios.running import Run
from ..scenarios.schema import Scenario
from ..simulator.data.population import Population
from ..simulator.results import Row
from .dialogue import Dialogue, Verbs


class Seat(ABC):
    """The learner is a strategy like any other: asked for its move, it asks them."""

    verbs: ClassVar[Verbs]
    # The built-in strategies that have a move which the learner lacks, and what it is.
    unmatched: ClassVar[Mapping[str, str]] = {}

    def __init__(self, scenario: Scenario, population: Population, dialogue: Dialogue) -> None:
        self.scenario, self.population, self.dialogue = scenario, population, dialogue

    @abstractmethod
    def aim(self) -> str:
        """What the score is."""

    @abstractmethod
    def rivals(self) -> Mapping[str, Any]:
        """The built-in strategies for this seat, by name."""

    @abstractmethod
    def learner(self) -> Any:
        """The strategy that asks."""

    @abstractmethod
    def start(self, strategy: Any) -> Run:
        """Refuses a scenario that has no such seat."""

    @abstractmethod
    def score(self, run: Run) -> float:
        """Plays a run that has been started to its end."""

    @abstractmethod
    def explain(self, before: Row, row: Row) -> str:
        """What came of the learner's last turn."""

    def sit(self) -> None:
        self.run = self.start(self.learner())

    def steps(self, run: Run, after: Callable[[], None] = lambda: None) -> None:
        while run.model.now < run.scenario.steps:
            if playing := run is self.run:
                title = f"Step {run.model.now + 1} of {run.scenario.steps}"
                self.dialogue.show([heading(title)])
            run.model.step()
            after()
            if playing:
                before, now = run.model.auditor.steps[-2:]
                self.dialogue.say(self.explain(before.row, now.row))

    def changed(self, **settings: Any) -> Run:
        return Run(self.scenario.model_copy(update=settings), self.population)
