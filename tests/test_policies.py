"""Each hook changes what it is there for."""

from dataclasses import replace

import numpy as np
import pytest
from worlds import CLOAKERS, columns, play

from cloaksim.simulator.rules import Policy


class Secretive(Policy):
    def disclosure(self, told, step):
        return replace(told, targeted=False)


class OneLike(Policy):
    def cloaks(self, request, step):
        return replace(request, items=request.items[:1])


class NoTraining(Policy):
    def training(self, order, step):
        return None


class NoAccounts(Policy):
    def admission(self, request, step):
        return replace(request, amount=0) if request.resource == "accounts" else request


class NoNeighbours(Policy):
    def neighbours(self, found, step):
        return found.where(found.common > 10_000)


class NoAnswers(Policy):
    def answers(self, given, step):
        return replace(given, values=np.full(len(given.items), np.nan))


def last_row(*policies):
    attackers = [{"kind": "weak-tie", "queries": 1500}]
    players = {"users": CLOAKERS, "targeter": {"response": "switch"}, "attackers": attackers}
    return play(steps=1, policies=policies, **players).steps[-1]


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        (Secretive, {"cloakers": 0}),
        (OneLike, {"hidden": 1}),
        (NoTraining, {"model": "lr"}),
        (NoAccounts, {"accounts": 0, "queries": 0}),
        (NoNeighbours, {"coverage": 0, "quality": 0, "victims": 0}),
        (NoAnswers, {"coverage": 0, "quality": 0, "victims": 0}),
    ],
)
def test_a_hook_moves_its_metrics(policy, expected):
    free, ruled = last_row(), last_row(policy(kind="test"))
    assert {name: ruled[name] for name in expected} == expected
    assert all(free[name] != value for name, value in expected.items())


def test_a_policy_applies_from_its_start():
    result = play(policies=[NoAnswers(kind="test", start=2)])
    assert [coverage > 0 for (coverage,) in columns(result, ["coverage"])] == [1, 1, 0, 0]
