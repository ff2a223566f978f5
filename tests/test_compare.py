"""`compare`: its numbers, its verdicts and its recommendation."""

import json

import numpy as np
import pytest
from scipy import stats

from cloaksim.simulator.auditor.metrics import NUMBERS
from cloaksim.studies.compare.choice import frontier
from cloaksim.studies.compare.effects import Finals, effects, judge
from cloaksim.studies.runs.trace import PLACE

BASE = {
    "steps": 1,
    "replicates": 3,
    "data": {"synthetic": {"people": 200, "items": 200, "likes": 25}},
    "targeter": None,
    "auditor": {"sample": 30},
}
ATTACKED = {"attackers": [{"kind": "weak-tie", "queries": 300}]}
CLOAKED = {"users": [{"kind": "minimal", "share": 0.6}], "targeter": {"model": "nb"}}


@pytest.fixture
def compare(cli, tmp_path):
    def call(settings, *options):
        (tmp_path / "s.yaml").write_text(json.dumps(BASE | settings, indent=1))
        return cli("compare", "s.yaml", "--jobs", 1, *options)

    return call


def effect(study, what_if, metric):
    (found,) = (e for e in study["effects"] if (e["what_if"], e["metric"]) == (what_if, metric))
    return found


def test_a_what_if_that_changes_nothing_differs_by_exactly_zero(compare):
    idle = {"idle": {"policies": [{"kind": "min-width", "width": 1}, "transparency"]}}
    study = compare(ATTACKED | CLOAKED | {"what_if": idle}, "--json").json
    measured = [e for e in study["effects"] if e["pairs"]]
    assert study["runs"] == 6 and len(measured) > 40
    assert {(e["difference"], e["low"] or 0, e["high"] or 0) for e in measured} == {(0, 0, 0)}


def test_an_effect_is_the_paired_t_interval_of_separate_runs(compare, cli):
    study = compare({"what_if": {"wide": {"recommender.width": 9}}}, "--json").json
    narrow, wide = (
        [
            cli("run", "s.yaml", "--seed", seed, f"--set=recommender.width={width}", "--json").json[
                "steps"
            ][-1]["coverage"]
            for seed in (1, 2, 3)
        ]
        for width in (5, 9)
    )
    found = effect(study, "wide", "coverage")
    expected = stats.ttest_rel(wide, narrow).confidence_interval()
    assert [found["low"], found["high"]] == pytest.approx(list(expected))


def sides(rng, shifts, count, metric="quality"):
    """Runs whose luck is mostly shared, as it is with common random numbers."""
    shared, found = rng.normal(0.3, 0.1, count), {}
    for name, shift in shifts.items():
        last = np.full((count, len(NUMBERS)), np.nan)
        last[:, PLACE[metric]] = shared + shift + rng.normal(0, 0.02, count)
        found[name] = Finals(last, frozenset([metric]))
    return found


def test_intervals_cover_a_known_effect_about_95_times_in_100():
    rng, covered = np.random.default_rng(0), []
    for _ in range(600):
        rows, _ = effects(sides(rng, {"baseline": 0, "x": 0.05}, 5), {})
        covered.append(rows[PLACE["quality"]].low <= 0.05 <= rows[PLACE["quality"]].high)
    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)


def test_among_many_idle_what_ifs_a_false_verdict_stays_rare():
    rng, shifts = np.random.default_rng(0), dict.fromkeys(["baseline", *"abcdefghijkl"], 0)
    tries = [effects(sides(rng, shifts, 8), {"quality": 0})[0] for _ in range(100)]
    wrong = [any(one.verdict in ("better", "backfires") for one in rows) for rows in tries]
    naive = [any(one.low and one.low * one.high > 0 for one in rows) for rows in tries]
    assert np.mean(wrong) <= 0.1 and np.mean(naive) > 0.2


def test_verdicts_weigh_size_as_well_as_significance():
    wobble = np.resize([-1.0, 1.0], 40)
    assert judge(0.05 + 0.01 * wobble, "quality", 0.01, 1) == ("better", None)
    assert judge(5 + wobble, "victims", 1, 1) == ("worse", None)
    assert judge(0.002 + 0.001 * wobble, "quality", 0.01, 1) == ("too small to matter", None)
    # Cohen's table: 80% power for a paired effect of half a deviation takes 34.
    gaps = 0.5 + wobble[:4] / wobble[:4].std(ddof=1)
    assert judge(gaps, "victims", 0.1, 1) == ("no clear difference", pytest.approx(34, abs=2))


