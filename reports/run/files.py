"""A run's tables, as rows for CSV files."""

from ...simulator.auditor.metrics import TARGETING
from ...simulator.results import Lasting, Result
from ..formats import Csv, Tables, as_csv
from .attacks import story

_DISCOVERY = (
    *("step", "attacker", "person", "victim", "weak_tie", "named", "confidence", "claimed"),
    *("read", "items", "cloaked", "queries", "victims", "story"),
)


def _groups(result: Result) -> Csv:
    rows = [
        {"by": part.by, "name": part.name, "people": part.people} | row
        for part in (*result.groups, *result.other_traits)
        for row in part.steps
    ]
    return as_csv(rows, ["by", "name", "people", "step", *(metric.name for metric in TARGETING)])


def _survival(result: Result) -> Csv:
    parts = *result.groups, *result.other_traits
    curves = [("", "everyone", result.survival), *((p.by, p.name, p.survival) for p in parts)]
    points = [
        {"by": by, "name": name} | point.model_dump()
        for by, name, curve in curves
        for point in curve
    ]
    return as_csv(points, ["by", "name", *Lasting.model_fields])


def _discoveries(result: Result) -> Csv:
    rows = [
        one.model_dump(include=set(_DISCOVERY)) | {"story": story(one)}
        for one in result.discoveries
    ]
    return as_csv(rows, _DISCOVERY)


TABLES: Tables[Result] = {
    "steps.csv": lambda result: as_csv(result.steps),
    "groups.csv": _groups,
    "survival.csv": _survival,
    "discoveries.csv": _discoveries,
}
