"""What a targeter can make of the Likes that it has seen go."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from sklearn.linear_model import LogisticRegression

from ..simulator.arrays import Bools, Floats, Matrix
from ..simulator.inference.scorer import on_grid
from ..simulator.inference.training import FOLDS, one_thread
from ..simulator.views import TargeterView

_LEAST_SLOPE = 0.05  # log-odds for each standard deviation of score


@dataclass(frozen=True, eq=False)
class Gone:
    """People × items: the step at which each Like went, for those that have not come back."""

    since: Matrix

    def updated(self, view: TargeterView) -> Self:
        still = (
            self.since - self.since.multiply(view.likes.whole()) if self.since.nnz else self.since
        )
        return type(self)(still + view.withdrawn * view.step)

    @property
    def marked(self) -> Bools:
        """Who is known to be hiding something."""
        return self.since.sum(axis=1) > 0

    def remembered(self, view: TargeterView, steps: int | None) -> TargeterView:
        """The view as if each Like had stayed for `steps` more, or for good."""
        oldest = 0 if steps is None else max(view.step - steps, 0)
        kept = (self.since > oldest).astype(float)
        forgotten = (self.since > max(oldest - 1, 0)).astype(float) - kept
        return replace(view, likes=view.likes.plus(kept), withdrawn=forgotten)


@one_thread
def signal(scores: Floats, marked: Bools, labels: Bools) -> float:
    """What the act of cloaking is worth as evidence, in units of the out-of-fold `scores`.

    It is fitted beside the score and not as one more Like, which a model would shrink or drown.
    """
    if marked.sum() < FOLDS or not (spread := float(scores.std())):
        return 0.0
    evidence = np.column_stack([(scores - scores.mean()) / spread, marked])
    fitted: Any = LogisticRegression().fit(evidence, labels)
    slope, lift = fitted.coef_[0]
    return float(on_grid(max(lift, 0) / max(slope, _LEAST_SLOPE) * spread))
