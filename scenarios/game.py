"""The `game` block of a scenario: each side's strategies, and what it plays for."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from ..simulator.auditor.metrics import NUMBERS
from ..simulator.config import ONE_OR_MORE, Config, complaint
from ..simulator.errors import suggest

MOST_STRATEGIES = 6
# The scenario key that each side's strategies are values of.
KEYS = {"users": "users", "targeter": "targeter", "platform": "policies", "attackers": "attackers"}
MATCHES = {"cloaking": ("users", "targeter"), "probing": ("platform", "attackers")}


def _weighing_metrics(given: Mapping[str, float]) -> Mapping[str, float]:
    for name in given.keys() - NUMBERS.keys():
        raise complaint(f"no metric is called this. {suggest(name, NUMBERS)}", name)
    return given


class Side(Config):
    """One player of a game. What is left out has a usual value, which the report shows."""

    strategies: dict[str, Any] = Field(default_factory=dict, max_length=MOST_STRATEGIES)
    """By name: its `users`, `policies` or `attackers`, or its changes to `targeter`."""
    payoff: Annotated[dict[str, float], AfterValidator(_weighing_metrics)] = Field(
        default_factory=dict
    )
    """A weight for each metric that it cares about."""
    welfare: float | None = Field(default=None, ge=0)
    """How much its payoff counts towards the social optimum: 1, or 0 for attackers."""


class GameSettings(Config):
    """For `game`, and for the score in `play`."""

    matches: Annotated[tuple[Literal["cloaking", "probing"], ...], ONE_OR_MORE] = ()
    """Which to solve. Without it: those with strategies here, or else with players in the run."""
    users: Side = Side()
    """Against the targeter, in `cloaking`."""
    targeter: Side = Side()
    """Against the users."""
    platform: Side = Side()
    """Against attackers, in `probing`."""
    attackers: Side = Side()
    """Against the platform."""
    shares: tuple[Annotated[float, Field(gt=0, lt=1)], ...] = (0.1, 0.5, 0.9)
    """Under a quota: the shares who cloak at which to weigh cloaking against not cloaking."""
