"""One step of a run, for sentences to quote."""

from dataclasses import dataclass
from typing import Any

from ...simulator.results import Series
from ..words import shown


@dataclass(frozen=True)
class At:
    """Indexing gives a number; calling gives it as text."""

    series: Series
    step: int = -1

    def __getitem__(self, metric: str) -> Any:
        return self.series.steps[self.step][metric]

    def __call__(self, metric: str) -> str:
        return shown(metric, self[metric])

    def interval(self, metric: str) -> tuple[float, float]:
        return self.series.intervals[self.step][metric]

    @property
    def inverted(self) -> bool:
        """Whether AUC is clearly under chance."""
        return self["auc"] is not None and self.interval("auc")[1] < 0.5

    def ranged(self, metric: str) -> str:
        low, high = (shown(metric, end) for end in self.interval(metric))
        return f"{self(metric)} ({low} to {high})"

    def why_blank(self, metric: str) -> str:
        return self.series.blanks[self.step][metric]
