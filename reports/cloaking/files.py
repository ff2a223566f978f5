"""The reproduction's tables, as CSV files."""

from ...studies.cloaking.records import Effort, Race, Reproduction
from ..formats import File, as_csv, records_csv

NAMES = ("tasks.csv", "efforts.csv", "curves.csv", "race.csv", "scorecard.csv")


def reproduction_files(study: Reproduction) -> list[File]:
    points = [
        {"curve": kind, "name": curve.name, "hidden": hidden, "value": value}
        for kind, curves in (("probability", study.probabilities), ("freed", study.freed))
        for curve in curves
        for hidden, value in enumerate(curve.values)
    ]
    return [
        as_csv([task.model_dump(exclude={"paper"}) for task in study.tasks]),
        records_csv(study.efforts, Effort),
        as_csv(points, ["curve", "name", "hidden", "value"]),
        records_csv(study.race, Race),
        as_csv([claim.model_dump() for claim in study.scorecard]),
    ]
