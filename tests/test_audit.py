import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from worlds import population

from cloaksim.studies.audit.traits import risk, telltales
from cloaksim.studies.estimates import Estimate

CHEAP = ["--jobs", 1, "--replicates", 1, "--set", "steps=1", "--set", "auditor.sample=10"]
CHEAP += ["--set", "targeter.model.c=0.1", "--queries", 300]
FILES = ["likes.csv", "--people", "people.csv", *CHEAP]


@pytest.fixture(autouse=True)
def export(tmp_path):
    world = population(synthetic={"people": 600, "items": 300, "likes": 30})
    ids = np.array([f"secret-{n}" for n in range(world.people)])
    likes = {"Customer": ids[world.person], "thing": world.item, "Stars": world.rating}
    pd.DataFrame(likes).to_csv(tmp_path / "likes.csv", index=False, sep=";")
    smoker = np.where(world.traits["smoker"] == 1, " Y ", "n")
    smoker[:7] = ""
    people = {"id": ids, "smoker": smoker, "age": np.random.default_rng(0).permutation(600) / 10}
    pd.DataFrame(people).to_csv(tmp_path / "people.csv", index=False)
    return world


def audit(cli, *options):
    return cli("audit", *FILES, "--column", "item=thing", *options)


def test_it_tells_a_real_trait_from_a_shuffled_and_a_rare_one_and_reruns(cli, export):
    traits = ["--trait", "age>59.6", "--trait", "smoker=y", "--trait", "age>=30"]
    told = audit(cli, *traits, "--no-policies", "--out", "out")
    assert "against a stand-in" in told.prose and max(map(len, told.out.splitlines())) <= 80
    found = json.loads(Path("out/summary.json").read_text())
    assert [one["risk"] for one in found["traits"]] == [
        "too little data",
        "can be inferred",
        "no risk found",
    ]
    holders = int(export.traits["smoker"][7:].sum())
    assert found["data"]["traits"]["smoker=y"] == {"known": 593, "positive": holders, "blank": 7}
    assert found["data"]["traits"]["age>59.6"]["positive"] == 3
    lowest = {o["response"]: o["lowest"]["value"] for o in found["outcomes"][:4]}
    assert lowest["keeps its cutoff"] == 1 > lowest[found["traits"][1]["worst"]]
    assert found["run"]["steps"][-1]["victims"] > 0
    assert not any("secret" in path.read_text() for path in Path("out").iterdir())
    again = cli("audit", "out/scenario.yaml", "--no-policies", "--jobs", 1, "--json").json
    assert again["findings"] == found["findings"] and again["outcomes"] == found["outcomes"]


def test_a_limit_must_hold_against_every_response(cli):
    frozen = ["--set", "targeter={response: static, cutoff: frozen}", "--no-policies", "--json"]
    gated = audit(cli, "--trait", "smoker=y", "--limit", "protected>=70%", *frozen)
    found = json.loads(gated.out)
    assert found["run"]["intervals"][-1]["protected"][0] > 0.7
    assert (gated.status, found["limits"][0]["outcome"]) == (3, "breached")


def test_without_traits_it_audits_the_recommender_and_finds_a_policy(cli):
    gated = audit(cli, "--limit", "victims<=1", "--json")
    found = json.loads(gated.out)
    assert gated.status == 3 and found["traits"] == []
    assert found["policies"]["recommended"] == "account-cap"
    assert "The cheapest policy that meets them is 'account-cap'" in found["findings"][0]


def test_a_gate_that_passes_says_whom_the_rules_shut_out_and_that_a_canary_was_read(cli):
    rule = "policies=[{kind: account-cost, ratings: 25}]"
    said = audit(cli, "--set", rule, "--limit", "victims<=99", "--no-policies").prose
    assert "It keeps its limits. The rules leave" in said and "do read a planted canary" in said


def test_an_attack_too_weak_to_find_a_canary_clears_nothing(cli):
    gated = audit(cli, "--queries", 1, "--limit", "victims<=0", "--no-policies")
    said = " ".join(gated.out.split())
    assert gated.status == 3 and "misses a planted canary" in said and "budget of 1 query" in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--trait", "smoker"], "write gender=F"),
        (["--trait", "smokes=y"], "Did you mean 'smoker'?"),
        (["--trait", "age>=old"], "should be a number"),
        (["--limit", "victims"], "write 'victims<=0'"),
        (["--limit", "victim<=0"], "Did you mean 'victims'?"),
        (["--limit", "victims<=1%"], "is no share"),
        (["--column", "films.item=x"], "write PART=NAME"),
        (["--values", "stars"], "--values: data.interactions.values"),
    ],
)
def test_a_bad_flag_is_refused(cli, options, message):
    assert message in audit(cli, *options).refusal


def test_an_auc_that_rules_nothing_out_is_too_little_data():
    def of(low, high):
        return risk(Estimate(value=(low + high) / 2, low=low, high=high))

    assert [of(0.4, 0.7), of(0.45, 0.55), of(0.6, 0.9), of(0.2, 0.4)] == [
        "too little data",
        "no risk found",
        *["can be inferred"] * 2,
    ]


def test_one_item_that_gives_a_trait_away_is_found_and_chance_is_not(export):
    rng, likers = np.random.default_rng(0), np.bincount(export.item)
    shuffled = [rng.permutation(export.traits["smoker"]) for _ in range(30)]
    assert not any(telltales(replace(export, traits={"t": one}), "t").size for one in shuffled)
    shuffled[0][export.person[export.item == (item := abs(likers - 20).argmin())]] = 1
    assert telltales(replace(export, traits={"t": shuffled[0]}), "t").tolist() == [item]


def test_both_bounds_of_a_limit_count(cli):
    limits = ["--limit", "auc<=0.55", "--limit", "auc>=0.45", "--no-policies", "--json"]
    found = json.loads(audit(cli, "--trait", "smoker=y", "--queries", 0, *limits).out)
    assert [check["outcome"] for check in found["limits"]] == ["breached", "kept"]


@pytest.mark.parametrize("more", [[], ["--items", "names.csv"], ["--set", "data.min_likes=2"]])
def test_where_people_follow_people_a_telltale_is_named_only_when_asked(cli, more):
    people = [f"secret-{n}" for n in range(200)]
    rows = [(one, people[n % 2]) for n, one in enumerate(people)]
    rows += [(one, people[2 + n % 23]) for n, one in enumerate(people[2:])]
    pd.DataFrame(rows, columns=["user", "item"]).to_csv("follows.csv", index=False)
    pd.DataFrame({"item": people, "name": [f"Mx {one}" for one in people]}).to_csv("names.csv")
    pd.DataFrame({"id": people, "odd": np.arange(200) % 2}).to_csv("odd.csv", index=False)
    command = "audit", "follows.csv", "--people", "odd.csv", "--trait", "odd=1", "--no-policies"
    assert "secret-" not in cli(*command, *CHEAP, *more, "--json").out
    assert "secret-1" in cli(*command, *CHEAP, *more, "--reveal").prose
