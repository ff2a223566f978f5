"""The shortcuts that large data takes give what the plain way gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from worlds import CLOAKERS, SMALL, play, population, start

from cloaksim.simulator import arrays
from cloaksim.simulator.data import loading
from cloaksim.simulator.data.settings import Data
from cloaksim.simulator.inference import models, shared, svd
from cloaksim.simulator.inference.scorer import UNCLOAKABLE, Linear
from cloaksim.simulator.recommender.neighbours import NearestNeighbours
from cloaksim.simulator.recommender.ragged import Ragged

TIED = st.lists(st.integers(-4, 4), min_size=1, max_size=60)


@settings(max_examples=100)
@given(TIED, st.integers(0, 15))
def test_the_first_few_are_those_of_a_whole_sort(values, count):
    expected = sorted(range(len(values)), key=lambda place: -values[place])[:count]
    assert arrays.descending(np.array(values), count).tolist() == expected


@settings(max_examples=100)
@given(TIED, st.integers(-60, 20))
def test_effort_is_how_many_of_the_heaviest_must_go(weights, goal):
    heaviest = sorted(weights, reverse=True)
    enough = (count for count in range(len(weights) + 1) if sum(heaviest[count:]) <= goal)
    likes = sparse.csr_array(np.ones((1, len(weights))))
    efforts = Linear(np.array(weights, float)).efforts(likes, goal)
    assert efforts.tolist() == [next(enough, UNCLOAKABLE)]


def test_asking_about_many_items_is_asking_about_each():
    world = population()
    engine = NearestNeighbours(neighbours=3).build(world.people, world.items, world.scale, None)
    engine.rate(world.person, world.item, world.rating)
    neighbours, items = engine.neighbours(7), np.r_[np.arange(world.items), 5, 5, 9]
    many = engine.predict(neighbours, items)
    each = [engine.predict(neighbours, items[place : place + 1]) for place in range(len(items))]
    assert 0 < many.given.sum() < len(items)
    for column in ("values", "sources", "weights"):
        expected = np.concatenate([getattr(one, column) for one in each])
        np.testing.assert_array_equal(getattr(many, column), expected)


def test_single_precision_is_given_up_for_a_rating_that_needs_more():
    table, row = Ragged(1), np.zeros(1, np.int32)
    for item, (rating, size) in enumerate([(np.float32(4), 4), (3.5, 4), (0.1, 8)]):
        table.add(row, row + item, np.array([rating]))
        assert table.arrays[2].itemsize == size
    assert table.row(0)[1].tolist() == [4, 3.5, 0.1]


def test_small_blocks_and_single_precision_change_no_number(monkeypatch):
    game = {
        "data": {"synthetic": SMALL, "history": 0.7},
        "users": [{"kind": "obfuscate", "share": 0.5}],
        "attackers": [{"kind": "weak-tie", "queries": 300}],
    }
    usual = play(**game)
    monkeypatch.setattr(arrays, "_BLOCK", 700)
    monkeypatch.setattr(loading, "COMPACT_FROM", 0)
    compact = loading.load(Data(synthetic=SMALL))
    assert compact.rating.itemsize == 4
    assert play(compact, **game) == usual


def test_a_sight_scores_what_its_matrix_holds():
    users = [{"kind": "obfuscate", "share": 0.3}, *CLOAKERS]
    run = start(users=users, data={"synthetic": SMALL, "history": 1})
    platform, world = run.model.platform, population()
    before = platform.sight()
    run.finish()
    now, expected = platform.sight(), np.zeros((world.people, world.items))
    expected[world.person, world.item] = platform.visible
    for person, items in platform.decoys.items():
        expected[person, items] = 1
    scorer = Linear(np.random.default_rng(0).normal(size=world.items))
    assert platform.decoys and (now.whole().toarray() == expected).all()
    assert (now.scores(scorer) == expected @ scorer.weights).all()
    assert (before.beyond(now).sum(axis=1) == platform.hidden).all() and platform.hidden.any()


def test_work_is_shared_only_between_equal_likes_and_settings():
    likes, done = sparse.eye_array(3, format="csr"), []
    asked = [(likes, 1), (likes.copy(), 1), (likes, 2), (likes[::-1], 1), (likes, 1)]
    answers = [shared.once(lambda: done.append(0) or len(done), *one, "a test") for one in asked]
    assert answers == [1, 1, 2, 3, 1]


@pytest.fixture
def panel():
    world = population()
    return world.everything(), world.traits["smoker"] == 1


def test_items_that_nobody_likes_change_no_weight(panel, monkeypatch):
    likes, labels = sparse.hstack([panel[0] * 0, panel[0]], format="csr"), panel[1]
    usual = models.Logistic().fit(likes, labels, 0.1, 0).weights
    monkeypatch.setattr(models, "_MANY_ITEMS", 0)
    assert models.Logistic().fit(likes, labels, 0.1, 0).weights == pytest.approx(usual, abs=1e-7)


def test_the_svd_for_many_likes_finds_the_exact_axes(panel, monkeypatch):
    monkeypatch.setattr(svd, "MANY_LIKES", 0)
    axes, exact = svd.leading_axes(panel[0], 20, 0), np.linalg.svd(panel[0].toarray())
    assert axes.T @ axes == pytest.approx(np.eye(20), abs=1e-5)
    assert abs(exact.Vh[:5] @ axes[:, :5]) == pytest.approx(np.eye(5), abs=1e-3)
    assert np.linalg.norm(panel[0] @ axes, axis=0) == pytest.approx(exact.S[:20], rel=0.01)
