"""What each strategy is for, and how people differ."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import block_diag
from worlds import CLOAKERS, SMALL, columns, play, population, start

from cloaksim.simulator.data.timeline import NEVER
from cloaksim.simulator.inference.models import NaiveBayes
from cloaksim.simulator.inference.topics import topics

STILL = {"synthetic": SMALL, "history": 1}
FROZEN = {"cutoff": "frozen"}


def one(kind, **group):
    return {"users": [{"kind": kind, "budget": None, **group}], "auditor": {"sample": 0}}


def test_random_hides_as_many_as_minimal_and_protects_far_fewer():
    chosen, random = (
        play(**one(kind), targeter=FROZEN, steps=1).steps[1] for kind in ("minimal", "random")
    )
    assert (random["cloakers"], random["hidden"]) == (chosen["cloakers"], chosen["hidden"])
    assert chosen["protected"] == 1 and random["protected"] < 0.5


def test_topics_recover_blocks_of_items_that_are_liked_together():
    blocks = block_diag(*[np.ones((5, 4))] * 3, np.zeros((1, 2)))
    found = topics(sparse.csr_array(blocks), 3)
    assert [len(set(found[at : at + 4])) for at in (0, 4, 8)] == [1, 1, 1] and len(set(found)) == 5


def test_a_hidden_topic_stays_hidden_as_new_likes_arrive():
    run = start(**one("topic", topics=12, once=True), targeter=FROZEN)
    world, platform = population(), run.model.platform
    topic = topics(world.matrix(platform.visible), 12)[world.item]
    run.finish()
    for person in np.flatnonzero(platform.hidden):
        own = world.among(person, platform.present)
        shown = platform.visible[own]
        assert not set(topic[own[shown]]) & set(topic[own[~shown]])
    first = run.model.cloaking.first["smoker"][world.person]
    assert ((platform.cloaked_at > first) & (platform.cloaked_at != NEVER)).any()


def test_a_single_cloak_lasts_longer_by_topic_than_by_like():
    data = {"synthetic": SMALL, "history": 0.4}
    by_like, by_topic = (
        play(**given, targeter=FROZEN, data=data, steps=5).survival[-1].share
        for given in (one("minimal", once=True), one("topic", topics=12, once=True))
    )
    assert by_topic > by_like + 0.15


def test_a_robust_cloak_defeats_the_other_model_where_a_minimal_one_does_not():
    def caught(given):
        run = start(**given, targeter=FROZEN, data=STILL, steps=1)
        (bayes,) = run.model.targeting.rivals([NaiveBayes()])
        assert run.finish().steps[1]["protected"] == 1
        platform = run.model.platform
        scores = bayes.scorer.scores(population().matrix(platform.visible))
        return (scores[platform.hidden > 0] > bayes.cutoff).sum()

    assert caught(one("robust", against=["nb"])) == 0 < caught(one("minimal"))


@pytest.mark.parametrize("pick", ["greedy", "sampled", "random"])
def test_decoys_stop_at_the_first_that_frees_a_person(pick):
    run = start(**one("obfuscate", pick=pick), targeter=FROZEN, data=STILL, steps=1)
    before = run.model.targeting.campaign
    assert run.finish().steps[1]["protected"] == 1
    for person, items in run.model.platform.decoys.items():
        scores = before.scores[person] + np.cumsum([0, *before.published.scorer.weights[items]])
        assert scores[-1] <= before.published.cutoff < scores[-2]


def test_extra_caps_decoys_by_the_size_of_the_profile():
    run = start(**one("obfuscate", extra=0.1, margin=10), data=STILL)
    run.finish()
    platform = run.model.platform
    assert (platform.faked <= platform.likes // 10).all() and platform.faked.any()


def test_hide_all_leaves_nothing_to_see():
    run = start(users=[{"kind": "hide-all", "once": True}])
    run.finish()
    platform = run.model.platform
    assert (platform.hidden == platform.likes)[platform.hidden > 0].all() and platform.hidden.any()


@pytest.mark.parametrize("scope", ["targeting", "everywhere"])
def test_a_rational_user_cloaks_exactly_when_it_pays(scope):
    policies = [{"kind": "cloak-scope", "scope": scope}]
    given = {"targeter": FROZEN, "data": STILL, "steps": 1, "policies": policies}
    always, choosy = (
        start(**one("minimal"), **given),
        start(**one("rational", concern=0.1), **given),
    )
    always.finish(), choosy.finish()
    needed, likes = always.model.platform.hidden, always.model.platform.likes
    cost = 0.02 * needed + 5 * (1 + (scope == "everywhere")) * needed / likes
    assert (choosy.model.platform.hidden == needed * (cost < 5 * 0.1)).all()
    assert 0 < choosy.model.platform.hidden.sum() < needed.sum()


def test_a_rational_user_uncloaks_once_the_cloak_is_no_use():
    switch = {"response": {"kind": "switch", "delay": 1}}
    rows = play(**one("rational"), targeter=switch, data=STILL).steps
    assert rows[1]["cloaking"] == rows[1]["cloakers"] and rows[3]["cloaking"] < rows[3]["cloakers"]


def test_each_person_draws_their_own_number_from_a_range():
    crowd = start(users=[{"kind": "minimal", "share": 0.5, "budget": [1, 3], "concern": [2, 4]}])
    crowd = crowd.model.crowd
    inside = crowd.group == 0
    assert set(crowd.budget[inside]) == {1, 2, 3} and set(crowd.concern[~inside]) == {1}
    assert crowd.concern[inside].mean() == pytest.approx(3, abs=0.15)
    assert 2 <= crowd.concern[inside].min() < crowd.concern[inside].max() <= 4


def test_people_who_seldom_look_seldom_cloak():
    def cloakers(looks):
        run = start(**one("hide-all", when="always", looks=looks), steps=1)
        return run.finish().steps[1]["cloakers"]

    assert (cloakers(0), cloakers(1)) == (0, 200)
    assert cloakers(0.25) == pytest.approx(50, abs=15)


def test_only_holders_cloak_when_only_they_mind():
    result = play(**one("minimal", who="holders"))
    true, false = (part.steps[-1]["cloakers"] for part in result.groups)
    assert true > 0 == false


def test_imitation_moves_one_link_a_step_from_the_followed_to_the_follower():
    chain = sparse.eye_array(400, k=1, format="csr")  # each follows the next
    run = start(replace(population(), follows=chain), **one("minimal", adopted=0.02, imitation=1))
    expected = run.model.crowd.adopted.copy()
    assert 0 < expected.sum() < 20
    run.finish()
    for _ in range(3):
        expected[:-1] = expected[:-1] | expected[1:]
    assert (run.model.crowd.adopted == expected).all()
    assert not run.model.platform.hidden[~expected].any()


def test_without_a_graph_adoption_follows_the_bass_curve():
    run = start(**one("minimal", adopted=0.2, imitation=0.5), steps=4)
    share = run.model.crowd.adopted.mean()
    run.finish()
    for _ in range(4):
        share += 0.5 * share * (1 - share)
    assert run.model.crowd.adopted.mean() == pytest.approx(share, abs=0.08)


def test_deezer_has_its_friendships_both_ways():
    follows = population(dataset="deezer-europe").follows
    assert follows.nnz == 2 * 92_752 and (follows != follows.T).nnz == 0


def test_several_traits_are_all_protected_though_one_cloak_can_undo_another():
    given = one("minimal", traits=["smoker", "student", "parent"])
    run = start(**given, targeter=FROZEN, data=STILL, steps=1)
    result = run.finish()
    assert [part.name for part in result.other_traits] == ["student", "parent"]
    for series in (result, *result.other_traits):
        assert series.steps[1]["cloakers"] > 0
        assert series.steps[1]["targeted"] == series.steps[1]["uncloakable"]


def test_another_trait_is_compared_with_a_run_in_which_nobody_cloaks():
    users = [{"kind": "hide-all", "share": 0.6}]
    (student,) = play(users=users, targeter={"also": "student"}).other_traits
    calm = play(targeter={"trait": "student"})
    assert columns(student, ["auc_shadow", "exposed_shadow"]) == columns(calm, ["auc", "exposed"])
    assert student.steps[-1]["cloakers"] == 0 and student.steps[-1]["escaped"] > 0


def test_inferring_another_trait_leaves_the_first_alone():
    assert play(users=CLOAKERS, targeter={"also": "parent"}).steps == play(users=CLOAKERS).steps


@pytest.mark.parametrize("kind", ["hide-all", "topic"])
def test_a_budget_only_delays_hiding_everything_or_a_topic(kind):
    given = {"targeter": FROZEN, "data": STILL}
    slow, fast = (
        play(**one(kind, budget=budget), steps=steps, **given).steps[-1]["hidden"]
        for budget, steps in ((5, 25), (None, 1))
    )
    assert slow == pytest.approx(fast, rel=0.1)


def test_a_change_to_one_share_leaves_most_of_another_group_in_place():
    def second(share):
        users = [{"kind": "minimal", "share": share}, {"kind": "random", "share": 0.2}]
        return set(np.flatnonzero(start(users=users).model.crowd.group == 1))

    assert len(second(0.2) & second(0.4)) > 50


def test_a_robust_cloak_hides_more_for_a_wider_margin_even_one_out_of_reach():
    hidden = [
        play(**one("robust", margin=margin), data=STILL, steps=1).steps[1]["hidden"]
        for margin in (0, 1, 3, 50)
    ]
    assert hidden[0] < hidden[1] < min(hidden[2:])
