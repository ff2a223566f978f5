"""The reproduction's tables, as CSV files."""

from ...studies.claims import Claim
from ...studies.cloaking.records import Effort, Race, Reproduction
from ..formats import Csv, Tables, as_csv, records_csv


def _curves(study: Reproduction) -> Csv:
    points = [
        {"curve": kind, "name": curve.name, "hidden": hidden, "value": value}
        for kind, curves in (("probability", study.probabilities), ("freed", study.freed))
        for curve in curves
        for hidden, value in enumerate(curve.values)
    ]
    return as_csv(points, ["curve", "name", "hidden", "value"])


TABLES: Tables[Reproduction] = {
    "tasks.csv": lambda study: as_csv([one.model_dump(exclude={"paper"}) for one in study.tasks]),
    "efforts.csv": lambda study: records_csv(study.efforts, Effort),
    "curves.csv": _curves,
    "race.csv": lambda study: records_csv(study.race, Race),
    "scorecard.csv": lambda study: records_csv(study.scorecard, Claim),
}
