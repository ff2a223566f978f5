"""Cloaking under a quota, as a game among the users."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from ...agents.cloaks.minimal import Minimal
from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats
from ..estimates import estimate
from ..runs.trace import PLACE, VALUE
from .records import Adoption, Rest


def at_share(scenario: Scenario, share: float) -> Scenario:
    """Everyone is like the first group of users, and this share, by lot, have taken cloaking up."""
    group = scenario.users[0] if scenario.users else Minimal()
    group = group.model_copy(update={"share": 1.0, "adopted": share, "imitation": 0.0})
    return scenario.model_copy(update={"users": (group,)})


def measured(share: float, traces: Sequence[Floats]) -> Adoption | None:
    """Each side's gain is over what the same people get if nobody cloaks, so that it matters
    little who drew which lot."""
    usual, cloaking, showing = (
        np.array([trace[VALUE, 1:, PLACE[metric]].mean() for trace in traces])
        for metric in ("user_payoff_shadow", "adopter_gain", "holdout_gain")
    )
    if np.isnan(cloaking + showing).any():
        return None
    sides = {
        "cloaking": usual + cloaking,
        "showing": usual + showing,
        "advantage": cloaking - showing,
    }
    return Adoption.model_validate({"share": share} | {k: estimate(v) for k, v in sides.items()})


def rests(curve: Sequence[Adoption]) -> Iterator[Rest]:
    """Where the advantage crosses 0. Past the ends it is taken to keep its sign."""
    stretches = [list(own) for _, own in groupby(curve, lambda one: one.advantage.value < 0)]
    if curve and curve[0].advantage.value < 0:
        yield Rest(share=0, stable=True, clear=_clear(stretches[0]))
    for left, right in pairwise(stretches):
        before, after = left[-1].advantage.value, right[0].advantage.value
        share = left[-1].share + (right[0].share - left[-1].share) * before / (before - after)
        yield Rest(share=share, stable=after < 0, clear=_clear(left) and _clear(right))
    if curve and curve[-1].advantage.value > 0:
        yield Rest(share=1, stable=True, clear=_clear(stretches[-1]))


def _clear(stretch: Sequence[Adoption]) -> bool:
    return any((one.advantage.low or 0) * (one.advantage.high or 0) > 0 for one in stretch)
