"""The models that a targeter can learn a trait with: the interface, and the paper's three."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import Field
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from ..arrays import Bools, Floats, Matrix, Texts
from ..data.traits import Trait
from ..registry import ByKind, Component
from .scorer import Linear, Scorer
from .svd import leading_axes

_MANY_ITEMS = 100_000


class TraitModel(Component):
    """Learns to score Likes from the Likes and labels of the panel."""

    role: ClassVar[str] = "model"
    pretrained: ClassVar[bool] = False  # for one trait, and not on the panel

    @property
    def name(self) -> str:
        return self.kind

    @property
    def key(self) -> str:
        """The same for models with the same settings."""
        return self.model_dump_json()

    def suited(self, item_ids: Texts, trait: Trait | None) -> Self:
        """Matched to the data's items, and to the trait if the scenario defines it."""
        return self

    def renewed(self) -> Self:
        """What is fitted in its place after step 0."""
        return self

    def strengths(self) -> tuple[float, ...]:
        """The settings that cross-validation chooses from, the most regularised first."""
        return (1.0,)

    @abstractmethod
    def fit(self, features: Any, labels: Bools, strength: float, seed: int) -> Scorer:
        """A scorer of the columns of `features`."""

    def basis(self, likes: Matrix, seed: int) -> Floats | None:
        """Items × components, for a linear model that fits on components and not on the Likes."""
        return None


class Logistic(TraitModel):
    """Logistic regression on the Likes themselves."""

    kind: str = "lr"
    c: float | None = Field(default=None, gt=0)
    """Inverse strength of the L2 penalty. Without it, the power of ten with the best AUC."""

    def strengths(self) -> tuple[float, ...]:
        return (self.c,) if self.c else (0.001, 0.01, 0.1, 1.0, 10.0)

    def fit(self, features: Any, labels: Bools, strength: float, seed: int) -> Scorer:
        # No warm start: on slightly changed data it can stop at once, and learn nothing.
        # Weighing every person by C is the same as passing C, which scikit-learn 1.10 deprecates.
        weights = np.full(len(labels), strength)
        used, coefficients = slice(None), np.zeros(features.shape[1])
        if len(coefficients) >= _MANY_ITEMS:  # an item that nobody here likes gets 0 anyway
            used = np.union1d(0, np.flatnonzero(features.sum(axis=0)))  # never none
            features = features[:, used]
        fitted: Any = LogisticRegression(max_iter=2000).fit(features, labels, weights)
        coefficients[used] = fitted.coef_[0]
        return Linear(coefficients, float(fitted.intercept_[0]))


class LogisticOnSvd(Logistic):
    """Logistic regression on the leading SVD components of the Likes (Kosinski et al. 2013)."""

    kind: str = "lrsvd"
    components: int = Field(default=100, ge=1, le=1000)
    """How many components, at most."""

    def basis(self, likes: Matrix, seed: int) -> Floats:
        return leading_axes(likes, min(self.components, *likes.shape), seed)


class NaiveBayes(TraitModel):
    """Bernoulli naive Bayes, which counts correlated Likes as separate evidence."""

    kind: str = "nb"
    smoothing: float = Field(default=1.0, ge=1e-6, le=1e6)
    """Added to each count of people with, and without, a Like."""

    def strengths(self) -> tuple[float, ...]:
        return (self.smoothing,)

    def fit(self, features: Any, labels: Bools, strength: float, seed: int) -> Scorer:
        holders, others = (
            (group @ features + strength) / (group.sum() + 2 * strength)
            for group in (labels, ~labels)
        )
        empty = logit(labels.mean()) + (np.log1p(-holders) - np.log1p(-others)).sum()
        return Linear(logit(holders) - logit(others), float(empty))


AnyModel = Annotated[TraitModel, ByKind(TraitModel)]
PAPER_MODELS: tuple[TraitModel, ...] = (LogisticOnSvd(), Logistic(), NaiveBayes())
