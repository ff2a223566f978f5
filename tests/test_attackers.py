"""What the built-in attackers achieve, against each recommender."""

import numpy as np
import pytest
from worlds import play

RECOMMENDERS = ["nearest-neighbours", "likeminds", "horting"]
PEOPLE = {"synthetic": {"people": 600, "items": 600, "likes": 50}, "history": 1}


def attacked(attacker, data=PEOPLE, **settings):
    given = {"targeter": None, "steps": 1, "auditor": {"sample": 0}} | settings
    return play(data=data, attackers=[attacker], **given)


def last(*arguments, **settings):
    return attacked(*arguments, **settings).steps[-1]


def test_a_blind_attacker_reads_a_hundred_people_deeply_from_ratings_alone():
    attacker = {"kind": "weak-tie", "queries": 100_000, "asks": "ratings"}
    recommender = {"similarity": "cosine", "width": 5}
    row = last(attacker, {"dataset": "ml-100k", "history": 1}, recommender=recommender)
    assert row["deep_victims"] >= 100
    assert row["rating_error"] < row["rating_guess_error"] / 3


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("asks", ["anything", "ratings"])
def test_it_finds_every_bridging_person_and_no_tie_without_them(asks, seed):
    attacker = {"kind": "weak-tie", "queries": 4000, "asks": asks}
    bridged, apart = (
        last(attacker, {"islands": {"bridges": bridges, "tail": 10}, "history": 1}, seed=seed)
        for bridges in ([8, 6, 5], [])
    )
    assert (bridged["ties_found"], bridged["false_alarms"]) == (3, 0) and bridged["true_alarms"]
    assert apart["claims"] and apart["true_alarms"] == apart["false_alarms"] == 0


@pytest.mark.parametrize("recommender", RECOMMENDERS)
@pytest.mark.parametrize("offers", ["ratings", "lists"])
def test_one_kind_of_query_is_enough(recommender, offers):
    attacker = {"kind": "weak-tie", "queries": 800 if offers == "lists" else 5000}
    row = last(attacker, recommender={"kind": recommender, "offers": offers})
    assert row["victims"] >= 3 and row["leak_precision"] > 0.9


def test_explanations_alone_are_enough_and_no_queries_are_not():
    attacker = {"kind": "weak-tie", "queries": 3000}
    assert last(attacker, recommender={"offers": ["explanations"]})["victims"] >= 3
    assert last(attacker, recommender={"offers": []})["claims"] == 0


@pytest.mark.parametrize("recommender", RECOMMENDERS)
def test_sybils_read_chosen_people_and_random_probes_hardly_anyone(recommender):
    sybil = last({"kind": "sybil", "queries": 130}, recommender=recommender)
    assert sybil["identified"] >= 0.7 * sybil["claims"] >= 10
    control = last({"kind": "random", "queries": 3000}, recommender=recommender)
    assert control["claims"] >= 20 and control["victims"] < control["claims"] / 5


def test_too_few_sybils_leave_room_for_other_neighbours():
    directory = {"share": 0.05, "wrong": 0, "noise": 0}
    few, enough = (
        last({"kind": "sybil", "queries": 200, "sybils": count, "directory": directory})
        for count in (2, 30)
    )
    assert few["identified"] < enough["identified"]


@pytest.mark.parametrize("kind", ["weak-tie", "sybil", "random"])
def test_every_budget_is_kept(kind):
    budget = {"queries": 150, "ratings": 400, "accounts": 20}
    rows = attacked({"kind": kind, **budget}, steps=4).steps
    for name, most in budget.items():
        assert 0 < max(np.diff([row[name] for row in rows])) <= most


def test_names_come_from_a_directory_that_is_true_and_not_from_one_of_noise():
    def named(**directory):
        return last({"kind": "weak-tie", "queries": 3000, "directory": directory})

    true, noise = named(items=12), named(items=12, wrong=1, noise=1)
    assert true["identified"] > true["listed"] / 3 and true["identified"] > 2 * true["misnamed"]
    assert noise["identified"] == 0 and noise["misnamed"] <= noise["claims"] / 10


def test_the_stories_add_up_to_the_rows():
    result = attacked({"kind": "weak-tie", "queries": 1500})
    row, told = result.steps[-1], [one for one in result.discoveries if one.victim]
    assert len({one.person for one in told}) == told[-1].victims == row["victims"] > 5
    assert result.discoveries[-1].cost["queries"] > 10
