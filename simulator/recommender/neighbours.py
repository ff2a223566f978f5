"""User-based nearest neighbours."""

from typing import Literal, Self, cast

from ..arrays import Ints
from ..data.population import Scale
from ..errors import SettingError
from . import kernels
from .index import Index, Indexed
from .interface import Answers, Engine, Neighbours
from .similarity import BRIEF, KINDS, NEED_RATINGS, Similarity, alike


class NearestNeighbours(Indexed):
    """Predicts from the most similar people who have enough items in common."""

    kind: str = "nearest-neighbours"
    similarity: Similarity | None = None
    """How likeness is measured. Without it: `centred-cosine` with ratings, else `binary-cosine`."""
    neighbourhood: Literal["per-item", "fixed"] = "per-item"
    """Predict from the top k among an item's raters, or take the top k first."""

    def suited(self, scale: Scale | None) -> Self:
        if scale is None and self.similarity in NEED_RATINGS:
            problem = f"{self.similarity} needs ratings, and the data has none. Use binary-cosine."
            raise SettingError("recommender.similarity", problem)
        usual = "centred-cosine" if scale else "binary-cosine"
        return self.model_copy(update={"similarity": self.similarity or usual})

    def build(self, people: int, items: int, scale: Scale | None, like_at: float | None) -> Engine:
        settings = self.suited(scale)
        engine = _Engine(self, people, items, scale, like_at, brief=settings.similarity in BRIEF)
        engine.settings = settings
        return engine


class _Engine(Index):
    settings: NearestNeighbours

    def neighbours(self, person: int, among: int | None = None) -> Neighbours:
        kind = KINDS.index(cast(Similarity, self.settings.similarity))
        found = alike(kind, person, *self._overlaps(person, among), self._profiles)
        return Neighbours.direct(person, *found)

    def predict(self, neighbours: Neighbours, items: Ints) -> Answers:
        people, weights = neighbours.people, neighbours.similarity
        if self.settings.neighbourhood == "fixed":
            people, weights = kernels.best(people, weights, self._k)
        consulted = self._consult(
            people, weights, items, self._k, offset=-self._profiles[:, 1][people]
        )
        return self._answers(items, consulted, base=self._profiles[neighbours.person, 1])