def test_a_policy_that_harms_what_it_is_for_backfires():
    given = sides(np.random.default_rng(0), {"baseline": 0, "x": 9}, 6, "victims")
    assert effects(given, {"victims": 1})[0][PLACE["victims"]].verdict == "backfires"


def test_the_frontier_drops_what_another_beats():
    def mean(victims, quality):
        values = np.zeros(len(NUMBERS))
        values[[PLACE["victims"], PLACE["quality"]]] = victims, quality
        return values

    means = {
        "open": mean(20, 0.3),
        "safe": mean(2, 0.2),
        "bad": mean(20, 0.2),
        "same": mean(2, 0.199),
    }
    kept = frontier(means, {"victims": 1, "quality": 0.01}, ["victims", "quality"])
    assert kept == {"open", "safe", "same"}


CAPPED = {"kind": "account-cost", "accounts": 5, "ratings": 0}
DEFENCES = ATTACKED | {
    "what_if": {
        "dear": {"policies": [CAPPED | {"ratings": 20}]},
        "cheap": {"policies": [CAPPED]},
        "useless": {"policies": ["min-support"]},
    },
    "limits": {"victims": {"at_most": 1}},
}


def test_it_recommends_the_cheapest_setting_that_meets_the_limits(compare, cli, tmp_path):
    outcome = compare(DEFENCES, "--out", "saved")
    assert outcome.prose.startswith("Take 'cheap': it is the cheapest")
    assert "Under 'useless', attackers who ignore the rules" in outcome.prose
    assert max(map(len, outcome.out.splitlines())) <= 80 and "…" not in outcome.out
    assert cli("report", "saved").out == outcome.out
    again = cli("compare", "saved/scenario.yaml", "--jobs", 1, "--json").json
    assert again["reused"] == again["runs"] == 12
    none = compare(DEFENCES, "--set", "limits.quality.at_least=0.99")
    assert none.status == 3 and none.out.startswith("No setting meets the limits.")
    assert "comes nearest, but the limit of `quality`" in " ".join(none.out.split())


def test_stress_names_what_reverses_the_recommendation(compare):
    settings = ATTACKED | {"what_if": {"cheap": {"policies": [CAPPED]}}}
    study = compare(settings, "--stress", "--set", "limits.victims.at_most=10", "--json").json
    assert study["recommended"] == "baseline"
    assert [(one["recommended"], one["still_meets"]) for one in study["stresses"]][1:] == [
        ("cheap", False)
    ]
    assert "stops meeting them if attackers have 4 times the budget" in study["findings"][0]


def test_a_grid_and_another_file_give_the_same_effects(compare, cli, tmp_path):
    grid = compare(
        {}, "--sweep", "recommender.width=5,9", "--sweep", "policies=[],[noise]", "--json"
    ).json
    assert (len(grid["options"]), grid["runs"]) == (5, 12)
    (tmp_path / "wide.yaml").write_text("extends: s.yaml\nseed: 77\nrecommender: {width: 9}")
    files = cli("compare", "s.yaml", "wide.yaml", "--json").json
    ours = effect(grid, "recommender.width=9, policies=[]", "coverage")
    assert effect(files, "wide", "coverage")["difference"] == ours["difference"] < 0


@pytest.mark.parametrize(
    ("settings", "options", "message"),
    [
        ({}, [], "nothing to compare"),
        (
            {"what_if": {"x": {"recommender": {"widht": 3}}}},
            [],
            "s.yaml, line 18: recommender.widht",
        ),
        ({"what_if": {"x": {"seed": 3}}}, [], "same for the whole comparison"),
        ({"what_if": {"baseline": {"steps": 3}}}, [], "is taken"),
        ({"limits": {"victim": {"at_most": 0}}}, [], "Did you mean 'victims'?"),
        ({"limits": {"exposed": {"at_most": 20}}}, [], "For 20%, write 0.2"),
        (
            {},
            ["--sweep", "recommender.width=3,0"],
            "--sweep recommender.width=3,0: recommender.width",
        ),
        ({}, ["--sweep", "steps"], "write KEY=A,B,C"),
        ({}, ["--sweep", "steps=1,2", "--replicates", "9000"], "limit is 20,000"),
    ],
)
def test_a_bad_comparison_is_refused_before_any_run(compare, settings, options, message, tmp_path):
    assert message in compare(settings, *options).refusal
    assert not list(tmp_path.glob("cache/*"))


@pytest.mark.parametrize("name", ["defences", "regulation"])
def test_a_bundled_comparison_is_valid(cli, name):
    assert cli("check", name, "--json").json["scenario"]["limits"]
