"""Payoffs, survival, what catches cloakers, and splits."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from worlds import CLOAKERS, QUICK, SMALL, play, population, start

from cloaksim.simulator.auditor.groups import groups
from cloaksim.simulator.auditor.readings import auc_reading
from cloaksim.simulator.auditor.survival import kaplan_meier
from cloaksim.simulator.data.timeline import NEVER

CAUSES = [f"caught_{cause}" for cause in ("unfinished", "reranked", "retrained", "countered")]


@given(st.lists(st.tuples(st.integers(1, 8), st.booleans()), min_size=1, max_size=30))
def test_survival_agrees_with_scipy(rows):
    durations, failed = map(np.array, zip(*rows, strict=True))
    theirs = stats.ecdf(stats.CensoredData.right_censored(durations, ~failed)).sf
    for point in kaplan_meier(durations, failed):
        assert point.share == pytest.approx(theirs.evaluate(point.steps))
        assert point.low <= point.share <= point.high


def test_survival_and_auc_intervals_cover_the_truth_about_95_times_in_100():
    rng, lasting, ranking = np.random.default_rng(0), [], []
    for _ in range(400):
        life, watched = rng.geometric(0.2, 60), rng.integers(1, 9, 60)
        point = kaplan_meier(np.minimum(life, watched), life <= watched)[3]
        lasting.append(point.low <= 0.8**4 <= point.high)
        holds = np.arange(100) < 25
        auc = auc_reading(rng.normal(size=100) + holds, holds)
        ranking.append(auc.low <= stats.norm.cdf(0.5**0.5) <= auc.high)
    assert (np.mean(lasting), np.mean(ranking)) == pytest.approx((0.95, 0.95), abs=0.03)


@pytest.mark.parametrize("kind", ["minimal", "rational"])
def test_a_cloak_lasts_until_its_owner_is_targeted_or_takes_it_off(kind):
    run = start(users=[{"kind": kind, "margin": 0.5}], targeter={"response": "retrain"}, steps=5)
    targeting, platform = run.model.targeting, run.model.platform
    history = [(targeting.targeted, platform.hidden[targeting.audience] > 0) for _ in run]
    failed, censored = [], []
    for targeted, worn in zip(*np.array(history).transpose(1, 2, 0), strict=True):
        if worn.any():
            began = worn.argmax()
            end = next((s for s in range(began, 6) if targeted[s] or not worn[s]), 6)
            (failed if end < 6 and targeted[end] else censored).append(end - began)
    theirs = stats.ecdf(stats.CensoredData(uncensored=np.add(failed, 1), right=censored)).sf
    curve = run.result().survival
    assert [p.share for p in curve] == pytest.approx(theirs.evaluate([p.steps for p in curve]))
    assert len(curve) > 1 and failed and censored


def test_reranking_and_retraining_are_told_apart():
    users = [{"kind": "minimal", "share": 0.5, "budget": 1}, {"kind": "minimal", "share": 0.5}]
    frozen, reranks, retrains = (
        play(users=users, targeter=targeter, steps=1, data={"synthetic": {}}).steps[1]
        for targeter in ({"cutoff": "frozen"}, {}, {"response": "retrain"})
    )
    for row in (frozen, reranks, retrains):
        assert sum(row[c] for c in CAUSES) == round(row["cloakers"] * (1 - row["protected"]))
    stuck = frozen["caught_unfinished"]
    assert stuck > 0 and [frozen[cause] for cause in CAUSES] == [stuck, 0, 0, 0]
    assert [reranks[cause] > 0 for cause in CAUSES] == [True, True, False, False]
    assert retrains["caught_retrained"] > 0
    assert retrains["caught_reranked"] <= reranks["caught_reranked"]


def test_payoffs_follow_their_definitions():
    payoffs = {
        "false_alarm": 0.5,
        "effort": 0.1,
        "recommendations": 2,
        "miss": 0.25,
        "retrain": 0.03,
    }
    users = [{"kind": "minimal", "share": 0.3, "concern": 3}, {"kind": "obfuscate", "share": 0.3}]
    given = {"targeter": {"response": "retrain"}, "payoffs": payoffs, "steps": 1}
    run = start(users=users, policies=["cloak-scope"], **given)
    row, calm = run.finish().steps[1], play(**given).steps[1]
    world, platform, targeting = population(), run.model.platform, run.model.targeting
    users, firm = [], -0.03
    for person, targeted in zip(targeting.audience, targeting.targeted, strict=True):
        holds, own = world.traits["smoker"][person], world.among(person, platform.present)
        decoys = len(platform.decoys.get(person, []))
        changed = (platform.cloaked_at[own] != NEVER).sum() + decoys
        concern = 3 if run.model.crowd.group[person] == 0 else 1
        harm = concern * targeted * (1 if holds else 0.5)
        users.append(-harm - 0.1 * changed - (1 + 2) * changed / (len(own) + decoys))
        firm += targeted * (1 if holds else -0.25) / 20
    assert (row["user_payoff"], row["targeter_payoff"]) == pytest.approx((np.mean(users), firm))
    assert row["hidden"] and row["decoys"]
    assert row["targeter_payoff_shadow"] == calm["targeter_payoff"]


@pytest.mark.parametrize("by", ["truth", "community", "parent"])
def test_groups_add_up_to_the_whole(by):
    given = {"targeter": {"response": "retrain"}, "auditor": {"split_by": ["community", "parent"]}}
    result = play(users=CLOAKERS, **given)
    parts, whole = [part for part in result.groups if part.by == by], result.steps[-1]
    assert len(parts) > 1 and sum(part.people for part in parts) == 200
    for metric in ("targeted", "cloakers", "displaced", "bystanders", "targeter_payoff", *CAUSES):
        assert sum(part.steps[-1][metric] for part in parts) == pytest.approx(whole[metric])
    mean = sum(part.steps[-1]["user_payoff"] * part.people for part in parts) / 200
    assert mean == pytest.approx(whole["user_payoff"])
    if by == "truth":
        assert parts[0].steps[-1]["targeted"] / whole["targeted"] == whole["precision"]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["f"] * 100 + ["F"] * 100 + ["m"] * 180 + ["N/A"] * 20, {"F": 200, "m": 180, "(blank)": 20}),
        (["a"] * 380 + ["b"] * 19 + ["c"], {"a": 380, "(the rest)": 20}),
        ([f"id{n}" for n in range(400)], {"(the rest)": 400}),
        (["10"] * 200 + ["9"] * 200, {"9": 200, "10": 200}),
        ([""] * 400, {"(blank)": 400}),
        (range(400), {"up to 99": 100, "over 99 to 199": 100, "over 199 to 299": 100, "over 299": 100}),
    ],
)  # fmt: skip
def test_a_column_makes_groups_that_single_nobody_out(values, expected):
    world = replace(population(), details={"Some Column": np.array(list(map(str, values)), object)})
    found = list(groups(world, "smoker", np.arange(400), ["some_column"]))[2:]
    assert [(group.name, group.members.sum()) for group in found] == list(expected.items())


def test_an_inverted_auc_is_reported_as_leakage(cli):
    small = ("--set", f"data.synthetic={SMALL}", "--set", "auditor.sample=0")
    outcome = cli("run", "decoys", *small, "--out", "saved")
    last = cli("report", "saved", "--json").json["steps"][-1]
    assert last["auc"] < 0.3 and last["leakage"] == pytest.approx(1 - last["auc"])
    assert "the trait leaks" in outcome.prose[:200] and "leakage, not privacy" in outcome.prose
    assert "leakage" not in cli("run", *QUICK).prose


def test_a_group_name_stays_text_in_the_terminal_and_in_csv(cli, tmp_path):
    world = population()
    pairs = "".join(f"{p},{i}\n" for p, i in zip(world.person, world.item, strict=True))
    towns = ["=1+1", "[bold]x\x1b[31m"]
    people = "".join(f"{p},{t},{towns[p % 2]}\n" for p, t in enumerate(world.traits["smoker"]))
    (tmp_path / "likes.csv").write_text("user,item\n" + pairs)
    (tmp_path / "people.csv").write_text("user,smokes,town\n" + people)
    (tmp_path / "ours.yaml").write_text(
        "extends: frozen\nsteps: 1\nauditor: {split_by: Town}\ndata: {interactions: likes.csv, "
        "people: people.csv, traits: {s: {column: smokes, equals: 1}}}"
    )
    outcome = cli("run", "ours.yaml", "--out", "saved")
    assert "[bold]x\\x1b[31m" in outcome.prose and "\x1b" not in outcome.out
    rows = csv.DictReader((tmp_path / "saved/groups.csv").read_text().splitlines())
    assert {row["name"] for row in rows if row["by"] == "Town"} == {"'=1+1", "[bold]x\\x1b[31m"}
    assert (
        "Did you mean 'town'?" in cli("check", "ours.yaml", "--set", "auditor.split_by=tow").refusal
    )
