from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import BernoulliNB
from worlds import population

from cloaksim.simulator.inference.cutoffs import top_cutoff
from cloaksim.simulator.inference.models import Logistic, LogisticOnSvd, NaiveBayes
from cloaksim.simulator.inference.scorer import UNCLOAKABLE, Linear
from cloaksim.simulator.inference.training import Fit, auc

TENTHS = st.integers(-20, 20).map(lambda tenths: tenths / 10)


@pytest.fixture(scope="module")
def panel():
    world = population()
    return world.matrix(world.is_like), world.traits["smoker"] == 1


@given(st.lists(TENTHS, min_size=1, max_size=8), TENTHS)
def test_effort_equals_brute_force(weights, cutoff):
    scorer, everything = Linear(np.array(weights)), range(len(weights))
    frees = (
        size
        for size in range(len(weights) + 1)
        for hidden in combinations(everything, size)
        if np.delete(scorer.weights, hidden).sum() <= cutoff
    )
    likes = sparse.csr_array(np.ones((1, len(weights))))
    assert scorer.efforts(likes, cutoff).tolist() == [next(frees, UNCLOAKABLE)]


@given(st.lists(st.integers(0, 30), min_size=2, max_size=60), st.integers(1, 99))
def test_a_cutoff_admits_as_many_as_the_quota_allows(scores, percent):
    scores, quota = np.array(scores, float), len(scores) * percent // 100
    allowed = [(scores > value).sum() for value in scores if (scores > value).sum() <= quota]
    assert (scores > top_cutoff(scores, percent / 100)).sum() == max(allowed)


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=30))
def test_auc_agrees_with_scikit_learn(rows):
    scores, labels = map(np.array, zip((2, True), (3, False), *rows, strict=True))
    assert auc(scores, labels) == pytest.approx(roc_auc_score(labels, scores))


def test_naive_bayes_scores_are_bernoulli_log_odds(panel):
    likes, labels = panel
    ours = Fit(NaiveBayes(), likes, labels, np.random.default_rng(0)).scorer.scores(likes)
    joint = BernoulliNB().fit(likes, labels).predict_joint_log_proba(likes)
    assert np.ptp(ours - (joint[:, 1] - joint[:, 0])) < 1e-6


@pytest.mark.filterwarnings("ignore:.C. was deprecated")
def test_lrsvd_with_every_component_is_plain_logistic_regression(panel):
    likes, labels = panel[0][:, :40], panel[1]
    ours = Fit(LogisticOnSvd(c=0.1), likes, labels, np.random.default_rng(0)).scorer.weights
    theirs = LogisticRegression(C=0.1, tol=1e-8).fit(likes, labels).coef_[0]
    assert ours == pytest.approx(theirs, abs=0.005)


def test_out_of_fold_scores_cannot_learn_shuffled_labels(panel):
    likes, rng = panel[0], np.random.default_rng(0)
    labels = rng.permutation(panel[1])
    fit = Fit(Logistic(c=10), likes, labels, rng)
    assert auc(fit.scorer.scores(likes), labels) > 0.95
    assert auc(fit.out_of_fold(lambda rows: likes[rows]), labels) == pytest.approx(0.5, abs=0.1)
