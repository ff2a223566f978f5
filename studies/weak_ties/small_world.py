"""Figure 8: length, clustering and risk as a ring is rewired (Watts & Strogatz 1998)."""

import networkx as nx
import numpy as np

from ...simulator.ties.graph import Graph
from .records import Rewired

NODES, DEGREE = 1000, 10
REPETITIONS = 20
CHANCES = tuple(np.logspace(-4, 0, 9).tolist())


def rewired(rng: np.random.Generator) -> list[Rewired]:
    """From p = 0. Each repetition rewires more and more of one ring's edges, so that the
    differences between two values of p are not lost in noise."""
    ring = np.array(nx.watts_strogatz_graph(NODES, DEGREE, 0).edges)
    runs = [_rewiring(ring, rng) for _ in range(REPETITIONS)]
    length, clustering = (np.mean(runs, axis=0) / runs[0][0]).T
    chances = np.array([0, *CHANCES])
    slopes = [*(-np.diff(length) / np.diff(chances)), None]
    by_decade = [None, *(-np.diff(length[1:]) / np.diff(np.log10(CHANCES))), None]
    return [
        Rewired(p=p, length=one, clustering=other, risk=slope, risk_by_decade=steepness)
        for p, one, other, slope, steepness in zip(
            chances, length, clustering, slopes, by_decade, strict=True
        )
    ]


def _rewiring(ring: np.ndarray, rng: np.random.Generator) -> list[tuple[float, float]]:
    adjacent = np.zeros((NODES, NODES), bool)
    adjacent[ring[:, 0], ring[:, 1]] = adjacent[ring[:, 1], ring[:, 0]] = True
    luck, figures = rng.random(len(ring)), []
    for done, chance in zip((0, 0, *CHANCES), (0, *CHANCES), strict=False):
        for one, other in ring[(luck >= done) & (luck < chance)].tolist():
            while adjacent[one, new := int(rng.integers(NODES))] or new == one:
                pass
            adjacent[[one, other, one, new], [other, one, new, one]] = [False, False, True, True]
        graph = Graph(adjacent.copy())
        figures.append((graph.connected_length, graph.clustering))
    return figures
