"""`ties`, the weak-tie part of `explain`, and `reproduce weak-ties`."""

import json

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from worlds import from_ratings, population

from cloaksim.simulator.recommender.likeminds import LikeMinds
from cloaksim.studies.weak_ties import accuracy
from cloaksim.studies.weak_ties.accuracy import left_out
from cloaksim.studies.weak_ties.newcomer import benefits, widest_paths


def test_the_bridging_people_are_ranked_by_what_rests_on_them(cli):
    outcome = cli("ties", "weak-ties", "--width", 6, "--out", "saved")
    assert "falls into 3 islands at width 9" in outcome.prose
    assert (
        max(map(len, outcome.out.splitlines())) <= 80 and cli("report", "saved").out == outcome.out
    )
    ties = cli("report", "saved", "--json").json
    # Each community is a clique, and two people have a hammock with everyone in all three.
    assert (ties["edges"], ties["components"], ties["largest"]) == (3 * 19900 + 1203, 1, 603)
    first, second, third = ties["bridging"]
    assert {first["person"], second["person"]} == {"user 601", "user 602"}
    assert first["carried"] == pytest.approx(1 / 3, abs=0.01) and third["carried"] == 0
    assert (first["loss"], ties["profile"]["riskiest"]) == (0, 8)
    alone = cli("ties", "weak-ties", "--width", 8, "--json").json["bridging"][0]
    assert alone["loss"] == pytest.approx(0.5, abs=0.01)


def test_real_data_nests_and_names_nobody_unless_asked(cli):
    population(dataset="ml-100k")
    ties = cli("ties", "movielens", "--width", 10, "--json").json
    assert (ties["edges"], ties["profile"]["shape"]) == (225_053, "clam shells")
    assert [one["person"] for one in ties["bridging"][:9]] == [f"person {n}" for n in range(1, 10)]


def test_a_merger_makes_weak_ties_only_where_ids_are_shared(cli):
    shared = cli("ties", "merger", "--reveal", "--json").json
    weak = {one["person"] for one in shared["bridging"] if one["weak_tie"]}
    assert weak == {"user c001", "user c002", "user c003"}
    apart = cli("ties", "merger", "--set", "data.shared_ids=[]", "--json").json
    assert (apart["weak_ties"], apart["islands"], apart["data"]["people"]) == (0, 2, 126)


@pytest.fixture
def almost(tmp_path):
    """Ann and Bob have the jazz, Cy and Di the punk. Eve has two of one, and one of the other."""
    tastes = {"ann": "abc", "bob": "abc", "cy": "xyz", "di": "xyz", "eve": "abx"}
    rows = [f"{person},{item}" for person, items in tastes.items() for item in items]
    (tmp_path / "likes.csv").write_text("\n".join(["user,item", *rows]))
    kinds = [f"{item},{'jazz' if item < 'x' else 'punk'}" for item in "abcxyz"]
    (tmp_path / "items.csv").write_text("\n".join(["item,genre", *kinds]))
    data = {"interactions": "likes.csv", "items": "items.csv", "history": 1}
    scenario = {"data": data, "recommender": {"width": 2}, "auditor": {"sample": 0}}
    (tmp_path / "almost.yaml").write_text(json.dumps(scenario))
    return "almost.yaml"


def test_one_rating_can_make_a_weak_tie(cli, almost):
    found = cli("explain", almost, "--user", "eve", "--item", "y", "--json").json
    old, new = found["item"]["without"], found["item"]["with_it"]
    # Of c and z, she reaches the first, and then both. She would carry 4 of 6 pairs, at 2 hops.
    assert [(one["benefit"], one["weak_tie"]) for one in (old, new)] == [(1, False), (2, True)]
    assert (old["loss"], new["loss"]) == (0, pytest.approx(1 - 2 / (2 + 4 / 2)))
    assert "make them a weak tie between jazz and punk" in found["findings"][-1]
    assert "--reveal" in cli("explain", almost, "--item", "y").refusal


def test_a_newcomers_benefit_is_the_best_of_every_width_and_path():
    rng = np.random.default_rng(3)
    rated = rng.random((12, 40)) < 0.35
    rated[:, 0] = np.arange(12) == 5
    rated[5, 1:25] = False
    common = rated.astype(int) @ rated.T - np.diag(rated.sum(axis=1))
    ours = benefits(sparse.csr_array(rated.T[1:30].astype(float)), widest_paths(common, [5]))
    for count, benefit in enumerate(ours, start=1):
        everyone = np.vstack([rated, (np.arange(40) > 0) & (np.arange(40) <= count)]).astype(int)
        options = [0]
        for width in range(1, count + 1):
            hops = nx.shortest_path_length(nx.Graph(everyone @ everyone.T >= width), 12)
            options += [width / hops[5] ** 2] if hops.get(5, 9) <= 3 else []
        assert benefit == max(options)
    assert (ours % 1).any() and ours[-1] >= 1  # paths of both two hammocks and one


def test_a_rating_that_is_left_out_takes_no_part_in_its_prediction():
    rows = [(0, 0, 5), (0, 1, 1), (0, 2, 4), (1, 0, 5), (1, 1, 1), (1, 2, 2)]
    found = left_out(from_ratings(rows), LikeMinds(width=1), np.array([2, 5]))
    assert np.array(found).tolist() == [[2, 2], [1, 1], [2, 2]]


def test_the_paper_is_scored_with_its_disagreements(cli, monkeypatch):
    monkeypatch.setattr(accuracy, "_BY_WIDTH", 1500)
    monkeypatch.setattr(accuracy, "_BY_LENGTH", {1: 100, 2: 40, 3: 3})
    population(dataset="ml-100k")
    outcome = cli("reproduce", "weak-ties", "--out", "saved")
    assert max(map(len, outcome.out.splitlines())) <= 80 and "…" not in outcome.out
    study = cli("report", "saved", "--json").json
    verdicts = {claim["claim"]: claim["verdict"] for claim in study["scorecard"]}
    assert verdicts["MovieLens is connected up to width 17"] == "does not hold"
    assert verdicts["Table 1 counts its films' ratings"] == "holds"
    (ring,) = (row for row in study["rewired"] if row["p"] == pytest.approx(0.01))
    assert [ring["length"], ring["clustering"]] == pytest.approx([0.18, 0.97], abs=0.015)


def test_without_movielens_it_says_how_to_get_it(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("cloaksim.simulator.data.datasets.homes", lambda: [tmp_path])
    monkeypatch.setattr("cloaksim.studies.weak_ties.small_world.REPETITIONS", 1)
    prose = cli("reproduce", "weak-ties").prose
    assert "cloaksim fetch ml-100k" in prose and "Figure 9" in prose
    assert "cloaksim ties" in cli("reproduce", "weak-ties", "--data", "ml-1m").refusal


def test_two_clear_groups_without_categories_have_just_their_bridge(cli, tmp_path):
    rng = np.random.default_rng(0)
    rows = [f"{p},{i + 30 * (p >= 20)}" for p in range(40) for i in rng.permutation(30)[:15]]
    rows += [f"bridge,{item}" for item in [*range(12), *range(30, 42)]]
    (tmp_path / "bar.csv").write_text("\n".join(["user,item", *rows]))
    (tmp_path / "bar.yaml").write_text("data: {interactions: bar.csv}")
    ties = cli("ties", "bar.yaml", "--reveal", "--json").json
    assert (ties["communities"], ties["weak_ties"]) == (2, 1)
    assert (ties["bridging"][0]["person"], ties["bridging"][0]["weak_tie"]) == ("user bridge", True)
