"""Mean path length in the hammock graphs of ml-100k, against igraph.

Both sides start from the ratings, and count the items in common the same way.
"""

from collections.abc import Iterator, Sequence

import igraph
import numpy as np

from cloaksim.simulator.ties.network import Whole
from sizes import population
from timing import Row, agree, repeated

WIDTHS = (1, 2, 3, 5, 8, 10, 15, 20, 25, 30, 40, 50)


def rows(sizes: Sequence[str]) -> Iterator[Row]:
    rated, rng = population("ml-100k").everything(), np.random.default_rng(0)

    def ours() -> list[float | None]:
        network = Whole(rated, rng)
        return [network.graph(width).connected_length for width in WIDTHS]

    def theirs() -> list[float]:
        common = np.triu(Whole(rated, rng).common)
        graphs = (igraph.Graph(len(common), np.argwhere(common >= width)) for width in WIDTHS)
        return [graph.average_path_length() for graph in graphs]

    (seconds, one), (peer, other) = repeated(ours), repeated(theirs, 1)
    agree(np.allclose(one, other), "mean path lengths")
    yield Row("path lengths at 12 widths, ml-100k", seconds, "igraph", peer, at_least=10)
