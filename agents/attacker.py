"""Someone who probes the recommender through fake accounts."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import Any

import mesa
import numpy as np

from ..simulator.desk import Desk
from ..simulator.moves import (
    AttackMove,
    Claim,
    Close,
    Draft,
    Explain,
    Look,
    Open,
    Predict,
    Rate,
    Top,
    Wait,
)
from ..simulator.roles import AttackStrategy, Play
from ..simulator.views import AttackerView, Reply
from .evasion import Persona

# Pauses, until the next step, at each `yield`.
type Patient[T] = Generator[None, None, T]


class Attacker(mesa.Agent):
    """Carries the strategy's moves to the desk. The strategy gets the replies, never the desk."""

    def __init__(self, model: mesa.Model, strategy: AttackStrategy) -> None:
        super().__init__(model)
        self.strategy = strategy
        self._attack: Iterator[None] | None = None
        self._draft: Claim | None = None
        self._drafted = False  # whether one has been filed, of the read in hand
        self._personas: dict[int, Persona] = {}  # by the number that the strategy knows

    def probe(self, view: AttackerView, desk: Desk) -> None:
        """Play on until the budget, the rules or the strategy ends the step."""
        self._view, self._desk = view, desk
        self._attack = self._attack or _played(self.strategy.play(view), self._perform)
        self._claimed = False
        next(self._attack, None)
        if self._draft and not self._claimed:  # or one long read could pass for none
            desk.claim(self._draft, self._drafted)
            self._draft, self._drafted = None, True

    def _perform(self, move: AttackMove) -> Patient[Any]:
        match move:
            case Open():
                number = yield from self._at_desk(move)
                self._personas[number] = Persona(number)
                return number
            case Rate():
                persona = self._personas[move.account]
                persona.note(move)
                return (yield from self._at_desk(replace(move, account=persona.account)))
            case Close():
                return self._desk.close(Close(self._personas.pop(move.account).account))
            case Predict():
                return (yield from self._predict(move))
            case Top():
                return (yield from self._query(move, self._desk.top))
            case Explain():
                return (yield from self._query(move, self._desk.explain))
            case Claim():
                self._desk.claim(move, self._drafted)
                self._draft, self._drafted, self._claimed = None, False, True
                return None
            case Draft():
                self._draft, self._drafted = move.claim, self._drafted and bool(move.claim)
                return None
            case Look():
                return self._view
            case Wait():
                return (yield)

    def _at_desk(self, move: AttackMove) -> Patient[Any]:
        """For a real account: open, rate or close."""
        match move:
            case Open():
                while (number := self._desk.open()) is None:
                    yield
                return number
            case Rate():
                while (taken := self._desk.rate(move)) < len(move.items):
                    move = Rate(move.account, move.items[taken:], move.ratings[taken:])
                    yield
            case Close():
                self._desk.close(move)
        return None

    def _query[T](self, move: Any, ask: Callable[[Any], T | None]) -> Patient[T]:
        persona = self._personas[move.account]
        while True:
            yield from _played(persona.readied(self._view), self._at_desk)
            before = self._desk.spent["queries"]
            if (outcome := ask(replace(move, account=persona.account))) is not None:
                persona.count(self._desk.spent["queries"] - before, self._view.step)
                return outcome
            yield

    def _predict(self, move: Predict) -> Patient[Reply]:
        values, receipts = np.empty(0), ()
        while len(values) < len(move.items):
            rest = Predict(move.account, move.items[len(values) :])
            part = yield from self._query(rest, self._desk.predict)
            values, receipts = np.concatenate([values, part.values]), receipts + part.receipts
        return Reply(move.items, values, receipts)


def _played(moves: Play[None], perform: Callable[[AttackMove], Patient[Any]]) -> Patient[None]:
    outcome = None
    while True:
        try:
            move = moves.send(outcome)
        except StopIteration:
            return
        outcome = yield from perform(move)
