"""The inner loops of a social graph whose rows of adjacency are packed 64 people to a word."""

import numpy as np
from numba import njit

from ..arrays import Ints

FAR = 30_000  # the distance between people with no path
_ONE = np.uint64(1)


@njit(cache=True)
def _count(word: np.uint64) -> int:
    """How many bits are set. LLVM turns this loop into one instruction."""
    count = 0
    while word != 0:
        word &= word - _ONE
        count += 1
    return count


@njit(cache=True)
def distances(rows: Ints) -> Ints:
    """The hammocks between each two people, by breadth-first search from each."""
    people, words = rows.shape
    found = np.full((people, people), FAR, np.int16)
    seen, queue = np.zeros(words, np.uint64), np.zeros(people, np.int64)
    for source in range(people):
        seen[:] = 0
        seen[source // 64] = _ONE << np.uint64(source % 64)
        found[source, source], queue[0], head, tail = 0, source, 0, 1
        while head < tail < people:
            person = queue[head]
            head += 1
            for word in range(words):
                new = rows[person, word] & ~seen[word]
                seen[word] |= new
                while new != 0:
                    queue[tail] = 64 * word + _count(~new & (new - _ONE))
                    found[source, queue[tail]] = found[source, person] + 1
                    tail += 1
                    new &= new - _ONE
    return found


@njit(cache=True)
def shared_neighbours(rows: Ints, one: Ints, other: Ints) -> Ints:
    """For each pair of people, how many triads the two are in together."""
    counts = np.zeros(len(one), np.int64)
    for pair in range(len(one)):
        total = 0
        for word in range(rows.shape[1]):
            total += _count(rows[one[pair], word] & rows[other[pair], word])
        counts[pair] = total
    return counts


@njit(cache=True)
def to_items(between: Ints, starts: Ints, raters: Ints) -> Ints:
    """For each row of distances, the hammocks to each item's nearest rater, if it is not one."""
    found = np.empty((len(between), len(starts) - 1), np.int16)
    for source in range(len(between)):
        for item in range(len(starts) - 1):
            nearest = FAR
            for place in range(starts[item], starts[item + 1]):
                nearest = min(nearest, between[source, raters[place]])
                if nearest <= 1:
                    break
            found[source, item] = nearest
    return found
