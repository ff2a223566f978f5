"""The social graphs that hammock jumps of every width induce (Ramakrishnan et al., section 2)."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from ..arrays import Floats, Ints, Matrix
from .graph import Graph
from .records import Level
from .sampled import Sampled, common_items

EXACT_UP_TO = 4_000  # people
EXACT_CELLS = 100_000_000  # people × items
_SOURCES = 1_000  # from which shortest paths are followed, to rank who carries them


class Network(Protocol):
    sample: int | None  # how many people the figures are estimated from; None if they are exact
    common: Ints  # items in common, between those people or everyone, and everyone

    def level(self, width: int) -> Level: ...

    def efficiency(self, width: int, person: int, through: bool) -> float:
        """The mean of 1 / distance between the other people, with paths `through` them or not."""
        ...

    def carried(self, width: int) -> Floats:
        """For each person, the share of shortest paths between others that run through them."""
        ...


def network(rated: Matrix, rng: np.random.Generator) -> Network:
    """`rated` is people × items."""
    people, items = rated.shape
    small = people <= EXACT_UP_TO and people * items <= EXACT_CELLS
    return Whole(rated, rng) if small else Sampled(rated, rng)


class Whole:
    sample: int | None = None

    def __init__(self, rated: Matrix, rng: np.random.Generator) -> None:
        self._rated = rated
        self._sources = rng.permutation(rated.shape[0])[:_SOURCES]
        self.common = common_items(rated, np.arange(rated.shape[0]))

    def graph(self, width: int) -> Graph:
        return Graph(self.common >= width)

    def level(self, width: int) -> Level:
        return self.graph(width).level(width, self._rated)

    def efficiency(self, width: int, person: int, through: bool) -> float:
        adjacent = self.common >= width
        if not through:
            adjacent[person] = adjacent[:, person] = False
        return Graph(adjacent).efficiency(np.arange(len(adjacent)) != person)

    def carried(self, width: int) -> Floats:
        others = len(self._sources) - np.isin(np.arange(len(self.common)), self._sources)
        pairs = np.maximum(others * (len(self.common) - 2), 1)
        return self.graph(width).betweenness(self._sources).sum(axis=0, dtype=float) / pairs


def levels(
    graphs: Network, widths: Sequence[int], done: Callable[[int], None] = lambda _: None
) -> list[Level]:
    """At these rising widths. Each one's risk is from the next, so the last has none."""
    found = []
    for width in widths:
        found.append(graphs.level(width))
        done(len(found))
    wider = [*found[1:], None]
    return [
        level.model_copy(update={"risk": _risk(level, beyond) if beyond else None})
        for level, beyond in zip(found, wider, strict=True)
    ]


def _risk(level: Level, wider: Level) -> float | None:
    """The share by which length falls for each item that the hammock narrows by."""
    if level.length is None:
        return None
    kept = level.length / wider.length if wider.length else 0.0
    return 1 - min(kept, 1) ** (1 / (wider.width - level.width))
