"""Naive and adaptive attackers side by side. A row takes the worst."""

from collections.abc import Sequence
from typing import Any

from ..attacking import Side
from ..platform import Platform
from ..results import Attack, Discovery, Event, Step
from .leaks import LeakAudit
from .metrics import METRICS
from .readings import Blank, Rate, Readings, written

# Each of these comes from whichever side did more harm by it; the rest from the one that read more.
_HARMS = (
    *("deep_victims", "ties_found", "cloaked_leaked", "rating_error"),
    *("identified", "victim_auc", "cloaks_undone"),
)
_BESIDE = {"rating_error": "rating_guess_error", "identified": "listed"}


class AttackAudit:
    def __init__(self, platform: Platform, sides: Sequence[Side], few: int) -> None:
        self.audits = {side.name: LeakAudit(platform, side, few) for side in sides}
        self._platform = platform
        self._steps: dict[str, list[Step]] = {name: [] for name in self.audits}
        self._leaders: list[str] = []
        self._told: set[str] = set()

    def measure(self) -> tuple[Readings, list[Event]]:
        measured = {name: audit.measure() for name, audit in self.audits.items()}
        sides: dict[str, Any] = {name: readings for name, (readings, _) in measured.items()}
        for name, readings in sides.items():
            self._steps[name].append(written({"step": self._platform.step} | readings))
        self._leaders.append(max(sides, key=lambda name: sides[name]["victims"]))
        row = dict(sides[self._leaders[-1]])
        for metric in _HARMS:
            worst = max(sides.values(), key=lambda readings: _harm(metric, readings))
            row |= {name: worst[name] for name in (metric, _BESIDE.get(metric, metric))}
        alone = Blank("no policy gives attackers anything to adapt to")
        victims = {name: readings["victims"] for name, readings in sides.items()}
        row["naive_victims"] = victims.pop("naive") if len(sides) > 1 else alone
        row["adaptive_victims"] = max(victims.values()) if len(sides) > 1 else alone
        firsts = {event.kind: event for _, events in measured.values() for event in events}
        events = [event for kind, event in firsts.items() if kind not in self._told]
        self._told |= firsts.keys()
        return row, events

    def attacks(self, step: int) -> list[Attack]:
        both = self._steps.items() if len(self._steps) > 1 else ()
        return [Attack.of(steps[: step + 1], [], name=name) for name, steps in both]

    def discoveries(self, step: int, reveal: bool) -> list[Discovery]:
        return self.audits[self._leaders[step]].discoveries(step, reveal)


def _harm(metric: str, readings: Any) -> float:
    if isinstance(reading := readings[metric], Blank):
        return float("-inf")
    value = reading.value if isinstance(reading, Rate) else reading
    return value if METRICS[metric].better == "lower" else -value
