"""Best-first search for an evidence counterfactual (SEDC; Martens & Provost 2014)."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints

# "impossible" is a proof that no removal reaches the goal; "gave up" is only a failure to find one.
Outcome = Literal["found", "impossible", "gave up"]
# Given which candidates are hidden: the score with each one's state flipped in turn.
Flips = Callable[[Bools], Floats]


@dataclass(frozen=True, eq=False)
class Counterfactual:
    """Likes to hide, the most important first. Short of the goal, they are the best there is."""

    hide: Ints
    score: float  # once they are hidden
    outcome: Outcome


def best_first(
    candidates: Ints, start: float, flips: Flips, goal: float, limit: int
) -> Counterfactual:
    """Grow the lowest-scoring set by one Like, up to `limit` times, until a set reaches `goal`.

    Ties go to the larger set and then to the earlier candidate, so that the search walks across
    a model's flat stretches. The set is irreducible, but a smaller one may exist.
    """
    best: tuple[float, tuple[int, ...]] = (start, ())
    seen: set[frozenset[int]] = set()
    # An entry stands for one child of a set; its next sibling enters when it leaves.
    frontier: list[tuple[float, int, int, tuple[int, ...], Ints, Floats]] = []
    ticket = count()

    def offer(parent: tuple[int, ...], order: Ints, scores: Floats) -> None:
        if len(order):
            entry = (float(scores[order[0]]), -len(parent), next(ticket), parent, order, scores)
            heapq.heappush(frontier, entry)

    score, chosen = best
    outcome: Outcome = "found"
    while score > goal:
        if frozenset(chosen) not in seen:
            if len(seen) == limit:
                outcome = "gave up"
                break
            seen.add(frozenset(chosen))
            hidden = _mask(chosen, len(candidates))
            if not hidden.all():
                scores, rest = flips(hidden), np.flatnonzero(~hidden)
                offer(chosen, rest[np.argsort(scores[rest], kind="stable")], scores)
        if not frontier:
            outcome = "impossible"
            break
        score, _, _, parent, order, scores = heapq.heappop(frontier)
        offer(parent, order[1:], scores)
        chosen = (*parent, int(order[0]))
        if score < best[0]:
            best = (score, chosen)
    score, chosen = best
    enough = max(goal, score)
    while len(chosen) > 1:
        restored = flips(_mask(chosen, len(candidates)))[list(chosen)]
        if restored[spare := int(restored.argmin())] > enough:
            break
        score, chosen = float(restored[spare]), chosen[:spare] + chosen[spare + 1 :]
    return Counterfactual(candidates[list(chosen)], score, outcome)


def _mask(chosen: tuple[int, ...], size: int) -> Bools:
    mask = np.zeros(size, bool)
    mask[list(chosen)] = True
    return mask
