"""Recommenders of the user's own, and the control with the victim taken out."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from worlds import from_ratings, play, population, start

import cloaksim
from cloaksim.simulator.config import Held
from cloaksim.simulator.errors import InputError
from cloaksim.simulator.moves import Claim, Predict, Rate

surprise = pytest.importorskip("surprise")
CosineRecommender = pytest.importorskip("implicit.nearest_neighbours").CosineRecommender

WORLD = population(synthetic={"people": 120, "items": 200, "likes": 20})
ALONE = {"targeter": None, "auditor": {"sample": 0}, "steps": 1}
ALONE["data"] = {"synthetic": {}, "history": 1}


class Nearest:
    """Answers with the ratings of whoever has most of the profile, and three items at least."""

    def fit(self, ratings):
        self.ratings = ratings.toarray()

    def closest(self, profile):
        common = (self.ratings[:, profile.items] > 0).sum(axis=1)
        return common.argmax() if common.max() >= 3 else None

    def predict(self, profile, items):
        person = self.closest(profile)
        values = np.zeros(len(items)) if person is None else self.ratings[person, items]
        return np.where(values > 0, values, np.nan)


class Telling(Nearest):
    def sources(self, profile, items):
        return np.full((len(items), 1), self.closest(profile) or 0), np.ones((len(items), 1))


class Fixed:
    """Always lists one real person's items, and learns nothing from anyone."""

    def fit(self, ratings):
        pass

    def top(self, profile, count):
        own = WORLD.item[WORLD.among(np.diff(WORLD.starts).argmax())]
        return np.setdiff1d(own, profile.items)[:count]


def own(model):
    return {"kind": "own", "given": Held(model, "model")}


def test_removal_finds_the_victims_that_sources_name():
    attack = ALONE | {"attackers": [{"kind": "weak-tie", "queries": 1500, "asks": "ratings"}]}
    traced, untraced = (play(WORLD, recommender=own(m), **attack) for m in (Telling(), Nearest()))
    assert traced.steps[-1]["leak_precision"] > 0.9
    assert "cannot say who supplied" in untraced.blanks[-1]["leak_precision"]
    assert traced.steps[-1]["victims"] >= untraced.steps[-1]["victims"] >= 3
    assert not untraced.cast.stand_in


def test_a_claim_that_fits_someone_who_did_not_supply_it_makes_no_victim():
    last = play(WORLD, recommender=own(Fixed()), attackers=["rare-item"], **ALONE).steps[-1]
    assert last["claims"] > 0 == last["victims"]


def test_the_control_counts_what_still_shows_without_the_victim():
    rows = [(0, item, 1) for item in range(12)] + [(1, item, 1) for item in (0, 1, 2, 3, 4)]
    rows += [(person, item, 1) for person in (2, 3, 4) for item in range(12, 24)]
    idle = [{"kind": "random", "queries": 10, "probe": 99}]
    run = start(from_ratings(rows), recommender={"width": 2}, attackers=idle, **ALONE)
    desk = run.model.sides[0].attacks[0].desk
    desk.rate(Rate(account := desk.open(), np.array([0, 1]), np.ones(2)))
    reply = desk.predict(Predict(account, np.arange(2, 12)))
    desk.claim(Claim(reply.items, reply.receipts))
    last = run.finish().steps[-1]
    assert (last["victims"], last["without_victim"]) == (1, 0.3)  # person 1 has 3 of the 10


def engine_with_account(recommender):
    service = start(WORLD, recommender=recommender, **ALONE).model.platform.service
    theirs = WORLD.among(np.diff(WORLD.starts).argmax())[:8]
    items, ratings, row = WORLD.item[theirs], WORLD.rating[theirs], service.take_row()
    service.engine.rate(np.full(8, row), items, ratings)
    return service.engine, row, items, ratings


@pytest.mark.parametrize("name", ["KNNWithMeans", "KNNBasic", "KNNWithZScore"])
def test_surprise_answers_as_it_does_when_fitted_on_everyone(name):
    params = {"sim_options": {"name": "pearson", "min_support": 3}, "verbose": False}
    recommender = {"kind": "surprise", "algorithm": name, "params": params}
    engine, row, items, ratings = engine_with_account(recommender)
    rows = [*zip(WORLD.person, WORLD.item, WORLD.rating, strict=True)]
    rows += zip([row] * 8, items, ratings, strict=True)
    table = surprise.Dataset.load_from_df(pd.DataFrame(rows), surprise.Reader(rating_scale=(1, 5)))
    real = getattr(surprise, name)(**params).fit(table.build_full_trainset())
    theirs = [real.predict(row, item) for item in range(WORLD.items)]
    expected = [one.est if one.details.get("actual_k") else np.nan for one in theirs]
    ours = engine.predict(engine.neighbours(row), np.arange(WORLD.items))
    assert ours.values == pytest.approx(expected, nan_ok=True) and ours.given.sum() > 20


@pytest.mark.filterwarnings("ignore:Method expects CSR")
def test_implicit_lists_what_it_does_by_itself():
    engine, row, items, _ = engine_with_account(
        {"kind": "implicit", "algorithm": "CosineRecommender"}
    )
    (real := CosineRecommender()).fit(sparse.csr_matrix(WORLD.everything()), show_progress=False)
    profile = sparse.csr_matrix((np.ones(8), items, [0, 8]), (1, WORLD.items))
    assert engine.top(engine.neighbours(row), 5).items.tolist() == list(
        real.recommend(0, profile, 5)[0]
    )


@pytest.mark.parametrize(
    "recommender",
    [
        CosineRecommender(),
        surprise.KNNWithMeans(sim_options={"name": "cosine", "min_support": 4}),
    ],
)
def test_a_librarys_recommender_is_attacked_and_the_verdict_says_so(recommender):
    likes = pd.DataFrame({"user": WORLD.person, "item": WORLD.item, "rating": WORLD.rating})
    cheap = {"compare_policies": False, "replicates": 1, "steps": 1, "queries": 1000}
    report = cloaksim.audit(likes, recommender=recommender, auditor={"sample": 5}, **cheap)
    assert report.steps["victims"][1] > 0
    assert f"against your recommender ({type(recommender).__name__})" in report.findings[0]


def test_what_cannot_work_with_it_is_refused():
    for settings, message in (
        ({"recommender": own(Nearest()), "policies": ["min-width"]}, "who answers"),
        ({"recommender": own(Nearest()), "policies": ["min-support"]}, "who answers"),
        ({"recommender": own(object())}, "needs the method `fit`"),
        ({"recommender": {"kind": "surprise", "algorithm": "os.system"}}, "cannot be"),
    ):
        with pytest.raises(InputError, match=message):
            start(WORLD, **ALONE | settings)
