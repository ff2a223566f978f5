"""How the targeter answers cloaking."""

from typing import Annotated

from pydantic import Field

from ..simulator.inference.models import PAPER_MODELS, AnyModel, NaiveBayes, TraitModel
from ..simulator.moves import Train
from ..simulator.registry import ByKind
from ..simulator.roles import Observation, Response


class Static(Response):
    """Keeps its first model."""

    kind: str = "static"

    def respond(self, observation: Observation) -> Train | None:
        return None


class _Watchful(Response):
    """Both signs count only what withdrawn Likes did, summed since it last trained.

    So the churn from new Likes never sets it off. Nor do decoys, which look like new Likes.
    """

    vanished: float | None = Field(default=None, gt=0)
    """React when the targets that have vanished add up to this share of its targets."""
    precision_drop: float | None = Field(default=None, gt=0)
    """React when its precision in the panel has fallen by this much."""

    _vanished: float = 0.0
    _lost: float = 0.0

    def _notice(self, observation: Observation) -> str:
        """Why it should react now, if it should."""
        if observation.age == 1:
            self._vanished = self._lost = 0.0
        if self.vanished:
            self._vanished += observation.vanished
            if self._vanished >= self.vanished:
                return f"{self._vanished:.0%} of its targets had vanished"
        if self.precision_drop:
            self._lost += observation.precision_lost
            if self._lost >= self.precision_drop:
                return f"its precision in the panel had fallen by {self._lost * 100:.0f} points"
        return ""


class Retrain(_Watchful):
    """Fits the same kind of model again on what the panel shows now, on a schedule or a trigger."""

    kind: str = "retrain"
    every: int | None = Field(default=None, ge=1)
    """Steps between fits. Without it: every step, or only on a trigger if one is set."""
    retune: bool = False
    """Cross-validate the regularisation again each time, which takes about 15 times as long."""

    def respond(self, observation: Observation) -> Train | None:
        every = self.every or (None if self.vanished or self.precision_drop else 1)
        if every and observation.age >= every:
            return Train(observation.model, self.retune)
        reason = self._notice(observation)
        return Train(observation.model, self.retune, reason) if reason else None


class Switch(_Watchful):
    """Changes model, once, when it sees that cloaking is costing it."""

    kind: str = "switch"
    vanished: float | None = Field(default=0.25, gt=0)
    """React when the targets that have vanished add up to this share of its targets."""
    precision_drop: float | None = Field(default=0.1, gt=0)
    """React when its precision in the panel has fallen by this much."""
    to: Annotated[TraitModel, ByKind(TraitModel, "nb")] = NaiveBayes()
    """The model to switch to."""
    delay: int = Field(default=0, ge=0)
    """Steps between noticing and having the new model."""
    every: int | None = Field(default=None, ge=1)
    """Steps between retrainings of the model in use, before and after the switch."""

    _reason: str = ""
    _waited: int = 0

    def models(self) -> tuple[TraitModel, ...]:
        return (self.to,)

    def respond(self, observation: Observation) -> Train | None:
        if observation.model != self.to:
            self._reason = self._reason or self._notice(observation)
            self._waited += bool(self._reason)
            if self._waited > self.delay:
                return Train(self.to, reason=self._reason)
        due = self.every and observation.age >= self.every
        return Train(observation.model, retune=False) if due else None


class BestResponse(Response):
    """Tries each model of a menu on today's panel, and takes the best if it repays its cost.

    It judges by out-of-fold payoff in the panel, which is noisy in a small one, and does not
    look ahead to the users' next move. The costs are `payoffs.retrain` and `payoffs.switch`.
    """

    kind: str = "best-response"
    menu: tuple[AnyModel, ...] = PAPER_MODELS
    """The models that it can change to. It can always keep, or retrain, the one in use."""
    every: int = Field(default=1, ge=1)
    """Steps between reviews. It counts a gain for this many steps."""

    def models(self) -> tuple[TraitModel, ...]:
        return self.menu

    def respond(self, observation: Observation) -> Train | None:
        if observation.age % self.every:
            return None
        now = observation.payoff()

        def gain(model: TraitModel) -> float:
            return (observation.payoff(model) - now) * self.every - observation.cost(model)

        best = max([observation.model, *self.menu], key=gain)
        if gain(best) <= 1e-12:
            return None
        reason = (
            f"its payoff in the panel would go from {now:.2f} to {observation.payoff(best):.2f}"
        )
        return Train(best, retune=False, reason=reason)
