import json
import os
import random
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest

import cloaksim
from cloaksim.scenarios.schema import ROLES, Scenario
from cloaksim.simulator import registry
from cloaksim.simulator.moves import Cloak
from cloaksim.studies.compare.versions import outside_version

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
    printed = subprocess.check_output([sys.executable, "-m", "cloaksim", *command, "2"], env=env)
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


def test_a_run_is_kept_only_if_a_change_to_its_code_would_show(tmp_path):
    def version(text, age):
        (path := tmp_path / "mine.py").write_text(text)
        os.utime(path, (registry.OPENED - age,) * 2)
        cloaksim.load_plugin(path)
        return outside_version(Scenario(data={"synthetic": {}}, policies=["mine"]))

    text = 'import cloaksim\nclass Mine(cloaksim.Policy):\n    kind: str = "mine"\n'
    first, same, edited = version(text, 9), version(text, 5), version(text + "    # edit\n", 5)
    assert first == same != edited and edited.lasting
    assert not version(text, -1).lasting


def test_a_broken_plugin_file_is_refused_with_its_line(cli):
    Path("bad.py").write_text("import cloaksim\n1 / 0\n")
    assert "bad.py, line 2: ZeroDivisionError" in cli("list", "--plugin", "bad.py").refusal
    assert "no such Python file" in cli("list", "--plugin", "gone.py").refusal
