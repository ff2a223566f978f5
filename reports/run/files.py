"""A run's tables, as rows for CSV files."""

from typing import Any

from ...simulator.auditor.metrics import TARGETING
from ...simulator.results import Discovery, Lasting, Result
from ..formats import File, as_csv, as_yaml
from .attacks import story

NAMES = ("steps.csv", "groups.csv", "survival.csv", "discoveries.csv", "scenario.yaml")
_DISCOVERY = (
    *("step", "attacker", "person", "victim", "weak_tie", "named", "confidence", "claimed"),
    *("read", "items", "cloaked", "queries", "victims", "story"),
)


def run_files(result: Result) -> list[File]:
    parts = [*result.groups, *result.other_traits]
    rows = [
        {"by": part.by, "name": part.name, "people": part.people} | row
        for part in parts
        for row in part.steps
    ]
    curves = [("", "everyone", result.survival), *((p.by, p.name, p.survival) for p in parts)]
    points: list[dict[str, Any]] = [
        {"by": by, "name": name} | point.model_dump()
        for by, name, curve in curves
        for point in curve
    ]
    return [
        as_csv(result.steps),
        as_csv(rows, ["by", "name", "people", "step", *(metric.name for metric in TARGETING)]),
        as_csv(points, ["by", "name", *Lasting.model_fields]),
        as_csv([_discovery(one) for one in result.discoveries], _DISCOVERY),
        as_yaml(result.scenario),
    ]


def _discovery(one: Discovery) -> dict[str, Any]:
    return one.model_dump(include=set(_DISCOVERY)) | {"story": story(one)}
