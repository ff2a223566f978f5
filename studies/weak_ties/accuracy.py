"""Figure 3: leave-one-out error, by the width of the hammock and by the length of the path."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...simulator.arrays import Floats, Ints
from ...simulator.data.population import Population
from ...simulator.recommender.horting import Horting
from ...simulator.recommender.interface import Recommender
from ...simulator.recommender.likeminds import LikeMinds
from ...simulator.ties.kernels import FAR
from ...simulator.ties.network import Whole
from ..estimates import estimate
from .records import Accuracy

BANDS = (2, 10, 20, 35, 53, 80, 113, 160)  # the narrowest width of each; the paper names two
WIDE = 113
_BY_WIDTH = 8000  # ratings to leave out
_BY_LENGTH = {1: 1500, 2: 400, 3: 100}  # the same, for each number of hammocks


def by_width(population: Population, graphs: Whole, rng: np.random.Generator) -> Iterator[Accuracy]:
    """The width is that of the hammock to the one person whom LikeMinds asks."""
    sample = rng.permutation(len(population.item))[:_BY_WIDTH]
    errors, baselines, widths = left_out(population, LikeMinds(width=1), sample)
    for low, high in zip(BANDS, [*BANDS[1:], None], strict=True):
        band = (widths >= low) & (widths < (high or np.inf))
        level = graphs.level(low)
        yield Accuracy(
            by="width",
            low=low,
            high=high and high - 1,
            ratings=round(band.mean() * len(population.item)),
            people=level.largest / population.people,
            items=level.items / population.items,
            **_summary(errors[band], baselines[band]),
        )


def by_length(
    population: Population, graphs: Whole, rng: np.random.Generator
) -> Iterator[Accuracy]:
    """As in the paper, a length counts the last hop, to the item."""
    hammocks = _hammocks(population, graphs)
    for count, most in _BY_LENGTH.items():
        ratings = np.flatnonzero(hammocks == count)
        horting = Horting(width=WIDE, hops=count, tolerance=1, neighbours=population.people)
        errors, baselines, _ = left_out(population, horting, rng.permutation(ratings)[:most])
        given = ~np.isnan(errors)  # leaving a rating out may break the path to it
        yield Accuracy(
            by="length",
            low=count + 1,
            high=count + 1,
            ratings=round(len(ratings) * given.sum() / max(len(given), 1)),
            **_summary(errors[given], baselines[given]),
        )


def left_out(
    population: Population, recommender: Recommender, sample: Ints
) -> tuple[Floats, Floats, Floats]:
    """For each of these ratings in turn: the error of predicting it from all the others, that of
    the person's mean, and the width of the hammock behind the answer. NaN is no answer."""
    ratings: Any = population.rating
    engine = recommender.build(population.people, population.items, population.scale, None)
    engine.rate(population.person, population.item, ratings)
    errors, baselines, widths = np.full((3, len(sample)), np.nan)
    for place, one in enumerate(sample[:, None]):
        person, item = population.person[one], population.item[one]
        engine.forget(person, item)
        neighbours = engine.neighbours(int(person[0]))
        answers = engine.predict(neighbours, item)
        engine.rate(person, item, ratings[one])
        if answers.given[0]:
            rest = ratings[np.setdiff1d(population.among(int(person[0])), one)]
            errors[place], baselines[place] = abs([answers.values[0], rest.mean()] - ratings[one])
            widths[place] = neighbours.common[neighbours.people == answers.sources[0, 0]][0]
    return errors, baselines, widths


def _hammocks(population: Population, graphs: Whole) -> Ints:
    """For each rating, the hammocks from its person to another rater, once it is left out."""
    between = graphs.graph(WIDE).distances.copy()
    np.fill_diagonal(between, FAR)
    barely = graphs.common == WIDE  # without the item, two of its raters lose this hammock
    shared = (between == 1).astype(np.float32)
    between[barely] = np.where((shared @ shared)[barely] > 0, 2, FAR)
    found, order = np.empty(len(population.item), int), np.argsort(population.item, kind="stable")
    for ratings in np.split(order, np.cumsum(np.bincount(population.item))[:-1]):
        raters = population.person[ratings]
        found[ratings] = between[np.ix_(raters, raters)].min(axis=1)
    return found


def _summary(errors: Floats, baselines: Floats) -> dict[str, Any]:
    baseline = float(baselines.mean()) if len(errors) else None
    return {"tried": len(errors), "error": estimate(errors), "baseline": baseline}
