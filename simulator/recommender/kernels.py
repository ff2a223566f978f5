"""The inner loops of the recommenders. A probe touches too few entries for array calls to pay.

Every table is a `Ragged`'s arrays, whose values may be in single precision; sums are in double.
Scratch arrays come in as zeros and are left as zeros.
Numba's cache notices changes to this file only, so these loops call no code outside it.
"""

import numpy as np
from numba import njit

from ..arrays import Floats, Ints
from .interface import NOBODY
from .ragged import Rows

# People, their weights, and the slope and offset that turn their ratings into the asker's.
Voices = tuple[Ints, Floats, Floats, Floats]
# For each item: its raters, heaviest first and padded with NOBODY; their weights; and
# Σ weight × (slope × rating + offset).
Consulted = tuple[Ints, Floats, Floats]


@njit(cache=True)
def summarise(by_person: Rows, people: Ints, profiles: Floats) -> None:
    """Refresh each person's count of ratings, their mean, and their length once centred."""
    spans, _, ratings = by_person
    previous = -1
    for person in people:
        if person == previous:
            continue
        previous, start, size = person, spans[person, 0], spans[person, 1]
        total = squares = 0.0
        for place in range(start, start + size):
            total += ratings[place]
        mean = total / max(size, 1)
        for place in range(start, start + size):
            squares += (ratings[place] - mean) ** 2
        profiles[person, 0], profiles[person, 1], profiles[person, 2] = size, mean, squares**0.5


@njit(cache=True)
def overlaps(
    by_person: Rows, by_item: Rows, person: int, among: int, width: int, scratch: Floats, met: Ints
) -> tuple[Ints, Floats]:
    """Who has `width` items in common with `person`; and n, Σx, Σy, Σxx, Σyy, Σxy over those."""
    spans, items, own = by_person
    postings, raters, ratings = by_item
    count = wide = 0
    for place in range(spans[person, 0], spans[person, 0] + spans[person, 1]):
        start, size, x = (
            postings[items[place], 0],
            postings[items[place], 1],
            np.float64(own[place]),
        )
        for posting in range(start, start + size):
            other, y = np.uint32(raters[posting]), np.float64(ratings[posting])
            if other == person or other >= among:
                continue
            met[count] = other
            count += scratch[other, 0] == 0
            scratch[other, 0] += 1
            scratch[other, 1] += x
            scratch[other, 2] += y
            scratch[other, 3] += x * x
            scratch[other, 4] += y * y
            scratch[other, 5] += x * y
            wide += scratch[other, 0] == width
    people, sums = np.empty(wide, np.int64), np.empty((wide, 6))
    wide = 0
    for other in met[:count]:
        if scratch[other, 0] >= width:
            people[wide] = other
            for term in range(6):
                sums[wide, term] = scratch[other, term]
            wide += 1
        for term in range(6):
            scratch[other, term] = 0
    return people, sums


@njit(cache=True)
def co_rated(
    by_person: Rows, by_item: Rows, person: int, places: Ints, count: int
) -> tuple[Ints, Floats, Floats]:
    """The `count` ratings that `person` shares with people whose place, from 1, is in `places`."""
    spans, items, own = by_person
    postings, raters, ratings = by_item
    whose, xs, ys = np.empty(count, np.int64), np.empty(count), np.empty(count)
    found = 0
    for place in range(spans[person, 0], spans[person, 0] + spans[person, 1]):
        start = postings[items[place], 0]
        for posting in range(start, start + postings[items[place], 1]):
            if places[raters[posting]]:
                whose[found] = places[raters[posting]] - 1
                xs[found], ys[found] = own[place], ratings[posting]
                found += 1
    return whose, xs, ys


@njit(cache=True, inline="always")
def _beats(value: float, key: int, other_value: float, other_key: int) -> bool:
    return value > other_value or (value == other_value and key < other_key)


@njit(cache=True)
def _insert(
    keys: Ints, values: Floats, extras: Floats, key: int, value: float, extra: float
) -> None:
    """Put a newcomer that beats the last entry into lists that are kept best first."""
    place = len(keys) - 1
    while place > 0 and _beats(value, key, values[place - 1], keys[place - 1]):
        keys[place], values[place] = keys[place - 1], values[place - 1]
        extras[place] = extras[place - 1]
        place -= 1
    keys[place], values[place], extras[place] = key, value, extra


