"""Learn the hammock width from what gets answered."""

from itertools import permutations

import numpy as np

from ...simulator.arrays import Ints
from ...simulator.roles import Play
from .masquerade import Masquerade, Probe

_WIDEST = 200
_PAIRS = 20


def find_width(mask: Masquerade) -> Play[int | None]:
    """The fewest items that get an answer, tried with the most popular ones."""
    granted = mask.view.width
    for size in range(granted or 1, min(_WIDEST, len(mask.ranking) - 1) + 1):
        if (yield from _answered(mask, size)):
            if size == 2 and granted != 2 and (yield from _one_will_do(mask)):
                size = 1
            mask.forget_flips()
            return size
    return None


def _answered(mask: Masquerade, size: int) -> Play[bool]:
    mask.forget_flips()
    _, reply = yield from mask.insist(mask.varied(mask.ranking[:size]), mask.ranking[size:][:5])
    return bool(reply.given.any())


def _one_will_do(mask: Masquerade) -> Play[bool]:
    """Centred cosine needs two different ratings even where one item in common is enough.

    Then two obscure items, which seldom share a rater, mostly get an answer. A pair that gets
    none can pad a one-item probe: the first draws nobody when rated high, the second when low.
    """
    answered = 0
    for _ in range(_PAIRS):
        answered += yield from _draws_anyone(mask, mask.rng.permutation(mask.ranking[-100:])[:2])
    if answered < _PAIRS / 2:
        return False
    for pair in permutations(mask.ranking[::-1][:8], 2):
        mask.padding = np.array(pair)
        if not (yield from _draws_anyone(mask, mask.padding)):
            break
    return True


def _draws_anyone(mask: Masquerade, pair: Ints) -> Play[bool]:
    reply = yield from mask.ask(Probe(pair, np.array([1.0, 0.0])), mask.ranking[:20])
    return bool(reply.given.any())
