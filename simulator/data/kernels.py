"""Loops over the chosen interactions, which spare a copy of the whole table."""

import numpy as np
from numba import njit

from ..arrays import Bools, Floats, Ints


@njit(cache=True)
def gathered(starts: Ints, items: Ints, chosen: Bools, people: Ints) -> tuple[Ints, Ints]:
    """The chosen items of these people, and where each person's start among them."""
    places, count = np.zeros(len(people) + 1, np.int32), 0
    for row in range(len(people)):
        own = chosen[starts[people[row]] : starts[people[row] + 1]]
        for place in range(len(own)):
            count += own[place]
        places[row + 1] = count
    found = np.empty(count, np.int32)
    for row in range(len(people)):
        count, place = places[row], starts[people[row]]
        # Always writing is faster than asking. The loop ends on a chosen item, so no other stays.
        while count < places[row + 1]:
            found[count] = items[place]
            count += chosen[place]
            place += 1
    return found, places


@njit(cache=True, fastmath=True)
def summed(starts: Ints, items: Ints, chosen: Bools, weights: Floats) -> Floats:
    """For each person, the total weight of their chosen items, added up in any order."""
    totals = np.empty(len(starts) - 1)
    for person in range(len(totals)):
        total = 0.0
        for place in range(np.uint64(starts[person]), np.uint64(starts[person + 1])):
            total += weights[np.uint32(items[place])] * chosen[place]
        totals[person] = total
    return totals
