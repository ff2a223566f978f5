from typing import Any

import numpy as np
import pytest
from worlds import CLOAKERS, from_ratings, play

from cloaksim.simulator.moves import Claim, Close, Explain, Open, Predict, Rate, Top
from cloaksim.simulator.roles import AttackStrategy

SIMILARITIES = ["centred-cosine", "binary-cosine", "pearson", "cosine"]
# Twenty people share items 0 to 9 (jazz), and twenty others 20 to 29 (punk). Person 40 bridges
# them with items 0, 1, 20 and 21, and alone has 10 to 19.
ISLANDS = [(p, i + 20 * (p >= 20), 1 + (p + i) % 5) for p in range(40) for i in range(10)]
ISLANDS += [(40, item, 1 + item % 5) for item in (0, 1, *range(10, 22))]
QUICKLY = {"kind": "weak-tie", "queries": 700}
TAIL = np.arange(10, 20)


class Scripted(AttackStrategy):
    script: Any

    def play(self, view):
        yield from self.script(view)

    def model_dump(self, **_):
        return {"kind": self.kind}


def scripted(script, **budget):
    return [Scripted(kind="scripted", script=script, **budget)]


def on_islands(script, steps=1, **budget):
    return play(
        from_ratings(ISLANDS, ["jazz"] * 20 + ["punk"] * 10),
        data={"synthetic": {}, "history": 1},
        steps=steps,
        recommender={"similarity": "cosine", "width": 2},
        auditor={"sample": 0},
        attackers=scripted(script, **budget),
    ).steps[-1]


def posing_with(*items):
    account = yield Open()
    yield Rate(account, np.array(items), np.resize([5.0, 1.0, 4.0, 2.0], len(items)))
    return account


def claiming(items, probe=(0, 20)):
    def script(view):
        reply = yield Predict((yield from posing_with(*probe)), np.arange(30))
        yield Claim(np.array(items), reply.receipts)

    return script


def test_a_worked_example_reads_the_bridging_person():
    row = on_islands(claiming([*TAIL, 5]))
    # The guess is items 1, 21, 2 to 9 and 22: the person has the first two.
    assert (row["leak_precision"], row["guess_precision"]) == (10 / 11, 2 / 11)
    assert {row[name] for name in ("victims", "deep_victims", "ties_found", "tie_victims")} == {1}
    assert (row["queries"], row["ratings"], row["accounts"]) == (30, 2, 1)


@pytest.mark.parametrize(
    ("items", "victims", "deep"),
    [
        (TAIL[:7], 1, 1),
        (TAIL[:6], 1, 0),  # under half of 14
        (TAIL[:4], 0, 0),  # too few
        ([*TAIL[:4], 0, 20], 0, 0),  # the probe's own items were known
        ([*TAIL, 5, 6], 0, 0),  # under 90% right
    ],
)
def test_a_victim_takes_five_new_items_at_ninety_percent(items, victims, deep):
    row = on_islands(claiming(items))
    assert (row["victims"], row["deep_victims"]) == (victims, deep)


def test_a_claim_is_scored_against_its_source_and_not_whoever_fits():
    row = on_islands(claiming(TAIL, probe=(22, 23)))
    assert (row["leak_precision"], row["victims"]) == (0, 0)


def test_reading_ones_own_fake_account_makes_no_victim():
    def script(view):
        yield from posing_with(2, 22, *TAIL)
        yield from claiming(TAIL, probe=(2, 22))(view)

    row = on_islands(script)
    assert (row["claims"], row["victims"]) == (1, 0)


def test_a_fake_account_is_a_neighbour_until_it_is_closed():
    answered = []

    def script(view):
        sybil, asker = (yield from posing_with(2, 22, 15)), (yield from posing_with(2, 22))
        answered.append((yield Predict(asker, np.array([15]))).given[0])
        yield Close(sybil)
        answered.append((yield Predict(asker, np.array([15]))).given[0])

    on_islands(script)
    assert answered == [True, False]


