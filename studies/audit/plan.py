"""The scenario that an audit runs: what it is given, and usual choices for the rest."""

from pathlib import Path
from typing import Any

from ...scenarios.bundled import bundled
from ...scenarios.document import Entry, of_values
from ...scenarios.loading import Source, validated, written
from ...scenarios.schema import Scenario
from ...simulator.data.datasets import DATASETS
from ...simulator.registry import ByKind
from ...simulator.rules import Policy

_PLACE = "the audit's settings"
_USUAL = {
    "users": [{"kind": "minimal", "share": 0.6}],
    "attackers": [{"kind": "weak-tie", "queries": 1000}],
    "replicates": 6,
}
_CAP = {"kind": "account-cost", "accounts": 20, "ratings": 0}
_DEFENCES = {
    "min-width": ["min-width"],
    "min-support": ["min-support"],
    "sybil-detection": ["sybil-detection"],
    "account-cap": [_CAP],
    "account-cost": [_CAP | {"ratings": 20}],
}


def subject(name: str) -> Entry:
    """From a scenario, a named dataset, or a file of interactions."""
    path = Path(name)
    if path.suffix.lower() in (".yaml", ".yml") or (name in bundled() and not path.is_file()):
        document = written(name)
        return document.holding(of_values(_USUAL, _PLACE).value | document.value)
    if name in DATASETS and not path.is_file():
        return of_data(name, {"dataset": name})
    return of_data(path.name, {"interactions": {"file": name}})


def of_data(name: str, data: dict[str, Any]) -> Entry:
    own = {"name": name, "steps": 3, "targeter": {"response": "retrain"}}
    return of_values(own | {"data": {"history": 1} | data} | _USUAL, _PLACE)


def planned(source: Source, traits: list[str], policies: bool) -> Source:
    """Suited to the traits that there is enough data for, and to the recommender."""
    scenario, changes = source.scenario, {}
    if not traits:
        changes |= {"targeter": None, "users": []}
    elif (
        scenario.targeter
        and scenario.targeter.trait is None
        and not scenario.targeter.model.pretrained
    ):
        changes["targeter"] = scenario.targeter.model_copy(update={"trait": traits[0]})
    if not scenario.recommender.by_neighbours:
        changes["attackers"] = _without_accomplices(scenario)
    if not policies:
        changes["what_if"] = {}
    elif not scenario.what_if:
        changes["what_if"] = _what_ifs(scenario, _DEFENCES | (_rules(scenario) if traits else {}))
    document = source.document
    return validated(document.holding(document.value | of_values(changes, _PLACE).value))


def _without_accomplices(scenario: Scenario) -> list[Any]:
    """There `weak-tie` can use only predictions, so `rare-item` is set on the lists."""
    offers, attackers = scenario.recommender.offers, list(scenario.attackers)
    if "lists" not in offers or any(one.kind == "rare-item" for one in attackers):
        return attackers
    kept = [one for one in attackers if one.kind != "weak-tie" or "ratings" in offers]
    budgets = [one.model_dump(include={"queries", "ratings", "accounts"}) for one in attackers[:1]]
    return [*kept, *({"kind": "rare-item"} | budget for budget in budgets)]


def _rules(scenario: Scenario) -> dict[str, Any]:
    """A retraining must fall within the run, or cloaks would seem to hold for good."""
    seldom = {"kind": "model-rules", "every": min(max(scenario.steps, 1), 10)}
    kept_up = [seldom, {"kind": "auto-cloak", "margin": 1}]
    return {"auto-cloak": kept_up, "cloak-and-cap": [*kept_up, _CAP]}


def _what_ifs(scenario: Scenario, options: dict[str, Any]) -> dict[str, Any]:
    found, own = {}, [one.model_dump(mode="json") for one in scenario.policies]
    for name, added in options.items():
        built: Any = map(ByKind(Policy).build, added)
        if all(policy.suits(scenario.recommender) for policy in built):
            found[name] = {"policies": [*own, *added]}
    return found
