"""Learn from what gets answered how the recommender is set: its width, and its paths."""

from itertools import permutations

import numpy as np

from ...simulator.arrays import Ints
from ...simulator.moves import Close, Open, Rate
from ...simulator.roles import Play
from .masquerade import Masquerade, Probe

_WIDEST = 200
_PAIRS = 20


def calibrate(mask: Masquerade) -> Play[bool]:
    """Whether anything is answered."""
    mask.width, mask.paths = 1, False
    if width := (yield from _find_width(mask)):
        mask.width = width
        mask.paths = "ratings" in mask.uses and (yield from _follows_paths(mask, width))
    return bool(width)


def _follows_paths(mask: Masquerade, width: int) -> Play[bool]:
    """Whether a probe is told of an item that only its accomplice's accomplice has."""
    size = max(width, 2)
    if len(obscure := mask.rng.permutation(mask.ranking[-max(100, 3 * size) :])) <= 2 * size:
        return False
    near, far, item = obscure[:size], obscure[size : 2 * size], obscure[2 * size :][:1]
    probe = mask.varied(near)
    if (yield from mask.ask(probe, item)).given.any():
        return False
    ratings, accounts = mask.ratings(probe.levels), []
    for items in (np.concatenate([near, far]), np.concatenate([far, item])):
        accounts.append((yield Open()))
        yield Rate(accounts[-1], items, np.resize(ratings, len(items)))
    reply = yield from mask.ask(Probe(near, probe.levels), item)
    for account in accounts:
        yield Close(account)
    return bool(reply.given.any())


def _find_width(mask: Masquerade) -> Play[int | None]:
    """The fewest items that get an answer, tried with the most popular ones."""
    granted = mask.view.width
    for size in range(granted or mask.view.terms.width, min(_WIDEST, len(mask.ranking) - 1) + 1):
        if (yield from _answered(mask, size)):
            while size > max(granted or 0, 2) and (yield from _accomplice_answers(mask, size - 1)):
                size -= 1
            if size == 2 and granted != 2 and (yield from _one_will_do(mask)):
                size = 1
            mask.forget_flips()
            return size
    return None


def _answered(mask: Masquerade, size: int) -> Play[bool]:
    mask.forget_flips()
    _, reply = yield from mask.insist(
        mask.sign, mask.varied(mask.ranking[:size]), mask.ranking[size:][:5]
    )
    return bool(reply.given.any())


def _accomplice_answers(mask: Masquerade, size: int) -> Play[bool]:
    """In sparse data nobody may have the first few hits, but an account of its own can."""
    probe, item = mask.varied(mask.ranking[:size]), mask.ranking[size:][:1]
    account = yield Open()
    yield Rate(account, np.append(probe.items, item), mask.ratings(np.append(probe.levels, 1)))
    reply = yield from mask.sign(probe, item)
    yield Close(account)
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
    reply = yield from mask.sign(Probe(pair, np.array([1.0, 0.0])), mask.ranking[:20])
    return bool(reply.given.any())
