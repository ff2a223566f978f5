"""Hammock graphs, against networkx, brute force and published counts."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from worlds import population

from cloaksim.simulator.ties.network import Whole, levels
from cloaksim.simulator.ties.sampled import Sampled


def whole(world):
    return Whole(world.matrix(world.is_like), np.random.default_rng(0))


@st.composite
def worlds(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    shape = draw(st.integers(3, 70)), draw(st.integers(1, 40))
    rated, width = rng.random(shape) < draw(st.floats(0.02, 0.25)), draw(st.integers(1, 3))
    graph = nx.empty_graph(len(rated))
    graph.add_edges_from(
        (a, b) for a, b in combinations(graph, 2) if (rated[a] & rated[b]).sum() >= width
    )
    return rated, width, graph, Whole(sparse.csr_array(rated.astype(float)), rng)


@given(worlds())
def test_the_social_graph_agrees_with_networkx(world):
    _, width, graph, ours = world
    level, parts = ours.level(width), list(nx.connected_components(graph))
    weak = sum(not set(graph[a]) & set(graph[b]) for a, b in graph.edges)
    assert (level.edges, level.weak, level.strong) == (graph.size(), weak, graph.size() - weak)
    assert (level.components, level.largest) == (len(parts), max(map(len, parts)))
    assert level.bridges == len(list(nx.bridges(graph)))
    assert level.clustering == pytest.approx(nx.average_clustering(graph))
    assert 1 / (level.length or np.inf) == pytest.approx(nx.global_efficiency(graph))
    between = list(nx.betweenness_centrality(graph, normalized=False).values())
    pairs = (len(graph) - 1) * (len(graph) - 2)
    assert ours.carried(width) == pytest.approx(2 * np.array(between) / pairs, abs=1e-5)
    graph.remove_node(0)
    assert ours.efficiency(width, 0, False) == pytest.approx(nx.global_efficiency(graph))


@given(worlds())
def test_paths_to_items_are_those_of_the_directed_recommender_graph(world):
    rated, width, graph, ours = world
    directed = graph.to_directed()
    directed.add_edges_from((person, f"item {item}") for person, item in np.argwhere(rated))
    hops = dict(nx.all_pairs_shortest_path_length(directed))
    lengths = [hops[person].get(f"item {item}", np.inf) for person, item in np.argwhere(~rated)]
    lengths, level = np.array(lengths), ours.level(width)
    assert level.item_reach == pytest.approx(np.isfinite(lengths).mean())
    assert level.benefit == pytest.approx((width / (lengths - 1) ** 2).mean())
    if level.item_reach:
        assert level.item_length == pytest.approx(lengths[np.isfinite(lengths)].mean())


def test_movielens_has_the_reference_counts():
    graphs = whole(population(dataset="ml-100k"))
    at = {level.width: level for level in levels(graphs, [10, 16, 17, 53, 113])}
    assert (at[10].edges, at[16].components, at[17].largest) == (225_053, 1, 942)
    assert (at[53].largest, at[53].items, at[113].largest) == (488, 1674, 250)


def test_three_communities_have_the_reference_figures():
    assert len(population(islands={"bridges": []}).item) == 3 * 4348
    joined, apart = levels(whole(population(islands={})), [8, 9])
    assert (joined.components, apart.components, apart.islands) == (1, 4, 3)
    assert [joined.length, apart.length] == pytest.approx([1.50, 3.04], abs=0.005)
    assert joined.risk == pytest.approx(1 - 1.50 / 3.04, abs=0.005)


@pytest.mark.parametrize("width", [3, 10, 20])
def test_sampled_intervals_cover_the_exact_figures(width):
    world = population(synthetic={"people": 1200, "items": 600, "likes": 40})
    rated, exact, covered = world.matrix(world.is_like), whole(world).level(width), []
    for seed in range(6):
        level = Sampled(rated, np.random.default_rng(seed), size=200).level(width)
        assert level.edges == pytest.approx(exact.edges, rel=0.6)
        covered += [
            low - 1e-9 <= getattr(exact, name) <= high + 1e-9
            for name, (low, high) in level.intervals.items()
        ]
    assert len(covered) >= 60 and np.mean(covered) > 0.8
