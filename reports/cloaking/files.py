"""The reproduction's tables, as CSV files."""

from collections.abc import Sequence
from typing import Any

from ...simulator.results import Record
from ...studies.cloaking.records import Effort, Estimate, Race, Reproduction
from ..formats import as_csv

NAMES = ("tasks.csv", "efforts.csv", "curves.csv", "race.csv", "scorecard.csv")


def reproduction_files(study: Reproduction) -> list[str]:
    points = [
        {"curve": kind, "name": curve.name, "hidden": hidden, "value": value}
        for kind, curves in (("probability", study.probabilities), ("freed", study.freed))
        for curve in curves
        for hidden, value in enumerate(curve.values)
    ]
    return [
        as_csv([task.model_dump(exclude={"paper"}) for task in study.tasks]),
        _flat(study.efforts, Effort),
        as_csv(points, ["curve", "name", "hidden", "value"]),
        _flat(study.race, Race),
        as_csv([claim.model_dump() for claim in study.scorecard]),
    ]


def _flat(records: Sequence[Record], kind: type[Record]) -> str:
    """An estimate takes three columns."""
    rows: list[dict[str, Any]] = [{} for _ in records]
    for name, field in kind.model_fields.items():
        for row, record in zip(rows, records, strict=True):
            value = getattr(record, name)
            if field.annotation == Estimate | None:
                for suffix, part in (("", "value"), ("_low", "low"), ("_high", "high")):
                    row[name + suffix] = getattr(value, part, None)
            else:
                row[name] = value
    return as_csv(rows)
