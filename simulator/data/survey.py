"""The 23 traits of the cloaking paper's Table 1, and who in an invented population answered."""

from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import bisect

from ..arrays import Bools, Ints, descending

PEOPLE, LIKES = 164_883, 209
ITEMS = 50_000  # the paper says only that a person has under 0.5% of them


class Question(NamedTuple):
    people: int  # who answered
    positive: float
    likes: int  # their mean


TABLE_1 = {
    "age >= 37": Question(145_400, 0.127, 216),
    "agreeableness >= 5": Question(136_974, 0.014, 218),
    "conscientiousness >= 5": Question(136_974, 0.018, 218),
    "extraversion >= 5": Question(136_974, 0.033, 218),
    "iq >= 130": Question(4_540, 0.130, 186),
    "iq < 90": Question(4_540, 0.073, 186),
    "is democrat": Question(7_301, 0.596, 262),
    "is drinking": Question(3_351, 0.485, 262),
    "is female": Question(164_285, 0.616, 209),
    "is gay": Question(22_383, 0.046, 192),
    "is homosexual": Question(51_703, 0.035, 257),
    "is lesbian": Question(29_320, 0.027, 307),
    "is muslim": Question(11_600, 0.050, 238),
    "is single": Question(124_863, 0.535, 226),
    "is smoking": Question(3_376, 0.237, 261),
    "life satisfaction >= 6": Question(5_958, 0.125, 252),
    "network density >= 65": Question(32_704, 0.012, 214),
    "neuroticism >= 5": Question(136_974, 0.004, 218),
    "num friends >= 585": Question(32_704, 0.140, 214),
    "openness >= 5": Question(136_974, 0.043, 218),
    "ss belief = 1": Question(13_900, 0.178, 229),
    "ss belief = 5": Question(13_900, 0.079, 229),
    "uses drugs": Question(2_490, 0.172, 264),
}


def respondents(question: Question, holds: Bools, likes: Ints, rng: np.random.Generator) -> Bools:
    """Who answered: in the table's proportions, and as much more or less active than the rest.

    In a smaller population, a quarter of the people answer, unless fewer did in the paper.
    """
    people = len(holds)
    count = max(round(question.people * people / PEOPLE), min(question.people, people // 4), 1)
    positive = min(round(count * question.positive), int(holds.sum()))
    luck, activity = rng.gumbel(size=people), np.log1p(likes)

    def chosen(lean: float) -> Ints:
        queue = descending(luck + lean * activity)
        return np.concatenate(
            [queue[holds[queue]][:positive], queue[~holds[queue]][: count - positive]]
        )

    def excess(lean: float) -> float:
        return float(likes[chosen(lean)].mean() - likes.mean() * question.likes / LIKES)

    lean: Any = bisect(excess, -5, 5, xtol=1e-3) if excess(-5) * excess(5) < 0 else 0.0
    return np.isin(np.arange(people), chosen(lean))
