"""What was read, and who plays."""

from collections.abc import Iterator
from typing import Any

from ..simulator.results import DataSummary
from .words import counted, people

# Settings of a group of users that are left unsaid when they make nobody special.
_ORDINARY = {
    "who": "anyone",
    "when": "targeted",
    "looks": 1,
    "favourites": 0,
    "concern": 1,
    "adopted": 1,
    "imitation": 0,
}


def data_lines(data: DataSummary) -> Iterator[tuple[str, str]]:
    source = "invented people" if data.synthetic else data.source
    what = counted(data.interactions, "rating" if data.scale else "Like")
    scale = f" from {data.scale[0]:g} to {data.scale[1]:g}" if data.scale else ""
    yield "Data", f"{source}: {people(data.people)}, {counted(data.items, 'item')}, {what}{scale}"
    for note in data.notes:
        yield "", note


def trait_line(data: DataSummary, name: str) -> tuple[str, str]:
    counts = data.traits[name]
    return "Trait", (
        f"{name}: {counts.positive:,} have it, of {counts.known:,} known; {counts.blank:,} blank"
    )


def player_lines(scenario: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, label in (
        ("users", "Users"),
        ("targeter", "Targeter"),
        ("recommender", "Recommender"),
        ("attackers", "Attacker"),
        ("policies", "Policy"),
    ):
        if key == "users" and not scenario["targeter"]:  # they have nobody to hide from
            continue
        blocks = scenario[key] if isinstance(scenario[key], list) else [scenario[key]]
        yield from ((label, in_brief(block)) for block in blocks if block)


def in_brief(setting: Any) -> str:
    if isinstance(setting, list):
        is_range = all(isinstance(part, int | float) for part in setting)
        return (" to " if is_range else " + ").join(map(in_brief, setting))
    if not isinstance(setting, dict):
        return f"{setting:g}" if isinstance(setting, float) else str(setting)
    details = ", ".join(
        key if value is True else f"{key} {in_brief(value)}{' a step' * (key == 'queries')}"
        for key, value in setting.items()
        if key != "kind" and value not in (None, [], {}, _ORDINARY.get(key)) and value is not False
    )
    if "kind" not in setting:
        return details
    return f"{setting['kind']} ({details})" if details else setting["kind"]
