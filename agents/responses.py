"""How the targeter answers cloaking."""

from typing import Annotated

from pydantic import Field

from ..simulator.inference.models import NaiveBayes, TraitModel
from ..simulator.moves import Train
from ..simulator.registry import ByKind
from ..simulator.roles import Observation, Response


class Static(Response):
    """Keeps its first model."""

    kind: str = "static"

    def respond(self, observation: Observation) -> Train | None:
        return None


class Retrain(Response):
    """Fits the same kind of model again, on what the panel shows now."""

    kind: str = "retrain"
    every: int = Field(default=1, ge=1)
    """Steps between fits."""
    retune: bool = False
    """Cross-validate the regularisation again each time, which takes about 25 times as long."""

    def respond(self, observation: Observation) -> Train | None:
        return Train(observation.model, self.retune) if observation.age >= self.every else None


class Switch(Response):
    """Changes model, once, when it sees that cloaking is costing it.

    Both signs count only what withdrawn Likes did, summed over the steps. So the churn from new
    Likes never sets it off, and when nobody cloaks it never switches.
    """

    kind: str = "switch"
    to: Annotated[TraitModel, ByKind(TraitModel, "nb")] = NaiveBayes()
    """The model to switch to."""
    vanished: float = Field(default=0.25, gt=0)
    """React when the targets that have vanished add up to this share of its targets."""
    precision_drop: float = Field(default=0.1, gt=0)
    """React when its precision in the panel has fallen by this much."""
    delay: int = Field(default=0, ge=0)
    """Steps between noticing and having the new model."""

    _vanished: float = 0.0
    _precision_lost: float = 0.0
    _reason: str = ""
    _waited: int = 0

    def respond(self, observation: Observation) -> Train | None:
        if observation.model == self.to:
            return None
        self._reason = self._reason or self._notice(observation)
        if not self._reason:
            return None
        self._waited += 1
        return Train(self.to, reason=self._reason) if self._waited > self.delay else None

    def _notice(self, observation: Observation) -> str:
        self._vanished += observation.vanished
        if self._vanished >= self.vanished:
            return f"{self._vanished:.0%} of its targets had vanished"
        self._precision_lost += observation.precision_lost
        if self._precision_lost >= self.precision_drop:
            return (
                f"its precision in the panel had fallen by {self._precision_lost * 100:.0f} points"
            )
        return ""
