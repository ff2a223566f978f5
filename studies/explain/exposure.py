"""One person's benefit and risk, and what one more rating does to them."""

import numpy as np
from scipy import sparse

from ...scenarios.schema import Scenario
from ...simulator.arrays import Matrix
from ...simulator.data.population import Population
from ...simulator.errors import InputError, suggest
from ...simulator.ties.sampled import common_items, widest_to_items
from ..weak_ties.positions import Positions
from .records import Exposure, ItemEffect


def exposure(
    positions: Positions, rated: Matrix, width: int, person: int, name: str, item: int | None = None
) -> Exposure:
    """Benefit is over their unrated items, but for `item`, so that it compares like with like."""
    own = rated[[person]].indices
    widest = widest_to_items(common_items(rated, np.array([person]))[0], rated.tocsc())
    widest = np.delete(widest, own if item is None else np.append(own, item))
    return Exposure(
        **positions.of(person, name).model_dump(),
        sample=positions.network.sample,
        width=width,
        sole_items=int((rated.sum(axis=0)[own] == 1).sum()),
        reach=float((widest >= width).mean()) if len(widest) else 0,
        benefit=float((widest * (widest >= width)).mean()) if len(widest) else 0,
    )


def item_effect(
    population: Population, rated: Matrix, scenario: Scenario, person: int, name: str, item: int
) -> ItemEffect:
    cell = sparse.csr_array(([1.0], ([person], [item])), rated.shape)
    already, width = bool(rated[person, item]), scenario.recommender.width
    without, with_it = (
        exposure(Positions(population, world, width, scenario), world, width, person, name, item)
        for world in ((rated - cell, rated) if already else (rated, rated + cell))
    )
    return ItemEffect(
        item=population.item_names[item],
        already=already,
        raters=int(rated[:, [item]].sum()) - already,
        without=without,
        with_it=with_it,
    )


def find_item(given: str, population: Population) -> int:
    """By its id, its name, or a part that only one name has."""
    text, names = given.strip(), [name.casefold() for name in population.item_names]
    for matches in (
        population.item_ids == text,
        [text.casefold() == name for name in names],
        [bool(text) and text.casefold() in name for name in names],
    ):
        if len(places := np.flatnonzero(matches)) == 1:
            return int(places[0])
        if len(places):
            some = (f"{population.item_ids[n]} ({population.item_names[n]})" for n in places[:5])
            raise InputError(
                f"--item: {len(places):,} items match '{text[:80]}'. Give an id: {', '.join(some)}."
            )
    hint = suggest(text[:80], population.item_names[:20_000])
    raise InputError(f"--item: no item has the id or name '{text[:80]}'. {hint}")
