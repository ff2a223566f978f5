"""Probes of a nearest-neighbour recommender, against LensKit's `UserKNNScorer`.

At width 1, `centred-cosine` is LensKit's method. Each side answers the same new profiles, and ours
is timed from the first rating of a profile to its removal.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import mean

import numpy as np
import pandas as pd
from lenskit.data import ItemList, RecQuery, from_interactions_df
from lenskit.knn import UserKNNScorer

from cloaksim.simulator.arrays import Floats, Ints
from cloaksim.simulator.desk import Desk
from cloaksim.simulator.moves import Close, Predict, Rate
from cloaksim.simulator.recommender.interface import Engine
from cloaksim.simulator.recommender.neighbours import NearestNeighbours
from sizes import population, start
from timing import Row, agree, repeated, timed

NEIGHBOURS, PROFILE, PROBES = 30, 12, 40
SETTINGS = {"similarity": "centred-cosine", "neighbours": NEIGHBOURS, "width": 1}
type Ask = Callable[[Ints, Floats, Ints], Floats]  # a profile's items and ratings, and what it asks


def rows(sizes: Sequence[str]) -> Iterator[Row]:
    for size in sizes:
        yield from _rows(size)


def _rows(size: str) -> Iterator[Row]:
    world = population(size)
    ratings, scale = world.rating, world.scale
    frame = pd.DataFrame({"user_id": world.person, "item_id": world.item, "rating": ratings})

    def build() -> Engine:
        engine = NearestNeighbours(**SETTINGS).build(world.people, world.items, scale, None)
        engine.rate(world.person, world.item, ratings)
        return engine

    def train() -> UserKNNScorer:
        (scorer := UserKNNScorer(max_nbrs=NEIGHBOURS)).train(from_interactions_df(frame))
        return scorer

    times = 1 if size == "full" else 5
    (ours, engine), (theirs, scorer) = repeated(build, times), repeated(train, times)
    yield Row(f"build, {size}", ours, "LensKit", theirs, at_least=5)

    def lenskit(items: Ints, given: Floats, asked: Ints) -> Floats:
        query = RecQuery(history_items=ItemList(item_ids=items, rating=given))
        return scorer(query, ItemList(item_ids=asked)).scores()

    def direct(items: Ints, given: Floats, asked: Ints) -> Floats:
        engine.rate(asker := np.full(len(items), world.people), items, given)
        values = engine.predict(engine.neighbours(world.people), asked).values
        engine.forget(asker, items)
        return values

    run = start(size, 1, targeter=None, recommender=SETTINGS, auditor={"sample": 0})
    unlimited = dict.fromkeys(("queries", "ratings", "accounts"))
    desk = Desk(run.model.platform.service, unlimited, Counter())

    def served(items: Ints, given: Floats, asked: Ints) -> Floats:
        desk.rate(Rate(account := desk.open(), items, given))
        values = desk.predict(Predict(account, asked)).values
        desk.close(Close(account))
        return values

    rng, everything = np.random.default_rng(0), np.arange(world.items)
    drawn = [rng.choice(world.items, PROFILE + 1, replace=False) for _ in range(PROBES)]
    profiles = [(items[1:], rng.integers(1, 6, PROFILE).astype(float)) for items in drawn]
    for work, ask, asked in (
        ("all items", direct, [everything] * PROBES),
        ("one item, through the service", served, [items[:1] for items in drawn]),
    ):
        probes = [(*profile, items) for profile, items in zip(profiles, asked, strict=True)]
        (ours, one), (theirs, other) = _answered(ask, probes), _answered(lenskit, probes)
        # LensKit works in single precision, which now and then changes who is the 30th neighbour.
        same = np.isclose(one, other.clip(scale.low, scale.high), atol=1e-3, equal_nan=True)
        agree(same.mean() >= 0.995 and not np.isnan(one).all(), f"{work}, {size}: {same.mean()}")
        yield Row(f"probe, {work}, {size}", ours, "LensKit", theirs, at_least=10)


def _answered(ask: Ask, probes: list[tuple[Ints, Floats, Ints]]) -> tuple[float, Floats]:
    """The mean time for a probe, and all the answers."""
    ask(*probes[0])
    seconds, answers = zip(*(timed(lambda one=one: ask(*one)) for one in probes), strict=True)
    return mean(seconds), np.concatenate(answers)
