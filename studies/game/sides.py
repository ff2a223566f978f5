"""Each side's strategies and payoff, with the usual ones filled in."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from ...scenarios.game import MATCHES, GameSettings, Side
from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats
from ...simulator.auditor.metrics import ATTACKING, RECOMMENDING
from ...simulator.errors import SettingError
from ..runs.trace import PLACE, VALUE

_PAYOFFS = {
    "users": {"user_payoff": 1.0},
    "targeter": {"targeter_payoff": 1.0},
    "platform": {"quality": 1.0, "blocked": -1.0, "victims": -0.02},
    "attackers": {"victims": 1.0, "queries": -0.002},
}
_SAMPLE = 60
_SO_FAR = {metric.name: metric.unit for metric in ATTACKING}


def filled(scenario: Scenario) -> GameSettings:
    """For a scenario that is resolved."""
    game = scenario.game
    listed = [m for m, pair in MATCHES.items() if any(getattr(game, s).strategies for s in pair)]
    played = ["cloaking"] * bool(scenario.targeter) + ["probing"] * bool(scenario.attackers)
    sides = {
        name: Side(
            strategies=(side := getattr(game, name)).strategies or _usual(name, scenario),
            payoff=side.payoff or payoff,
            welfare=float(name != "attackers") if side.welfare is None else side.welfare,
        )
        for name, payoff in _PAYOFFS.items()
    }
    return game.model_copy(update=sides | {"matches": game.matches or tuple(listed or played)})


def _usual(side: str, scenario: Scenario) -> dict[str, Any]:
    if side == "users":
        share = min(sum(group.share for group in scenario.users), 1) or 0.6
        minimal = {"kind": "minimal", "share": share}
        return {"show": [], "minimal": [minimal], "margin": [minimal | {"margin": 1}]}
    if side == "targeter":
        other = "lr" if scenario.targeter and scenario.targeter.model.kind == "nb" else "nb"
        moves = {
            "static": "static",
            "retrain": "retrain",
            "switch": {"kind": "switch", "to": other},
        }
        return {name: {"response": move} for name, move in moves.items()}
    if side == "platform":
        cap = {"kind": "account-cost", "accounts": 20}
        return {"open": [], "support": ["min-support"], "cap": [cap]}
    own = [one.model_dump(mode="json") for one in scenario.attackers]
    return {"stay-out": [], "attack": own or [{"kind": "weak-tie", "queries": 500}]}


def sampling(scenario: Scenario, weighed: Collection[str]) -> Scenario:
    """With some people's recommendations measured, if a payoff needs that."""
    if scenario.auditor.sample or not any(metric.name in weighed for metric in RECOMMENDING):
        return scenario
    auditor = scenario.auditor.model_copy(update={"sample": _SAMPLE})
    return scenario.model_copy(update={"auditor": auditor})


def payoff(trace: Floats, weights: Mapping[str, float], side: str) -> float:
    """Attack metrics count at the last step, and others by their mean from step 1."""
    total = 0.0
    for metric, weight in weights.items():
        values = trace[
            VALUE, -1 if metric in _SO_FAR else min(1, trace.shape[1] - 1) :, PLACE[metric]
        ]
        nobody_attacks = np.isnan(trace[VALUE, -1, PLACE["queries"]])
        if nobody_attacks and _SO_FAR.get(metric) in ("people", "count", "Likes"):
            continue
        if weight and np.isnan(values).any():
            problem = "cannot be measured under every pair of strategies. Weigh another metric."
            raise SettingError(f"game.{side}.payoff.{metric}", problem)
        total += weight * float(np.nan_to_num(values).mean())
    return total
