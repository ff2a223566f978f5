"""The platform's seat: it sets the rules between steps."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, get_args

from ..reports.setting import in_brief
from ..reports.terminal import pairs
from ..reports.words import listed, shown
from ..scenarios.document import of_values
from ..scenarios.loading import validated
from ..scenarios.merging import applied, parse
from ..scenarios.running import Run
from ..simulator.books import Books
from ..simulator.config import Held
from ..simulator.errors import InputError
from ..simulator.results import Row
from ..simulator.rules import Hook, Policy, Rules
from ..studies.game.sides import filled, payoff, sampling
from ..studies.runs.trace import trace
from .dialogue import MoveError, Verbs, meant
from .seat import Seat


class _Changing(Policy):
    """Passes every hook on to the rules of the moment."""

    rules: Held
    seat: Held | None = None


def _passed_on(hook: Hook) -> Any:
    def method(self: _Changing, value: Any, books: Books) -> Any:
        if hook == "law" and self.seat and books.step:  # the first hook of a step
            self.rules.value = self.seat.value.move(self.rules.value)
        return self.rules.value.apply(hook, value, books)

    return method


for _hook in get_args(Hook):
    setattr(_Changing, _hook, _passed_on(_hook))


class PlatformSeat(Seat):
    verbs: ClassVar[Verbs] = {
        "add": (
            "POLICY KEY=VALUE ...",
            "bring in or change a rule, or one of the game's strategies",
        ),
        "drop": ("POLICY", "lift a rule"),
        "policies": ("[POLICY]", "list the rules that there are, or one's settings"),
    }

    def aim(self) -> str:
        terms = (f"{weight:g} × {name}" for name, weight in self._weights.items())
        return f"the sum of {listed(list(terms))}"

    @cached_property
    def _weights(self) -> Mapping[str, float]:
        scenario = self.scenario
        cloaking = {"user_payoff": 1.0} if scenario.users else {}
        return scenario.game.platform.payoff or filled(scenario).platform.payoff | cloaking

    @cached_property
    def _strategies(self) -> Mapping[str, Any]:
        return filled(self.scenario).platform.strategies

    def rivals(self) -> dict[str, Any]:
        return {name: self._ruling(self._built(rules)) for name, rules in self._strategies.items()}

    def learner(self) -> Policy:
        return self._ruling(self.scenario.policies).model_copy(update={"seat": Held(self, "you")})

    def _ruling(self, policies: tuple[Policy, ...]) -> _Changing:
        rules = Rules(tuple(one.model_copy(deep=True) for one in policies))
        return _Changing(kind="you", rules=Held(rules, "rules"))

    def _built(self, written: Any, *changes: str) -> tuple[Policy, ...]:
        document = of_values({"data": self.scenario.data, "policies": written}, "That")
        edits = [parse(f"policies.0.{change}", "That") for change in changes]
        return validated(applied(document, edits)).scenario.policies

    def start(self, strategy: Policy, seed: int | None = None) -> Run:
        auditor = sampling(self.scenario, self._weights).auditor
        return self.changed(policies=(strategy,), auditor=auditor, seed=seed or self.scenario.seed)

    def score(self, run: Run) -> float:
        self.steps(run)
        return payoff(trace(run.result()), self._weights, "platform")

    def move(self, rules: Rules) -> Rules:
        self._rules = {one.kind: one for one in rules.policies}
        self._tell()
        self.dialogue.turn(self.verbs, self._hint, self._act)
        return Rules(tuple(self._rules.values()))

    def _tell(self) -> None:
        rules = [
            in_brief(one.model_dump(mode="json", exclude={"start"})) for one in self._rules.values()
        ]
        self.dialogue.say(f"Your rules: {listed(rules) or 'none'}.")

    def _act(self, verb: str, rest: str) -> None:
        kinds, words = Policy.kinds(), rest.split()
        if verb == "policies" and not words:
            self.dialogue.show([pairs((kind, one.summary()) for kind, one in kinds.items())])
            named = [name for name, rules in self._strategies.items() if rules]
            return self.dialogue.say(f"This game's own strategies: {listed(named) or 'none'}.")
        if not words:
            raise MoveError("Say which policy. `policies` lists them.")
        if verb == "add" and (rules := self._strategies.get(rest.lower())) and rest not in kinds:
            self._rules |= {one.kind: one for one in self._built(rules)}
            return self._tell()
        kind = meant(words[0], self._rules if verb == "drop" else kinds, "policy")
        if verb == "policies":
            fields = kinds[kind].model_fields.items()
            rows = ((f"{k}={f.default}", f.description or "") for k, f in fields if k != "kind")
            return self.dialogue.show([pairs(rows)])
        if verb == "drop":
            del self._rules[kind]
        else:
            try:
                (self._rules[kind],) = self._built([{"kind": kind}], *words[1:])
            except InputError as error:
                said = str(error).removeprefix("That: ").removeprefix("policies.0.")
                raise MoveError(said.replace("--set targeter.model=nb", "width=6")) from error
        return self._tell()

    @cached_property
    def _advice(self) -> str:
        """From a rehearsal on another seed, which knows nothing of this game's luck."""
        other = self.scenario.seed % (2**32 - 1) + 1
        rivals = self.rivals()
        scores = {n: self.score(self.start(r, other)) for n, r in rivals.items()}
        best = self.rivals()[max(scores, key=scores.__getitem__)].rules.value.policies
        settings = [one.model_dump(mode="json", exclude_defaults=True) for one in best]
        moves = [
            "`" + " ".join(["add", one.kind, *(f"{k}={v}" for k, v in own.items())]) + "`"
            for one, own in zip(best, settings, strict=True)
        ]
        return f"in a rehearsal on another seed, it did best to {listed(moves) or 'have no rules'}."

    def _hint(self) -> str:
        return self._advice

    def explain(self, before: Row, row: Row) -> str:
        wanted = [*self._weights, "protected", "coverage", "naive_victims", "adaptive_victims"]
        changes = [
            f"{name} {shown(name, row[name])}"
            + f" (was {shown(name, before[name])})" * (before[name] not in (None, row[name]))
            for name in dict.fromkeys(wanted)
            if row[name] is not None
        ]
        return f"Now: {listed(changes)}."
