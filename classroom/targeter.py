"""The targeter's seat."""

from typing import Any, ClassVar

from ..agents.responses import BestResponse, Retrain, Static, Switch
from ..reports.words import people, percent, shown
from ..scenarios.running import Run
from ..simulator.auditor.settings import Auditing
from ..simulator.config import Held
from ..simulator.errors import InputError
from ..simulator.inference.models import PAPER_MODELS, TraitModel
from ..simulator.moves import Train
from ..simulator.results import Row
from ..simulator.roles import Observation, Response
from ..studies.game.sides import payoff
from ..studies.runs.trace import trace
from .dialogue import MoveError, Verbs, meant
from .seat import Seat


class _Asks(Response):
    seat: Held

    def respond(self, observation: Observation) -> Train | None:
        return self.seat.value.move(observation)


class TargeterSeat(Seat):
    verbs: ClassVar[Verbs] = {
        "retrain": ("", "fit your model again on today's panel, and end your turn"),
        "switch": ("MODEL", "change to lr, lrsvd or nb, and end your turn"),
        "try": ("MODEL", "see how it would do in your panel, for free"),
    }

    def aim(self) -> str:
        return "your mean payoff: 1 for a full quota of holders, less what training costs"

    def rivals(self) -> dict[str, Any]:
        switch = Switch(to=self._models["lr" if self._first.kind == "nb" else "nb"])
        return {one.kind: one for one in (Static(), Retrain(), switch, self._best)}

    def learner(self) -> Response:
        self._orders: dict[int, Train | None] = {}
        return _Asks(kind="you", seat=Held(self, "you"))

    def start(self, strategy: Response) -> Run:
        if not (targeter := self.scenario.targeter):
            raise InputError("this scenario has no targeter. Take another seat.")
        self._first = targeter.model
        self._models: dict[str, TraitModel] = {m.kind: m for m in (*PAPER_MODELS, targeter.model)}
        self._best = BestResponse(menu=tuple(self._models.values()))
        users = tuple(group.model_copy(update={"traits": ()}) for group in self.scenario.users)
        targeter = targeter.model_copy(update={"response": strategy, "also": ()})
        return self.changed(
            targeter=targeter, users=users, attackers=(), auditor=Auditing(sample=0)
        )

    def score(self, run: Run) -> float:
        self.steps(run)
        return payoff(trace(run.result()), {"targeter_payoff": 1}, "targeter")

    def move(self, seen: Observation) -> Train | None:
        """The auditor's shadow run asks too, and gets the same order."""
        if (step := self.run.model.now) not in self._orders:
            self._seen, self._orders[step] = seen, None
            self.dialogue.say(
                f"You use {seen.model.name.upper()}, trained at step {step - seen.age}. Hidden "
                f"Likes have just taken {percent(seen.vanished)} of your targets under the cutoff. "
                f"In your panel it now earns {seen.payoff():.2f}."
            )
            if step == 1:
                self.dialogue.say("The panel cloaks too, and can be far from what you earn.", "dim")
            self.dialogue.turn(self.verbs, self._hint, self._act)
        return self._orders[step]

    def _act(self, verb: str, rest: str) -> bool:
        seen = self._seen
        if verb == "switch" and not rest:
            raise MoveError(f"Say which model: {', '.join(self._models)}.")
        named = rest.lower().removeprefix("to ") if verb != "retrain" else ""
        model = self._models[meant(named, self._models, "model")] if named else seen.model
        if seen.cost(model) == float("inf"):
            raise MoveError(f"The rules do not allow {model.name.upper()}.")
        if verb == "try":
            self.dialogue.say(
                f"{model.name.upper()}, fitted today, would earn {seen.payoff(model):.2f} in your "
                f"panel and cost {seen.cost(model):g}."
            )
            return False
        self._orders[self.run.model.now] = Train(model, retune=False)
        return True

    def _hint(self) -> str:
        if (order := self._best.respond(self._seen)) is None:
            return "in your panel, no training repays its cost today. `next` keeps your model."
        move = "retrain" if order.model == self._seen.model else f"switch {order.model.kind}"
        return f"`{move}`: {order.reason.replace('its ', 'your ')}."

    def explain(self, before: Row, row: Row) -> str:
        targeting = self.run.model.targeting
        assert targeting
        refused = self._orders[self.run.model.now] and not targeting.trained
        said = "The rules refused the training. " * bool(refused)
        said += f"You target {people(row['targeted'])}"
        if row["precision"] is not None:
            said += f", and {shown('precision', row['precision'])} have the trait"
        said += f". Your payoff is {shown('targeter_payoff', row['targeter_payoff'])}."
        if row["cloakers"]:
            said += (
                f" Of {people(row['cloakers'])} who cloaked, re-ranking caught "
                f"{row['caught_reranked']} and training {row['caught_retrained']}; "
                f"{row['caught_unfinished']} had not hidden enough."
            )
        return said
