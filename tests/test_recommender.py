import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from worlds import population

from cloaksim.simulator.data.population import Scale
from cloaksim.simulator.recommender.neighbours import NearestNeighbours

PEOPLE, ITEMS = 8, 7
# A rating of 0 takes the earlier rating back.
EDITS = st.tuples(st.integers(0, PEOPLE - 1), st.integers(0, ITEMS - 1), st.integers(0, 5))
SETTINGS = st.builds(
    NearestNeighbours,
    similarity=st.sampled_from(["centred-cosine", "binary-cosine", "pearson", "cosine"]),
    neighbours=st.integers(1, 4),
    width=st.integers(1, 3),
    neighbourhood=st.sampled_from(["per-item", "fixed"]),
)


def mean(profile):
    return sum(profile.values()) / len(profile)


def textbook_similarity(kind, one, other):
    common = sorted(one.keys() & other.keys())

    def vector(profile):
        shared = [profile[item] for item in common]
        if kind == "binary-cosine":
            return [float(item in profile) for item in range(ITEMS)]
        if kind == "centred-cosine":
            return [profile.get(item, mean(profile)) - mean(profile) for item in range(ITEMS)]
        return np.array(shared) - (np.mean(shared) if kind == "pearson" else 0)

    x, y = vector(one), vector(other)
    length = math.hypot(*x) * math.hypot(*y)
    return round(np.dot(x, y) / length, 10) if length else 0


def textbook_neighbours(settings, profiles):
    """Of person 0, best first."""
    alike = {
        person: textbook_similarity(settings.similarity, profiles[0], profile)
        for person, profile in enumerate(profiles)
        if person and len(profile.keys() & profiles[0].keys()) >= settings.width
    }
    return sorted(((p, s) for p, s in alike.items() if s > 0), key=lambda pair: -pair[1])


def edited(settings, edits, like_at=None):
    engine = settings.build(PEOPLE, ITEMS, Scale(1, 5), like_at)
    profiles = [{} for _ in range(PEOPLE)]
    for person, item, rating in edits:
        engine.forget([person], [item])
        profiles[person].pop(item, None)
        if rating:
            engine.rate([person], [item], [rating])
            profiles[person][item] = rating
    return engine, profiles


@given(SETTINGS, st.lists(EDITS, min_size=60, max_size=90))
def test_predictions_follow_the_textbook_after_any_edits(settings, edits):
    engine, profiles = edited(settings, edits)
    pool = textbook_neighbours(settings, profiles)
    pool = pool[: settings.neighbours] if settings.neighbourhood == "fixed" else pool
    answers = engine.predict(engine.neighbours(0), np.arange(ITEMS))
    for item in range(ITEMS):
        raters = [(p, s) for p, s in pool if item in profiles[p]][: settings.neighbours]
        assert [p for p in answers.sources[item] if p >= 0] == [p for p, _ in raters]
        if raters:
            offsets = [profiles[p][item] - mean(profiles[p]) for p, _ in raters]
            value = mean(profiles[0]) + np.average(offsets, weights=[s for _, s in raters])
            assert answers.values[item] == pytest.approx(np.clip(value, 1, 5))
        else:
            assert np.isnan(answers.values[item])


@given(SETTINGS, st.lists(EDITS, min_size=40, max_size=70))
def test_a_list_ranks_by_the_summed_similarity_of_neighbours_who_liked_it(settings, edits):
    engine, profiles = edited(settings, edits, like_at=3)
    nearest = textbook_neighbours(settings, profiles)[: settings.neighbours]
    votes = {
        item: sum(s for p, s in nearest if profiles[p].get(item, 0) >= 3)
        for item in range(ITEMS)
        if item not in profiles[0]
    }
    listed = engine.top(engine.neighbours(0), 2)
    best = sorted((vote for vote in votes.values() if vote), reverse=True)[:2]
    assert [votes[item] for item in listed.items] == pytest.approx(best)


@pytest.mark.parametrize("similarity", ["pearson", "cosine"])
def test_predictions_agree_with_surprise_on_movielens(similarity):
    surprise = pytest.importorskip("surprise")
    world, k = population(dataset="ml-100k"), 40
    test = np.random.default_rng(0).random(len(world.item)) < 0.05
    train = pd.DataFrame({"p": world.person, "i": world.item, "r": world.rating})[~test]
    options = {"name": similarity, "min_support": 3}
    peer = surprise.KNNWithMeans(k=k, sim_options=options, verbose=False)
    peer.fit(surprise.Dataset.load_from_df(train, surprise.Reader()).build_full_trainset())
    settings = NearestNeighbours(similarity=similarity, neighbours=k, width=3)
    engine = settings.build(world.people, world.items, world.scale, None)
    engine.rate(train.p, train.i, train.r)
    raters, compared = train.groupby("i").p.apply(np.array), 0
    for person, item in zip(world.person[test].tolist(), world.item[test].tolist(), strict=True):
        theirs, found = peer.predict(person, item), engine.neighbours(person)
        (ours,) = engine.predict(found, np.array([item])).values
        assert np.isnan(ours) == (not theirs.details.get("actual_k"))
        alike = np.sort(found.similarity[np.isin(found.people, raters.get(item, []))])[::-1]
        if not np.isnan(ours) and (len(alike) <= k or alike[k - 1] - alike[k] > 1e-9):
            assert ours == pytest.approx(theirs.est, abs=1e-6)
            compared += 1
    assert compared > 0.9 * test.sum()
