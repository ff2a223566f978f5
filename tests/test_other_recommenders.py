"""LikeMinds and horting, on worked examples."""

import numpy as np
import pytest

from cloaksim.simulator.data.population import Scale
from cloaksim.simulator.recommender.horting import Horting
from cloaksim.simulator.recommender.likeminds import LikeMinds


def predicted(recommender, profiles, items):
    """For the first profile. Each is item → rating."""
    engine = recommender.build(len(profiles), 10, Scale(1, 5), None)
    rows = [(person, *pair) for person, own in enumerate(profiles) for pair in own.items()]
    engine.rate(*np.array(rows).T)
    return engine.predict(engine.neighbours(0), np.array(items)).values.tolist()


# Person 1 agrees 10 × log₂ 2 = 10, person 2 (10 + 10 + 4 + 4) / 4 × log₂ 4 = 14, person 3 −10.
RATERS = [
    {0: 5, 1: 1, 2: 3, 3: 3},
    {0: 5, 1: 1, 7: 1, 8: 2},
    {0: 5, 1: 1, 2: 4, 3: 2, 7: 5},
    {0: 1, 1: 5, 9: 4},
]


def test_the_rater_who_agrees_best_answers_alone():
    answers = predicted(LikeMinds(width=2), RATERS, [7, 8, 9])
    assert answers == pytest.approx([5, 2, np.nan], nan_ok=True)


def test_the_closeness_table_decides_who_that_is():
    assert predicted(LikeMinds(width=2, closeness=(10, -5, -5, -5, -5)), RATERS, [7]) == [1]


# Person 0 rates one above person 1, whose ratings are 6 less person 2's.
CHAIN = [{0: 2, 1: 4}, {0: 1, 1: 3, 2: 5, 3: 2, 6: 2}, {2: 1, 3: 4, 6: 4, 7: 5}]


def test_transforms_are_composed_along_a_path():
    assert predicted(Horting(width=2), CHAIN, [6, 7]) == [2 + 1, (6 - 5) + 1]
    assert np.isnan(predicted(Horting(width=2, hops=1), CHAIN, [7]))


def test_a_hammock_whose_ratings_fit_no_transform_is_no_link():
    profiles = [{0: 1, 1: 5, 2: 3}, {0: 3, 1: 3, 2: 5, 7: 4}]
    assert np.isnan(predicted(Horting(width=3), profiles, [7]))
    assert predicted(Horting(width=3, tolerance=0.5), profiles, [7]) == [pytest.approx(4 - 2 / 3)]
