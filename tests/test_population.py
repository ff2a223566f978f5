from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from worlds import SMALL, play, population

from cloaksim.simulator.data.loading import load
from cloaksim.simulator.data.settings import Data
from cloaksim.simulator.data.timeline import schedule, withhold
from cloaksim.simulator.streams import Streams
from cloaksim.simulator.ties.bridges import Bridging
from cloaksim.simulator.ties.communities import communities


@pytest.mark.parametrize(
    ("name", "counts", "holders"),
    [
        ("ml-100k", (943, 1682, 100_000), {"female": 273, "student": 196}),
        ("deezer-europe", (28_281, 30_978, 958_475), {"gender": 12_538}),
    ],
)
def test_a_named_dataset_has_its_published_counts(name, counts, holders):
    world = population(dataset=name)
    assert (world.people, world.items, len(world.item)) == counts
    assert {trait: world.traits[trait].sum() for trait in holders} == holders


def test_ml_1m_is_read_from_its_own_layout(tmp_path, monkeypatch):
    (folder := tmp_path / "ml-1m").mkdir()
    (folder / "ratings.dat").write_text("1::10::5::300\n2::10::3::100\n2::20::4::200\n")
    (folder / "users.dat").write_text("1::F::1::4::48067\n2::M::35::16::70072\n")
    (folder / "movies.dat").write_bytes('10::Café: "Noir"::A|B\n20::Two::B\n'.encode("latin-1"))
    monkeypatch.setenv("CLOAKSIM_DATA", str(tmp_path))
    world = load(Data(dataset="ml-1m"))
    assert world.item_names.tolist() == ['Café: "Noir"', "Two"]
    assert world.categories.toarray().tolist() == [[1, 1], [0, 1]]
    assert world.rating.tolist() == [5, 3, 4]
    assert [values.tolist() for values in world.traits.values()] == [[1, 0], [0, 1], [1, 0]]


def test_both_minimums_hold_after_filtering():
    world = population(synthetic=SMALL, min_likes=20, min_item_likes=10)
    assert 0 < world.people < 400
    assert np.bincount(world.person).min() >= 20 and np.bincount(world.item).min() >= 10


def test_the_synthetic_population_has_heavy_tails_and_the_size_asked_for():
    world = population(synthetic={})
    activity, popularity = np.bincount(world.person), np.bincount(world.item)
    assert activity.mean() == pytest.approx(80, rel=0.02)
    assert activity.max() > 5 * np.median(activity)
    assert popularity.max() > 8 * np.median(popularity)
    assert set(world.rating) == {1, 2, 3, 4, 5}
    assert len(set(world.item_names)) == world.items


@pytest.mark.parametrize("eclectic", [0, 6])
def test_only_the_eclectic_people_are_weak_ties(eclectic):
    world = population(synthetic={"eclectic": eclectic})
    assert (
        Bridging(world.matrix(world.is_like) @ world.categories, 5, 5).weak_ties.sum() == eclectic
    )


def test_communities_are_inferred_where_there_are_no_categories():
    world = population(synthetic={})
    inferred = communities(replace(world, category_names=()))
    assert (world.categories.T @ inferred).toarray().max(axis=0).sum() > 0.5 * world.items


@pytest.mark.parametrize(("tilt", "low", "high"), [(0, 0.44, 0.56), (0.7, 0.7, 0.9)])
def test_a_trait_can_be_inferred_only_as_far_as_it_tilts_taste(tilt, low, high):
    assert low < play(data={"synthetic": {"tilt": tilt}}, steps=0).steps[0]["auc"] < high


@given(st.integers(1, 100), st.integers(1, 20), st.integers(0, 5))
def test_history_is_each_persons_oldest_share_and_the_rest_arrives_in_order(percent, steps, seed):
    base = population()
    time = np.random.default_rng(seed).permutation(len(base.item)).astype(float)
    world, streams = replace(base, time=time), Streams(seed)
    withheld = withhold(world, 50, 0.2, streams)
    arrival = schedule(world, withheld, percent / 100, steps, streams).arrival
    assert len(set(world.person[withheld])) == 50
    assert arrival[~withheld].max() <= steps < arrival[withheld].min()
    for person in range(0, world.people, 40):
        own = world.among(person, ~withheld)
        assert (arrival[own] == 0).sum() == -(-len(own) * percent // 100)
        assert (np.diff(arrival[own[np.argsort(time[own])]]) >= 0).all()
