"""Each bundled scenario shows what its first line says."""

import pytest

import cloaksim
from cloaksim.classroom.lessons import LESSONS
from cloaksim.scenarios.bundled import bundled

SMALL = {"people": 600, "items": 400, "likes": 30}
POINTS = {
    "paper-scale": lambda rows, _: (
        rows[-1]["model"] == "nb"
        and rows[-1]["victims"]
        and {row["model"] for row in rows if row["caught_retrained"]} == {"lr", "nb"}
    ),
    "frozen": lambda rows, _: rows[1]["protected"] > 0.9 and rows[1]["displaced"] == 0,
    "treadmill": lambda rows, _: rows[1]["caught_retrained"] and rows[-1]["bystanders"],
    "trigger": lambda _, result: (
        0 < sum("vanished" in one["text"] for one in result["events"]) < 10
    ),
    "random-control": lambda rows, _: rows[1]["protected"] < 0.5,
    "topics": lambda rows, _: rows[-1]["hidden"] > rows[1]["hidden"],
    "robust": lambda rows, _: rows[1]["model"] == "nb" and rows[1]["protected"] > 0.5,
    "decoys": lambda rows, _: rows[-1]["auc"] < 0.3,
    "hide-all": lambda rows, _: rows[5]["protected"] < rows[4]["protected"],
    "rational": lambda rows, _: 0 < rows[-1]["cloaking"] < rows[-1]["cloakers"],
    "word-of-mouth": lambda rows, _: rows[-1]["adopters"] > 5 * rows[0]["adopters"],
    "spillover": lambda _, result: len(result["other_traits"]) == 2,
    "best-response": lambda _, result: any("payoff" in one["text"] for one in result["events"]),
    "memory": lambda rows, _: rows[1]["caught_countered"] > rows[1]["cloakers"] / 2,
    "cloak-signal": lambda rows, _: any(row["caught_countered"] for row in rows),
    "weak-ties": lambda rows, _: rows[-1]["ties_found"] == rows[-1]["weak_ties"] == 3,
    "sybil": lambda rows, _: rows[-1]["identified"] > 0.8 * rows[-1]["claims"] > 10,
    "cloak-leak": lambda rows, _: rows[-1]["cloaked_leaked"] and rows[-1]["cloaks_undone"],
    "merger": lambda rows, _: rows[-1]["weak_ties"] == 3 and rows[-1]["tie_victims"],
    "non-linear": lambda rows, _: rows[1]["model"] == "boosting" and rows[1]["cloakers"],
}


@pytest.mark.parametrize(
    "name",
    sorted(bundled().keys() - {"arms-race", "movielens", "defences", "regulation", *LESSONS}),
)
def test_a_bundled_scenario_makes_its_point_in_80_columns(name):
    smaller = {
        "paper-scale": {"data": {"synthetic": SMALL}, "attackers.0.queries": 60},
        "non-linear": {"steps": 1},
        "robust": {"steps": 1},
    }.get(name, {})
    report = cloaksim.run(name, auditor={"sample": 10}, **smaller)
    result, text = report.result.model_dump(), str(report)
    assert POINTS[name](result["steps"], result)
    assert max(map(len, text.splitlines())) <= 80 and "…" not in text
