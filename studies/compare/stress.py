"""Other assumptions under which to make a comparison again."""

from collections.abc import Callable, Iterator
from typing import Any

from ...agents.responses import Retrain, Static, Switch
from ...scenarios.schema import Scenario

Change = Callable[[Scenario], Scenario]


def _each(block: str, setting: str, change: Callable[[Any, Any], Any]) -> Change:
    """`change` is given the setting and the whole block."""

    def changed(scenario: Scenario) -> Scenario:
        parts = getattr(scenario, block)
        new = tuple(
            part
            if (value := getattr(part, setting, None)) is None
            else part.model_copy(update={setting: change(value, parts)})
            for part in parts
        )
        return scenario.model_copy(update={block: new})

    return changed


def _budgets(factor: float) -> Change:
    def changed(scenario: Scenario) -> Scenario:
        for budget in ("queries", "ratings", "accounts"):
            scenario = _each("attackers", budget, lambda most, _: round(most * factor))(scenario)
        return scenario

    return changed


def _response(response: Any) -> Change:
    def changed(scenario: Scenario) -> Scenario:
        if scenario.targeter is None or not scenario.users:
            return scenario
        targeter = scenario.targeter.model_copy(update={"response": response})
        return scenario.model_copy(update={"targeter": targeter})

    return changed


def _everyone(share: float, groups: Any) -> float:
    return share / (sum(group.share for group in groups) or 1)


_STRESSES: dict[str, Change] = {
    "half as many people cloak": _each("users", "share", lambda share, _: share / 2),
    "everyone cloaks": _each("users", "share", _everyone),
    "cloakers keep no margin": _each("users", "margin", lambda *_: 0.0),
    "cloakers add 0.5 to their margin": _each("users", "margin", lambda margin, _: margin + 0.5),
    "the targeter never retrains": _response(Static()),
    "the targeter retrains at every step": _response(Retrain()),
    "the targeter switches to NB": _response(Switch()),
    "attackers have a quarter of the budget": _budgets(0.25),
    "attackers have 4 times the budget": _budgets(4),
}


def stresses(options: dict[str, Scenario]) -> Iterator[tuple[str, dict[str, Scenario]]]:
    """Those that change anything."""
    for name, change in _STRESSES.items():
        changed = {label: change(scenario) for label, scenario in options.items()}
        if any(changed[label].model_dump() != one.model_dump() for label, one in options.items()):
            yield name, changed
