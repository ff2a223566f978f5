"""Every policy moves the metric that it exists for, and honest people pay for it too."""

from functools import cache
from json import dumps, loads

import numpy as np
import pytest
from worlds import CLOAKERS, columns, from_ratings, play, start

from cloaksim.scenarios.schema import ROLES
from cloaksim.simulator.auditor.metrics import ATTACKING, RECOMMENDING, TARGETING

PEOPLE = {"synthetic": {"people": 500, "items": 500, "likes": 45}}
WEAK_TIE = {"kind": "weak-tie", "queries": 500}
SYBIL = {"kind": "sybil", "queries": 60, "sybils": 30}
ISLANDS = {"islands": {"tail": 10}, "history": 1}


def attack(*attackers, **more):
    given = {"data": PEOPLE, "steps": 1, "targeter": None, "auditor": {"sample": 60}}
    return given | {"attackers": attackers or [WEAK_TIE]} | more


def cloak(targeter=None, **group):
    users = [CLOAKERS[0] | group]
    return {"data": PEOPLE, "users": users, "targeter": targeter or {}, "auditor": {"sample": 0}}


@cache
def _last(settings):
    return play(**loads(settings)).steps[-1]


def last(settings, *policies):
    return _last(dumps(settings | {"policies": policies}))


FROZEN = {"cutoff": "frozen"}
EXPLAINED = attack(WEAK_TIE | {"queries": 2000}, recommender={"offers": "explanations"})
BY_RATINGS = attack(WEAK_TIE | {"asks": "ratings", "queries": 3000})
BRIDGED = attack(WEAK_TIE | {"queries": 1500}, data=ISLANDS, auditor={"sample": 0})
# The policy, a scenario, and the metrics that must fall or rise.
PURPOSES = [
    ({"kind": "transparency", "level": "none"}, cloak(), "cloakers", ""),
    ({"kind": "transparency", "level": "fact"}, cloak(FROZEN), "protected", "hidden"),
    ({"kind": "transparency", "delay": 2}, cloak({"response": "retrain"}), "cloakers", ""),
    ({"kind": "cloak-limit", "likes": 1}, cloak(FROZEN), "hidden protected", ""),
    ({"kind": "auto-cloak"}, cloak(once=True), "", "protected hidden"),
    ({"kind": "model-rules"}, cloak({"memory": True}), "uncloakable", "protected"),
    ({"kind": "model-rules", "every": 9}, cloak({"response": "retrain"}), "caught_retrained", ""),
    (
        {"kind": "cloak-scope"},
        attack(WEAK_TIE) | cloak({"top": 0.5}, share=1),
        "cloaked_leaked",
        "",
    ),
    ({"kind": "min-width", "width": 20}, attack(), "coverage", "blocked"),
    ({"kind": "max-path"}, attack(recommender="horting", attackers=[]), "coverage", ""),
    ({"kind": "explanations"}, EXPLAINED, "victims", ""),
    ({"kind": "coarse-answers", "to": 2}, BY_RATINGS, "", "rating_error error"),
    ({"kind": "coarse-answers", "lists_only": True}, BY_RATINGS, "victims coverage", ""),
    ({"kind": "noise"}, BY_RATINGS, "", "rating_error error"),
    ({"kind": "random-neighbours", "count": 10}, attack(SYBIL), "deep_victims coverage", ""),
    ({"kind": "sybil-detection"}, attack(SYBIL), "identified", "blocked"),
    ({"kind": "account-cost", "accounts": 10}, attack(), "accounts victims", "blocked"),
    ({"kind": "weak-tie-guard"}, BRIDGED, "ties_found", ""),
    ({"kind": "weak-tie-guard", "action": "warn"}, BRIDGED, "weak_ties ties_found", ""),
]
# These stop only an attacker who does not know of them.
EVADED = [
    ([{"kind": "min-support"}], attack(), "coverage"),
    ([{"kind": "min-support"}], BY_RATINGS, "coverage"),
    ([{"kind": "min-support"}, {"kind": "diverse-neighbours"}], attack(), "coverage"),
    ([{"kind": "diverse-neighbours"}], attack(SYBIL), ""),
    ([{"kind": "rate-limit", "queries": 3}], attack(), "coverage"),
    ([{"kind": "account-cost", "accounts": None}], attack(), "quality"),
    ([{"kind": "explanations", "show": "count"}], EXPLAINED, ""),
]


def test_every_policy_is_covered():
    tested = [policy for policy, *_ in PURPOSES] + [policies[-1] for policies, *_ in EVADED]
    assert {policy["kind"] for policy in tested} == set(ROLES["policies"].kinds())


@pytest.mark.parametrize(("policy", "settings", "falls", "rises"), PURPOSES)
def test_a_policy_moves_its_metrics(policy, settings, falls, rises):
    free, ruled = last(settings), last(settings, policy)
    assert [name for name in falls.split() if not ruled[name] < free[name]] == []
    assert [name for name in rises.split() if not ruled[name] > free[name]] == []


