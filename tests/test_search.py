"""Counterfactuals for models that are not linear, and scikit-learn's classifiers."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from worlds import CLOAKERS, QUICK, play, population

from cloaksim.simulator.arrays import union, within, without
from cloaksim.simulator.inference.classifiers import Sklearn
from cloaksim.simulator.inference.joint import joint_counterfactual
from cloaksim.simulator.inference.models import NaiveBayes
from cloaksim.simulator.inference.scorer import GAVE_UP, UNCLOAKABLE, BlackBox, Linear

SEEDS = st.integers(0, 10**6)


def subsets(count):
    return [list(one) for size in range(count + 1) for one in combinations(range(count), size)]


def lookup(table, items, search=100):
    """Any function at all of a few Likes."""
    return BlackBox(lambda likes: table[(likes @ 2 ** np.arange(items)).astype(int)], items, search)


@given(SEEDS, st.integers(1, 6), st.integers(-2, 9))
def test_a_search_finds_an_irreducible_set_or_proves_that_there_is_none(seed, items, goal):
    table = np.random.default_rng(seed).integers(0, 10, 2**items).astype(float)
    found = lookup(table, items).counterfactual(np.arange(items), goal)

    def score(hidden):
        return table[2**items - 1 - sum(2**item for item in hidden)]

    assert found.outcome == ("found" if table.min() <= goal else "impossible")
    assert found.score == score(found.hide) <= max(goal, table.min())
    assert all(score(set(found.hide) - {item}) > goal for item in found.hide)


@given(SEEDS, st.integers(-10, 10))
def test_on_a_linear_model_the_search_is_exact(seed, goal):
    weights = np.random.default_rng(seed).integers(-5, 9, 12).astype(float)
    likes = sparse.csr_array(np.ones((1, 12)))
    exact = Linear(weights).efforts(likes, goal)[0]
    searched = BlackBox(lambda rows: rows @ weights, 12, 30).efforts(likes, goal)[0]
    assert searched == (GAVE_UP if exact == UNCLOAKABLE else exact)


def test_giving_up_is_told_apart_from_being_uncloakable():
    needle, likes = np.ones(64), sparse.csr_array(np.ones((1, 6)))
    needle[0b000111] = 0
    assert lookup(needle, 6).efforts(likes, 0.5).tolist() == [3]
    assert lookup(needle, 6, search=2).efforts(likes, 0.5).tolist() == [GAVE_UP]
    assert lookup(np.ones(64), 6).efforts(likes, 0.5).tolist() == [UNCLOAKABLE]


@given(SEEDS)
def test_trails_and_flips_of_a_black_box_agree_with_sums(seed):
    rng = np.random.default_rng(seed)
    weights, likes, changes = (
        rng.integers(-9, 9, 10) / 4,
        rng.permutation(10)[:6],
        rng.permutation(10),
    )
    hidden = rng.random(4) < 0.5
    trail = [weights[list(set(likes) ^ set(changes[:n]))].sum() for n in range(11)]
    flips = [weights[list(set(likes) - set(likes[:4][hidden]) ^ {one})].sum() for one in likes[:4]]
    for scorer in (Linear(weights), BlackBox(lambda rows: rows @ weights, 10, 1)):
        assert scorer.trail(likes, changes).tolist() == trail
        assert scorer.flips(likes, likes[:4])(hidden).tolist() == flips


def test_a_set_that_defeats_three_models_is_about_the_smallest():
    rng, likes, extra = np.random.default_rng(0), np.arange(10), []
    masks = np.array([~np.isin(likes, hidden) for hidden in subsets(10)])
    for _ in range(200):
        weights = rng.normal(0.3, 1, 10) + rng.normal(0, 0.7, (3, 10))
        scorers = [Linear(row) for row in weights]
        goals = weights.sum(axis=1) - rng.uniform(0.5, 3, 3)
        frees = (masks @ weights.T <= goals).all(axis=1)
        found = joint_counterfactual(list(zip(scorers, goals, [1] * 3, strict=True)), likes, likes)
        assert (found.outcome == "found") == frees.any()
        if frees.any():
            assert (np.delete(weights, found.hide, axis=1).sum(axis=1) <= goals).all()
            extra.append(len(found.hide) - (~masks[frees]).sum(axis=1).min())
    assert len(extra) > 150 and np.mean(extra) < 0.1


@pytest.fixture(scope="module")
def panel():
    world = population()
    return world.matrix(world.is_like), world.traits["smoker"] == 1


def test_an_additive_classifier_is_recognised_and_agrees_with_ours(panel):
    theirs, ours = (m.fit(*panel, 1, 0) for m in (Sklearn(classifier="BernoulliNB"), NaiveBayes()))
    assert isinstance(theirs, Linear) and theirs.weights == pytest.approx(ours.weights, abs=1e-6)
    assert theirs.intercept == pytest.approx(ours.intercept)


def test_a_forest_ranks_as_scikit_learn_does(panel):
    model = Sklearn(classifier="RandomForestClassifier", params={"n_estimators": 5})
    forest = RandomForestClassifier(5, random_state=3).fit(*panel)
    scores = model.fit(*panel, 1, 3).scores(panel[0])
    assert scores == pytest.approx(2 * forest.predict_proba(panel[0])[:, 1] - 1, abs=1e-6)


@pytest.mark.parametrize(
    ("classifier", "params"),
    [
        ("sklearn.svm.LinearSVC", {"C": 0.01, "class_weight": {"0": 1, "1": 2}}),
        ("LinearDiscriminantAnalysis", {"solver": "lsqr", "shrinkage": 0.5}),  # dense only
        ("MLPClassifier", {"hidden_layer_sizes": [4], "max_iter": 20}),
        ("VotingClassifier", {"voting": "soft", "estimators": [["a", {"classifier": "MultinomialNB"}]]}),
    ],
)  # fmt: skip
def test_cloaks_work_against_any_classifier(classifier, params):
    model = {"kind": "sklearn", "classifier": classifier, "params": params}
    result = play(users=CLOAKERS, targeter={"model": model, "cutoff": "frozen"}, steps=1)
    assert result.steps[1]["protected"] > 0.9


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("classifier: RandomForest", "Did you mean 'RandomForestClassifier'?"),
        ("classifier: os.system", "no classifier called 'system'"),
        ("classifier: SVC, params: {gama: 1}", "unexpected keyword argument 'gama'"),
        ("classifier: SVC, params: {kernel: wavy}", "The 'kernel' parameter"),
    ],
)
def test_a_wrong_classifier_gets_a_message(cli, model, message):
    option = f"targeter.model={{kind: sklearn, {model}}}"
    assert message in cli("run", *QUICK, "--set", option).refusal


def test_a_run_counts_the_searches_that_gave_up(cli):
    option = "targeter.model={kind: boosting, trees: 50, search: 1}"
    result = cli("run", *QUICK, "--set", option, "--set", "steps=0", "--json").json
    (row,) = result["steps"]
    assert row["gave_up"] > 0 and (row["uncloakable"], row["effort"]) == (0, 1)
    assert any("the search gave up" in finding for finding in result["findings"])


@given(*[st.lists(st.integers(0, 9), max_size=8)] * 2)
def test_the_quick_set_routines_agree_with_numpys(one, other):
    one, other = np.array(one, np.int32), np.array(other, np.int64)
    for ours, theirs in ((within, np.isin), (union, np.union1d), (without, np.setdiff1d)):
        assert ours(one, other).tolist() == theirs(one, other).tolist()
