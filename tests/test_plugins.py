import json
import os
import random
import shutil
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from worlds import SMALL, play

import cloaksim
from cloaksim.scenarios.schema import ROLES
from cloaksim.simulator import registry
from cloaksim.simulator.moves import Cloak

EXAMPLE = Path(__file__).parents[1] / "examples/plugin"
SCENARIO = """
data: {synthetic: {people: 150, items: 150, likes: 20}}
steps: 1
replicates: 2
targeter: null
what_if:
  policy: {policies: [{kind: popular-only, raters: 1000}]}
  recommender: {recommender: also-liked}
"""


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_KINDS", deepcopy(registry._KINDS))


def quality(comparison):
    return [option["means"]["quality"][-1] for option in comparison["options"]]


def test_a_plugin_reaches_workers_as_a_file_and_as_an_installed_package(cli, tmp_path):
    Path("s.yaml").write_text(SCENARIO)
    assert "no policy is called 'popular-only'" in cli("compare", "s.yaml").refusal
    command = ["compare", "s.yaml", "--json", "--jobs"]
    usual, silent, other = quality(
        cli(*command, 2, "--plugin", EXAMPLE / "cloaksim_example.py").json
    )
    assert usual > 0 == silent and 0 < other != usual

    shutil.copytree(EXAMPLE, "source")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--no-build-isolation", "--target", "site", "./source"], check=True)
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "CLOAKSIM_CACHE": "other"}
    printed = subprocess.check_output([sys.executable, "-m", "cloaksim", *command, "1"], env=env)
    assert quality(json.loads(printed)) == [usual, silent, other]


def test_the_example_keeps_the_contracts(cli):
    assert cli("verify", EXAMPLE / "cloaksim_example.py").prose.count("keeps its contracts") == 2


@pytest.mark.parametrize("kind", ["nb", "switch", "rare-item", "likeminds", "noise"])
def test_one_of_ours_in_each_role_keeps_them(kind):
    (component,) = (role.kinds()[kind] for role in ROLES.values() if kind in role.kinds())
    assert cloaksim.verify(component) is None


def test_the_contracts_catch_a_strategy_that_breaks_them():
    class Careless(cloaksim.UserStrategy):
        kind: str = "careless"

        def cloak(self, view):
            return Cloak(view.likes[random.randrange(3) :])

    with pytest.raises(AssertionError, match=r"(?s)no docstring.*runs differ.*not `free`"):
        cloaksim.verify(Careless)


@pytest.mark.parametrize(
    ("hook", "code", "fault"),
    [
        ("neighbors", lambda self, found, books: found, "Did you mean `neighbours`"),
        ("answers", lambda self, given, books: None, "`answers` hook of 'odd' must return"),
        ("answers", lambda self, given, books: replace(given, values=given.values + 9), "off it"),
    ],
)
def test_the_contracts_catch_a_policy_that_breaks_them(hook, code, fault):
    policy = type("Odd", (cloaksim.Policy,), {hook: code, "__doc__": "Is odd."})
    with pytest.raises(AssertionError, match=fault):
        cloaksim.verify(policy(kind="odd"))


@pytest.mark.parametrize("ratings", [True, False])
def test_attackers_get_round_a_rule_that_tells_them_nothing(ratings):
    class NoDominant(cloaksim.Policy):
        kind: str = "no-dominant"

        def answers(self, given, books):
            dominated = given.weights.max(axis=1, initial=0) > given.weights.sum(axis=1) / 2
            return replace(given, values=np.where(dominated, np.nan, given.values))

    data = {"synthetic": SMALL | {"ratings": ratings}}
    attack = {"data": data, "steps": 1, "targeter": None, "auditor": {"sample": 0}}
    attack["attackers"] = [{"kind": "weak-tie", "queries": 600}]
    bare, ruled = (play(**attack, policies=rules).steps[-1] for rules in ([], [NoDominant()]))
    assert ruled["naive_victims"] == 0 and ruled["adaptive_victims"] >= bare["victims"] / 2 > 1


def test_a_rule_that_does_nothing_hides_no_victim():
    class Idle(cloaksim.Policy):
        kind: str = "idle"

        def answers(self, given, books):
            return given

    cap = {"kind": "account-cost", "accounts": 20, "ratings": 0}
    attack = {"targeter": None, "attackers": [{"kind": "weak-tie", "queries": 300}]}
    alone, beside = (play(**attack, policies=rules).steps[-1] for rules in ([cap], [cap, Idle()]))
    assert beside["adaptive_victims"] >= alone["adaptive_victims"] > 0


def test_a_run_with_a_plugin_is_not_kept_since_what_it_imports_may_change(cli):
    Path("s.yaml").write_text(SCENARIO)
    command = ["compare", "s.yaml", "--plugin", EXAMPLE / "cloaksim_example.py", "--json"]
    assert [cli(*command, "--jobs", 1).json["reused"] for _ in range(2)] == [0, 2]  # the baseline


def test_a_broken_plugin_file_is_refused_with_its_line(cli):
    Path("bad.py").write_text("import cloaksim\n1 / 0\n")
    assert "bad.py, line 2: ZeroDivisionError" in cli("list", "--plugin", "bad.py").refusal
    assert "no such Python file" in cli("list", "--plugin", "gone.py").refusal
