"""Table 1 and Figure 6: what a newcomer's ratings buy, for a popular film and for obscure ones."""

from collections.abc import Iterator

import numpy as np

from ...simulator.arrays import Floats, Ints, Matrix
from ...simulator.data.population import Population
from .records import Needed

# The paper's four, by their ids in MovieLens 100K, with its counts of their ratings.
FILMS = {"50": 583, "751": 180, "395": 56, "1682": 1}
BENEFITS = (1, 5, 10, 14, 20, 30, 50, 75)
REPETITIONS = 20
MOST_RATINGS = 300
_HAMMOCKS = 3


def needed(population: Population, common: Ints, rng: np.random.Generator) -> Iterator[Needed]:
    """The newcomer rates other films, each drawn by its popularity."""
    by_item = population.everything().T.tocsr()
    films = [population.item_ids.tolist().index(film) for film in FILMS]
    chances = np.diff(by_item.indptr).astype(float)
    chances[films] = 0
    chances /= chances.sum()
    orders = [rng.choice(len(chances), MOST_RATINGS, False, chances) for _ in range(REPETITIONS)]
    for film in films:
        onward = widest_paths(common, raters := by_item[[film]].indices)
        curves = np.array([benefits(by_item[order], onward) for order in orders])
        for benefit in BENEFITS:
            counts = (curves < benefit).sum(axis=1) + 1.0
            counts[counts > MOST_RATINGS] = np.inf
            median, fewest, most = (
                float(value) if np.isfinite(value) else None
                for value in (np.median(counts), counts.min(), counts.max())
            )
            yield Needed.model_validate(
                {"film": population.item_names[film], "raters": len(raters), "benefit": benefit}
                | {"median": median, "fewest": fewest, "most": most}
            )


def widest_paths(common: Ints, raters: Ints) -> Floats:
    """For 0, 1, 2, ... hammocks and each person: the widest path of so many to one of `raters`."""
    widest = np.zeros((_HAMMOCKS, len(common)))
    widest[0, raters] = np.inf
    for hammocks in range(1, _HAMMOCKS):
        widest[hammocks] = np.minimum(common, widest[hammocks - 1]).max(axis=1)
    return widest


def benefits(rated: Matrix, onward: Floats) -> Floats:
    """The best w / l² after each rating. `rated` is the newcomer's items × people."""
    shared = rated.toarray().cumsum(axis=0)
    widths = np.array([np.minimum(shared, widest).max(axis=1) for widest in onward])
    return (widths / np.arange(1, len(onward) + 1)[:, None] ** 2).max(axis=0)