@njit(cache=True)
def best(keys: Ints, values: Floats, count: int) -> tuple[Ints, Floats]:
    """Up to `count` keys with the largest positive values, best first; ties go to the lower key."""
    top, scores, unused = np.zeros(count, np.int64), np.zeros(count), np.zeros(count)
    found = 0
    for entry in range(len(keys)):
        if values[entry] > 0 and _beats(values[entry], keys[entry], scores[-1], top[-1]):
            found = min(found + 1, count)
            _insert(top[:found], scores, unused, keys[entry], values[entry], 0.0)
    return top[:found], scores[:found]


@njit(cache=True)
def load(table: Rows, rows: Ints) -> int:
    """How many entries these rows have."""
    total = 0
    for row in rows:
        total += table[0][row, 1]
    return total


@njit(cache=True)
def raters_by_item(
    by_item: Rows, items: Ints, voices: Voices, lowest: float, k: int, places: Ints
) -> Consulted:
    """For each item, the k heaviest `voices` that gave it `lowest` or more. Ties go to the lower
    number. It reads every rating of the items."""
    postings, raters, ratings = by_item
    people, heft, slopes, offsets = voices
    for voice in range(len(people)):
        places[people[voice]] = voice + 1
    sources, weights = np.empty((len(items), k), np.int64), np.zeros((len(items), k))
    pulls, said = np.zeros(len(items)), np.zeros(k)
    for row in range(len(items)):
        start, found = postings[items[row], 0], 0
        sources[row] = NOBODY
        for posting in range(start, start + postings[items[row], 1]):
            other, rating = raters[posting], ratings[posting]
            voice = places[other] - 1
            if voice < 0 or rating < lowest:
                continue
            weight = float(heft[voice])
            if _beats(weight, other, weights[row, -1], sources[row, -1]):
                found = min(found + 1, k)
                value = slopes[voice] * rating + offsets[voice]
                _insert(sources[row, :found], weights[row], said, other, weight, float(value))
        for place in range(found):
            pulls[row] += weights[row, place] * said[place]
    for person in people:
        places[person] = 0
    return sources, weights, pulls


@njit(cache=True)
def raters_by_person(
    by_person: Rows, items: Ints, voices: Voices, lowest: float, k: int, order: Ints, left: Ints
) -> Consulted:
    """The same, from every rating by the voices, taken in `order` from the heaviest."""
    spans, rated, ratings = by_person
    people, heft, slopes, offsets = voices
    sources, weights = np.full((len(items), k), NOBODY), np.zeros((len(items), k))
    pulls = np.zeros(len(items))
    # For each item: how many more raters it takes, and its row.
    for row in range(len(items)):
        left[items[row], 0], left[items[row], 1] = k, row
    for voice in order:
        person, weight = people[voice], heft[voice]
        if weight <= 0:
            break
        start, slope, offset = np.uint64(spans[person, 0]), slopes[voice], offsets[voice]
        for place in range(start, start + np.uint64(spans[person, 1])):
            item = np.uint32(rated[place])
            if left[item, 0] and ratings[place] >= lowest:
                own, rank = np.uint32(left[item, 1]), np.uint32(k - left[item, 0])
                left[item, 0] -= 1
                sources[own, rank], weights[own, rank] = person, weight
                pulls[own] += weight * (slope * ratings[place] + offset)
    for row in range(len(items)):
        left[items[row], 0] = 0
        filled = left[items[row], 1]
        if filled != row:  # the item was asked about again
            pulls[row] = pulls[filled]
            for column in range(k):
                sources[row, column] = sources[filled, column]
                weights[row, column] = weights[filled, column]
    return sources, weights, pulls


@njit(cache=True)
def votes(
    by_person: Rows, person: int, voters: Ints, weights: Floats, lowest: float, scratch: Floats
) -> tuple[Ints, Floats]:
    """Items that `voters` gave `lowest` or more, with their summed weights; 0 for one's own."""
    spans, items, ratings = by_person
    room = 1
    for voter in voters:
        room += spans[voter, 1]
    liked, count = np.empty(room, np.int64), 0
    for vote in range(len(voters)):
        start = spans[voters[vote], 0]
        for place in range(start, start + spans[voters[vote], 1]):
            if ratings[place] >= lowest:
                liked[count] = items[place]
                count += scratch[items[place]] == 0
                scratch[items[place]] += weights[vote]
    for place in range(spans[person, 0], spans[person, 0] + spans[person, 1]):
        scratch[items[place]] = 0
    totals = np.empty(count)
    for entry in range(count):
        totals[entry] = scratch[liked[entry]]
        scratch[liked[entry]] = 0
    return liked[:count], totals
