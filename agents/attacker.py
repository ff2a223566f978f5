"""Someone who probes the recommender through fake accounts."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any, TypeVar

import mesa
import numpy as np

from ..simulator.desk import Desk
from ..simulator.moves import (
    AttackMove,
    Claim,
    Close,
    Explain,
    Look,
    Open,
    Predict,
    Rate,
    Top,
    Wait,
)
from ..simulator.roles import AttackStrategy
from ..simulator.views import AttackerView, Reply

T = TypeVar("T")
# Pauses, until the next step, at each `yield`.
Patient = Generator[None, None, T]


class Attacker(mesa.Agent):
    """Carries the strategy's moves to the desk. The strategy gets the replies, never the desk."""

    def __init__(self, model: mesa.Model, strategy: AttackStrategy) -> None:
        super().__init__(model)
        self.strategy = strategy
        self._attack: Iterator[None] | None = None

    def probe(self, view: AttackerView, desk: Desk) -> None:
        """Play on until the budget, the rules or the strategy ends the step."""
        self._view = view
        self._attack = self._attack or self._play(desk)
        next(self._attack, None)

    def _play(self, desk: Desk) -> Patient[None]:
        moves, outcome = self.strategy.play(self._view), None
        while True:
            try:
                move = moves.send(outcome)
            except StopIteration:
                return
            outcome = yield from self._perform(move, desk)

    def _perform(self, move: AttackMove, desk: Desk) -> Patient[Any]:
        match move:
            case Open():
                return (yield from _when_served(desk.open))
            case Rate():
                return (yield from _rate(move, desk))
            case Predict():
                return (yield from _predict(move, desk))
            case Top():
                return (yield from _when_served(partial(desk.top, move)))
            case Explain():
                return (yield from _when_served(partial(desk.explain, move)))
            case Close():
                return desk.close(move)
            case Claim():
                return desk.claim(move)
            case Look():
                return self._view
            case Wait():
                return (yield)


def _when_served(request: Callable[[], T | None]) -> Patient[T]:
    while (outcome := request()) is None:
        yield
    return outcome


def _rate(move: Rate, desk: Desk) -> Patient[None]:
    while (taken := desk.rate(move)) < len(move.items):
        move = Rate(move.account, move.items[taken:], move.ratings[taken:])
        yield


def _predict(move: Predict, desk: Desk) -> Patient[Reply]:
    values, receipts = np.empty(0), ()
    while True:
        if part := desk.predict(Predict(move.account, move.items[len(values) :])):
            values, receipts = np.concatenate([values, part.values]), receipts + part.receipts
        if len(values) == len(move.items):
            return Reply(move.items, values, receipts)
        yield
