"""What each option costs, which are on the frontier, and which to take."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...simulator.arrays import Floats
from ...simulator.auditor.metrics import NUMBERS
from ..estimates import estimate
from ..runs.trace import PLACE
from .records import Option

PRIVACY = ("victims", "exposed", "protected")
SERVICE = ("quality", "coverage", "error", "blocked", "targeter_payoff")


def _goodness(last: Floats, metrics: Sequence[str]) -> Floats:
    """Signed so that more is better; the targeter's payoff counts for the platform."""
    signs = [-1 if NUMBERS[metric].better == "lower" else 1 for metric in metrics]
    return last[..., [PLACE[metric] for metric in metrics]] * signs


def costs(last: Floats, base: Floats) -> Floats:
    """For each replicate: the shares of the baseline's service that are lost, summed.

    A gain in one metric makes up for no loss in another.
    """
    ours, theirs = _goodness(last, SERVICE), _goodness(base, SERVICE)
    sizes = abs(np.nan_to_num(theirs).mean(axis=0))
    served = SERVICE.index("blocked")
    sizes[served] = 1 - sizes[served]
    losses = np.nan_to_num(theirs - ours) / np.where(sizes > 0, sizes, np.inf)
    return losses[:, losses.mean(axis=0) > 0].sum(axis=1)


def frontier(
    means: Mapping[str, Floats], matters: Mapping[str, float], metrics: Sequence[str]
) -> set[str]:
    """An option is off it if another is better by what matters somewhere, worse by that nowhere,
    and better on the whole. An option with a blank neither beats others there nor is beaten."""
    units = np.array([matters[metric] or 1e-12 for metric in metrics])
    scores = {name: _goodness(mean, metrics) / units for name, mean in means.items()}

    def beats(one: Floats, other: Floats) -> bool:
        lead = np.nan_to_num(one - other)
        unknown = np.isnan(one) & ~np.isnan(other)
        return bool(
            (lead >= 1).any() and (lead > -1).all() and lead.sum() > 0 and not unknown.any()
        )

    return {name for name in scores if not any(beats(one, scores[name]) for one in scores.values())}


def cheapest(options: Sequence[Option], paid: Mapping[str, Floats]) -> list[str]:
    """Of those that meet the limits: the cheapest to the nearest point, and then the simplest.
    After it, any whose cost is not clearly higher."""
    able = [option for option in options if option.meets]
    able.sort(key=lambda option: (round(option.cost or 0, 2), len(option.changes)))
    names = [option.name for option in able]
    extras = {name: estimate(paid[name] - paid[names[0]]) for name in names}
    return [name for name, extra in extras.items() if extra and (extra.low or 0) <= 0]
