"""Data at the edges, through every command: a report that makes sense, or a message."""

import re
from random import Random

import pytest
from generated import TIMES

SCENARIO = """
steps: 2
replicates: 2
data:
  interactions: ratings.csv
  people: people.csv
  traits: {has: {column: x, at_least: 1}}
users: [minimal]
targeter: {response: retrain, model: {kind: lr, c: 1}}
attackers: [{kind: weak-tie, queries: 40}]
auditor: {sample: 5}
what_if: {ruled: {policies: [sybil-detection, weak-tie-guard, noise]}}
game: {matches: probing, platform: {strategies: {open: [], shut: [min-support]}}}
"""


def usual(person):
    rng = Random(person)
    return {item: rng.randint(1, 5) for item in rng.sample(range(30), 10)}


def odd(person):
    return person % 2


# How many people there are, their ratings, and who has the trait.
WORLDS = {
    "one person": (1, usual, odd),
    "one rating": (1, lambda person: {0: 3}, odd),
    "one item": (60, lambda person: {0: 1 + person % 5}, odd),
    "nothing in common": (60, lambda person: {person: 1 + person % 5}, odd),
    "nobody has the trait": (60, usual, lambda person: 0),
    "everybody has it": (60, usual, lambda person: 1),
    "tied scores": (60, lambda person: usual(0), odd),
    "constant ratings": (60, lambda person: dict.fromkeys(usual(person), 4), odd),
}
COMMANDS = {
    "run": ["run", "edge.yaml"],
    "run with no trait": ["run", "edge.yaml", "--set", "targeter=null"],
    "audit": ["audit", "edge.yaml", "--jobs", 1],
    "explain": ["explain", "edge.yaml", "--user", "p0"],
    "ties": ["ties", "edge.yaml"],
    "compare": ["compare", "edge.yaml", "--jobs", 1, "--set", "targeter=null"],
    "game": ["game", "edge.yaml", "--jobs", 1, "--set", "targeter=null"],
    "reproduce": ["reproduce", "cloaking", "--data", "edge.yaml"],
}
UNLEARNABLE = ("one person", "one rating", "nobody has the trait", "everybody has it")
REFUSED = dict.fromkeys(("run", "explain", "reproduce"), UNLEARNABLE)
REFUSED["game"] = ("one person", "one rating", "one item", "nothing in common")  # no payoff


@pytest.fixture
def world(cli, tmp_path):
    def write(name):
        people, ratings, holds = WORLDS[name]
        rows = [f"p{p},i{i},{r}\n" for p in range(people) for i, r in ratings(p).items()]
        (tmp_path / "ratings.csv").write_text("user,item,rating\n" + "".join(rows))
        rows = [f"p{person},{holds(person)}\n" for person in range(people)]
        (tmp_path / "people.csv").write_text("user,x\n" + "".join(rows))
        (tmp_path / "edge.yaml").write_text(SCENARIO)

    return write


PAIRS = [(name, command) for name in WORLDS for command in COMMANDS]


# A third of them is every world and every command.
@pytest.mark.parametrize(("name", "command"), PAIRS[:: 3 if TIMES == 1 else 1])
def test_every_command_reports_or_refuses(cli, world, name, command):
    world(name)
    outcome = cli(*COMMANDS[command])
    if name in REFUSED.get(command, ()):
        assert outcome.refusal.startswith("error: ")
    else:
        assert not re.search(r"\b(nan|inf|None(?! of))\b", outcome.prose)


@pytest.mark.parametrize("name", ["one person", "nobody has the trait", "everybody has it"])
def test_a_trait_that_cannot_be_learnt_is_refused_or_not_judged(cli, world, name):
    world(name)
    assert "training needs 5 of each" in cli("run", "edge.yaml").refusal
    audit = cli("audit", "edge.yaml", "--no-policies", "--replicates", 1, "--limit", "auc<=0.6")
    assert audit.status == 3 and "too little data to judge 'has'" in audit.out


def test_where_every_score_ties_the_quota_is_filled_by_lot(cli, world):
    world("one item")
    row = cli("run", "edge.yaml", "--json").json["steps"][-1]
    assert (row["auc"], row["targeted"], row["uncloakable"], row["effort"]) == (0.5, 3, 3, None)


def test_where_nobody_is_targeted_rates_are_blank_and_pass_no_limit(cli, world):
    world("constant ratings")
    nobody = "run", "edge.yaml", "--set", "targeter.top=0.01"
    result = cli(*nobody, "--json").json
    assert result["steps"][-1]["targeted"] == 0 and result["data"]["scale"] is None
    assert result["blanks"][-1]["precision"] == "nobody is targeted"
    assert cli(*nobody, "--limit", "protected>=50%").status == 3