@pytest.mark.parametrize(("policies", "settings", "costs"), EVADED)
def test_an_attacker_who_knows_gets_round_it_and_the_row_says_so(policies, settings, costs):
    free, ruled = last(settings), last(settings, *policies)
    assert ruled["naive_victims"] < free["victims"] / 2 < ruled["adaptive_victims"]
    assert ruled["victims"] == ruled["adaptive_victims"]
    assert not costs or ruled[costs] < free[costs]


@pytest.mark.parametrize("kind", ROLES["policies"].kinds())
def test_a_policy_changes_nothing_before_its_start(kind):
    settings = attack(WEAK_TIE | {"queries": 100}) | cloak() | {"auditor": {"sample": 10}}
    free, ruled = last(settings), last(settings, {"kind": kind, "start": 2})
    assert {name for name in free if free[name] != ruled[name]} <= {
        "naive_victims",
        "adaptive_victims",
    }


def test_all_the_policies_play_together_and_attackers_stay_out_of_the_other_columns():
    policies = [{"kind": kind, "start": n % 3} for n, kind in enumerate(ROLES["policies"].kinds())]
    settings = cloak({"response": "retrain"}) | {"policies": policies, "auditor": {"sample": 20}}
    alone, attacked = (play(**settings, attackers=some) for some in ([], [WEAK_TIE, SYBIL]))
    assert columns(alone, TARGETING + RECOMMENDING) == columns(attacked, TARGETING + RECOMMENDING)
    assert columns(attacked, ATTACKING)[-1][0] > 0


def test_the_reasons_are_a_persons_heaviest_likes():
    policy = {"kind": "transparency", "level": "reasons", "reasons": 2}
    run = start(**cloak(FROZEN), steps=1, policies=[policy])
    weights, platform = run.model.targeting.campaign.published.scorer.weights, run.model.platform
    run.finish()
    assert platform.hidden.max() == 2
    for person in np.flatnonzero(platform.hidden):
        own = platform.population.among(person, platform.present)
        ranked = own[np.argsort(-weights[platform.population.item[own]], kind="stable")]
        assert not platform.visible[ranked[: platform.hidden[person]]].any()


def test_a_targeter_keeps_to_the_allowed_models_and_intervals():
    rules = {"kind": "model-rules", "allowed": ["lr"], "every": 2, "start": 1}
    targeter = {"model": "nb", "response": "retrain"}
    result = play(**cloak(targeter), steps=5, policies=[rules])
    trained = [
        (one.step, one.kind) for one in result.events if "train" in one.kind or "sw" in one.kind
    ]
    assert trained == [(0, "trained"), (1, "switched"), (3, "retrained"), (5, "retrained")]
    assert play(**cloak({"response": "switch"}), policies=[rules]).steps[-1]["model"] == "lr"


def test_noise_is_stable_for_a_repeated_query_and_has_the_stated_size():
    plain, noisy = (
        start(**attack(attackers=[]), policies=policies).model.platform.service
        for policies in ([], [{"kind": "noise", "size": 0.02}])
    )
    truth, first, again = (
        np.concatenate([one.predict(one.neighbours(n), np.arange(400)).values for n in range(9)])
        for one in (plain, noisy, noisy)
    )
    np.testing.assert_array_equal(first, again)
    inside = (first - truth)[(truth > 1.5) & (truth < 4.5)]
    assert [inside.mean(), inside.std()] == pytest.approx([0, 0.02 * 4], abs=0.008)


def test_the_platforms_ratings_are_those_in_the_recommender():
    run = start(users=["obfuscate"], policies=["cloak-scope"])
    run.finish()
    platform = run.model.platform
    ratings = platform.ratings()
    for person in range(0, 400, 7):
        items, _ = platform.books.profile(person)
        assert ratings[[person]].indices.tolist() == items.tolist()
    items, values = platform.books.profile(int(platform.faked.argmin()))
    assert ratings[[platform.faked.argmin()]].data.tolist() == values.tolist()


def test_people_whose_every_answer_is_struck_out_count_as_blocked():
    row = play(steps=0, targeter=None, policies=[{"kind": "min-support", "raters": 1000}]).steps[0]
    assert row["quality"] == row["coverage"] == 0 and row["blocked"] == 1


def test_people_with_too_few_likes_to_withhold_one_count_as_blocked():
    world = from_ratings([(p, i, 1) for p in range(40) for i in range(2 if p % 4 else 10)])
    rule = {"kind": "account-cost", "ratings": 3}
    settings = {"steps": 0, "targeter": None, "recommender": {"width": 1}, "policies": [rule]}
    data = {"synthetic": {}, "history": 1}
    assert play(world, data=data, auditor={"sample": 40}, **settings).steps[0]["blocked"] == 0.75
