"""Figures from independent scripts on the same public data. docs/figures.md lists them."""

import numpy as np
import pytest
from worlds import CLOAKERS, play, population

from cloaksim.simulator.inference.cutoffs import top_cutoff
from cloaksim.simulator.inference.models import Logistic, LogisticOnSvd, NaiveBayes
from cloaksim.simulator.inference.training import Fit, auc

DEEZER = {"dataset": "deezer-europe", "min_likes": 20, "min_item_likes": 10, "history": 1}
MOVIELENS = {"dataset": "ml-100k", "history": 1}


def out_of_sample(world, trait, model):
    """AUC and mean effort, over three folds."""
    likes, labels = world.matrix(world.is_like), world.traits[trait] == 1
    rng = np.random.default_rng(0)
    folds, found = rng.permutation(world.people) % 3, []
    for held in (folds == fold for fold in range(3)):
        scorer = Fit(model, likes[~held], labels[~held], rng).scorer
        scores = scorer.scores(likes[held])
        cutoff = top_cutoff(scores, 0.1)
        efforts = scorer.efforts(likes[held][scores > cutoff], cutoff)
        found.append((auc(scores, labels[held]), efforts.mean()))
    return np.mean(found, axis=0)


@pytest.mark.parametrize(
    ("data", "trait", "accuracy", "efforts"),
    [
        (MOVIELENS, "female", 0.78, (6.7, 6.1, 4.1)),
        (MOVIELENS, "older", 0.87, (4.0, 3.4, 7.0)),
        (MOVIELENS, "student", 0.77, (8.9, 7.6, 31.6)),
        (DEEZER, "gender", 0.79, (3.9, 3.5, 12.8)),
    ],
)
def test_effort_is_about_the_reference(data, trait, accuracy, efforts):
    models = LogisticOnSvd(), Logistic(), NaiveBayes()
    ours = np.array([out_of_sample(population(**data), trait, model) for model in models])
    print(ours.round(2).tolist())
    assert ours[1, 0] == pytest.approx(accuracy, abs=0.03)
    assert ours[:, 1] == pytest.approx(efforts, rel=0.3)


@pytest.mark.parametrize(
    ("targeter", "margin", "caught"),
    [
        ({"cutoff": "frozen"}, 0, {1: 0.01}),
        ({}, 0, {1: 0.69, 10: 0.09}),
        ({"response": "retrain"}, 0, {1: 0.84, 10: 0.36}),
        ({"response": {"kind": "switch", "to": "nb"}}, 0, {1: 0.62}),
        ({}, 0.5, {1: 0.01}),
        ({"response": "retrain"}, 0.5, {1: 0.58}),
    ],
)
def test_cloakers_are_targeted_again_about_as_in_the_reference(targeter, margin, caught):
    users = [CLOAKERS[0] | {"margin": margin}]
    result = play(
        data=DEEZER, steps=max(caught), users=users, targeter=targeter, auditor={"sample": 0}
    )
    ours = {step: 1 - result.steps[step]["protected"] for step in caught}
    print(ours)
    assert ours == pytest.approx(caught, abs=0.08)


@pytest.mark.parametrize(
    ("similarity", "precision"),
    [("binary-cosine", 0.32), (None, 0.29), ("cosine", 0.15), ("pearson", 0.14)],
)
def test_top_lists_are_about_as_good_as_in_the_reference(similarity, precision):
    settings = {"recommender": {"similarity": similarity}, "auditor": {"sample": 943}}
    (row,) = play(data=MOVIELENS, steps=0, targeter=None, **settings).steps
    print(row["quality"], row["popular_quality"])
    assert row["quality"] == pytest.approx(precision, abs=0.025)
    assert row["popular_quality"] == pytest.approx(0.19, abs=0.02)
    assert (row["quality"] > row["popular_quality"]) == (precision > 0.19)
