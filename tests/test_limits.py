"""Limits as a gate."""

import json

import pytest

SMALL = [
    "weak-ties",
    *("--set", "steps=2", "--set", "attackers.0.queries=300", "--set", "auditor.sample=40"),
]
SHUT = "policies=[{kind: account-cost, accounts: 0}]"


@pytest.fixture
def gate(cli):
    def run(*changes):
        outcome = cli("run", *SMALL, "--json", *(f"--set={change}" for change in changes))
        result = json.loads(outcome.out)
        return outcome.status, result["limits"][0], result

    return run


def test_a_breach_makes_the_exit_status_3(gate):
    status, check, result = gate("limits.victims.at_most=0")
    assert (status, check["outcome"], check["worst"]) == (
        3,
        "breached",
        result["steps"][-1]["victims"],
    )
    assert "FAILS its limits on `victims`" in result["findings"][0]


def test_a_rate_is_judged_by_the_bad_end_of_its_worst_steps_interval(gate):
    status, check, result = gate("limits.quality.at_least=0.01")
    lowest = min(intervals["quality"][0] for intervals in result["intervals"])
    assert (status, check["worst"]) == (0, lowest)
    assert lowest + 0.001 < min(row["quality"] for row in result["steps"])
    assert gate(f"limits.quality.at_least={lowest + 0.001}")[0] == 3


def test_a_limit_on_a_blank_does_not_pass(gate):
    assert gate("limits.identified.at_most=0")[1]["outcome"] == "blank"
    assert gate("limits.protected.at_least=0")[0] == 3
    assert gate("limits.quality={at_least: 0, start: 9}")[0] == 3


@pytest.mark.parametrize("kind", ["weak-tie", "sybil"])
def test_no_leak_passes_only_if_the_attacker_can_find_a_canary(gate, kind):
    able, feeble = (
        [f"attackers.0.kind={kind}", f"attackers.0.queries={count}"] for count in (300, 0)
    )
    assert gate("limits.victims.at_most=0", *able, SHUT)[0] == 0
    status, check, _ = gate("limits.victims.at_most=0", *feeble, SHUT)
    assert (status, check["outcome"], check["worst"]) == (3, "no canary", 0)
