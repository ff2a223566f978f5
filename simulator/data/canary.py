"""A planted person whom any working attack should read."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from ..arrays import descending
from .population import UNKNOWN, Population

_KNOWN, _EVERY = 300, 5  # of so many well-known items it has every so many, to beat the guess
_HITS, _OWN = 15, 40  # at least
_OBSCURE = 10_000  # items past this rank are all obscure


def with_canary(population: Population, width: int) -> Population:
    """One more person, there from step 0: with the hits, so that probes reach them, and with most
    of the obscure items, since an attacker may take people in the order in which they stand out."""
    people, counts = population.people, np.bincount(population.item, minlength=population.items)
    ranking = descending(counts)
    hits, known = ranking[: max(_HITS, 3 * width)], ranking[:_KNOWN:_EVERY]
    own = int(np.clip(3 * (1 / counts[counts > 0]).sum(), _OWN, _OBSCURE))
    shared = np.unique(np.concatenate([hits, known, ranking[_OBSCURE:]]))
    items = np.append(shared, population.items + np.arange(own))
    names = np.array([f"canary {number}" for number in range(own)], object)
    rating = time = None
    if population.rating is not None and (scale := population.scale):
        lowest = population.like_at if population.like_at is not None else scale.low
        given = np.random.default_rng(0).choice(np.linspace(lowest, scale.high, 5), len(items))
        rating = np.append(population.rating, given)
    if population.time is not None:
        time = np.append(population.time, np.full(len(items), population.time.min()))
    unsorted = sparse.csr_array((own, population.categories.shape[1]))
    return replace(
        population,
        person_ids=np.append(population.person_ids, names[:1]),
        item_ids=np.append(population.item_ids, names),
        item_names=np.append(population.item_names, names),
        categories=sparse.vstack([population.categories, unsorted], format="csr"),
        person=np.append(population.person, np.full(len(items), people)).astype(np.int32),
        item=np.append(population.item, items).astype(np.int32),
        rating=rating,
        time=time,
        traits={name: np.append(one, UNKNOWN) for name, one in population.traits.items()},
        details={},
        follows=None,
        canary=people,
    )