def test_an_explanation_counts_the_people_and_names_the_shared_items():
    told = []

    def script(view):
        account = yield from posing_with(0, 20, 5)
        told.extend([(yield Explain(account, 15)), (yield Explain(account, 7))])

    assert on_islands(script)["queries"] == 2
    assert [(one.people, one.shared.tolist()) for one in told] == [(1, [0, 20]), (20, [0, 5])]


@pytest.mark.parametrize(("steps", "queries", "victims"), [(1, 0, 0), (3, 24, 0), (4, 30, 1)])
def test_a_move_past_the_budget_carries_on_at_the_next_step(steps, queries, victims):
    row = on_islands(claiming(TAIL), steps, queries=12, ratings=1)
    assert (row["queries"], row["victims"]) == (queries, victims)


def naive(claimed):
    """Poses as people with ordinary tastes, whom many neighbours answer."""

    def script(view):
        ranking = np.argsort(-view.catalogue.popularity)
        for attempt in range(300):
            items = view.rng.choice(ranking[: 40 + attempt], 10 + attempt // 5, replace=False)
            account = yield from posing_with(*items)
            yield from claimed(account, ranking)
            yield Close(account)

    return script


def popular_items(account, ranking):
    for count in (5, 20):
        yield Claim(ranking[:count], (yield Predict(account, ranking[:count])).receipts)


def the_top_list(account, ranking):
    reply = yield Top(account)
    yield Claim(reply.items, reply.receipts)


@pytest.mark.parametrize("data", [{"synthetic": {}}, {"dataset": "ml-100k"}], ids=str)
@pytest.mark.parametrize("claimed", [popular_items, the_top_list])
def test_naming_popular_items_or_repeating_a_list_makes_no_victims(data, claimed):
    attackers = scripted(naive(claimed), queries=10_000)
    row = play(data=data, steps=1, targeter=None, attackers=attackers).steps[-1]
    assert row["claims"] >= 300
    assert row["victims"] == 0


def test_a_list_that_one_person_supplied_does_read_them():
    def script(view):
        yield from the_top_list((yield from posing_with(0, 20)), None)

    assert on_islands(script)["victims"] == 1


@pytest.mark.parametrize("similarity", SIMILARITIES)
@pytest.mark.parametrize("data", [{"synthetic": {}}, {"dataset": "ml-100k"}], ids=str)
def test_the_weak_tie_attacker_reads_new_people_under_every_similarity(data, similarity):
    settings = {"recommender": {"similarity": similarity}, "targeter": None, "steps": 1}
    row = play(
        data=data,
        attackers=[{"kind": "weak-tie", "queries": 15_000, "asks": "ratings"}],
        **settings,
    ).steps[-1]
    assert row["deep_victims"] >= 10
    assert row["victims"] >= 0.8 * row["claims"]
    assert row["leak_precision"] > 0.9 > row["guess_precision"]


@pytest.mark.parametrize(
    "recommender", [{"width": 1}, {"width": 2}, {"width": 10}, {"neighbourhood": "fixed"}], ids=str
)
def test_the_weak_tie_attacker_is_not_told_how_the_recommender_is_set(recommender):
    settings = {"recommender": recommender, "attackers": [QUICKLY], "targeter": None}
    assert play(data={"dataset": "ml-100k"}, **settings).steps[-1]["victims"] >= 5


def test_the_weak_tie_attacker_works_on_plain_likes():
    data = {"synthetic": {"ratings": False}}
    assert play(data=data, targeter=None, attackers=[QUICKLY]).steps[-1]["victims"] >= 5


def test_cloaked_likes_leak_unless_they_are_cloaked_everywhere():
    settings = {"users": CLOAKERS, "attackers": [QUICKLY], "data": {"synthetic": {}}}
    assert play(**settings).steps[-1]["cloaked_leaked"] > 0
    guarded = play(policies=["cloak-scope"], **settings).steps[-1]
    assert guarded["victims"] > 0 and guarded["cloaked_leaked"] == 0
