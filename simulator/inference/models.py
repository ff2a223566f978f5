"""The models that a targeter can learn a trait with."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from pydantic import Field
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.utils.extmath import randomized_svd

from ..arrays import Bools, Floats, Matrix
from ..registry import Component


class TraitModel(Component):
    """Learns one weight for each item from the Likes and labels of the panel."""

    role: ClassVar[str] = "model"

    @abstractmethod
    def strengths(self) -> tuple[float, ...]:
        """The regularisation settings that cross-validation chooses from; ties go to the first."""

    @abstractmethod
    def fit(self, features: Any, labels: Bools, strength: float) -> Floats:
        """One weight for each column of `features`."""

    def basis(self, likes: Matrix, seed: int) -> Floats | None:
        """Items × components, for a model that fits on components and not on the Likes."""
        return None


class Logistic(TraitModel):
    """Logistic regression on the Likes themselves."""

    kind: str = "lr"
    c: float | None = Field(default=None, gt=0)
    """Inverse strength of the L2 penalty. Without it, the power of ten with the best AUC."""

    def strengths(self) -> tuple[float, ...]:
        return (self.c,) if self.c else (0.001, 0.01, 0.1, 1.0, 10.0)

    def fit(self, features: Any, labels: Bools, strength: float) -> Floats:
        # No warm start: on slightly changed data it can stop at once, and learn nothing.
        # Weighing every person by C is the same as passing C, which scikit-learn 1.10 deprecates.
        weights = np.full(len(labels), strength)
        fitted: Any = LogisticRegression(max_iter=2000).fit(features, labels, weights)
        return fitted.coef_[0]


class LogisticOnSvd(Logistic):
    """Logistic regression on the leading SVD components of the Likes (Kosinski et al. 2013)."""

    kind: str = "lrsvd"
    components: int = Field(default=100, ge=1, le=1000)
    """How many components, at most."""

    def basis(self, likes: Matrix, seed: int) -> Floats:
        count = min(self.components, *likes.shape)
        return randomized_svd(likes, count, random_state=seed)[2].T


class NaiveBayes(TraitModel):
    """Bernoulli naive Bayes, which counts correlated Likes as separate evidence."""

    kind: str = "nb"
    smoothing: float = Field(default=1.0, ge=1e-6, le=1e6)
    """Added to each count of people with, and without, a Like."""

    def strengths(self) -> tuple[float, ...]:
        return (self.smoothing,)

    def fit(self, features: Any, labels: Bools, strength: float) -> Floats:
        def log_odds(group: Bools) -> Floats:
            return logit((group @ features + strength) / (group.sum() + 2 * strength))

        return log_odds(labels) - log_odds(~labels)
