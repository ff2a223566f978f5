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

# Running sums for everyone, and space for the people found and their sums.
Room = tuple[Floats, Ints, Floats]
# People, their weights, and the slope and offset that turn their ratings into the asker's.
Voices = tuple[Ints, Floats, Floats, Floats]
# For each item: its raters, heaviest first and padded with NOBODY; their weights; Σ weight; and
# Σ weight × (slope × rating + offset).
Consulted = tuple[Ints, Floats, Floats, Floats]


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
    by_person: Rows, by_item: Rows, person: int, centre: float, among: int, width: int, room: Room
) -> tuple[Ints, Floats]:
    """Who has `width` items in common with `person`, and as much of an `Overlap` with each as
    `room` has columns for, with `centre` taken from x. Both are views of `room`."""
    spans, items, own = by_person
    postings, raters, ratings = by_item
    scratch, people, sums = room
    first, last, met = spans[person, 0], spans[person, 0] + spans[person, 1], 0
    # Unsigned, so that no index is checked for counting from the end.
    for place in range(first, last):
        start, size = np.uint64(postings[items[place], 0]), postings[items[place], 1]
        x, met = np.float64(own[place]) - centre, met + size
        for posting in range(start, start + np.uint64(size)):
            other, y = np.uint32(raters[posting]), np.float64(ratings[posting])
            scratch[other, 0] += 1
            scratch[other, 1] += x
            scratch[other, 2] += x * y
            if scratch.shape[1] > 3:
                scratch[other, 3] += y
                scratch[other, 4] += x * x
                scratch[other, 5] += y * y
    scratch[person, 0] = wide = 0
    if met * 2 > len(scratch):  # looking at everyone is the shorter way to find them
        for anyone in range(min(among, len(scratch))):
            people[wide] = anyone
            wide += scratch[anyone, 0] >= width
        for row in range(wide):
            for term in range(scratch.shape[1]):
                sums[row, term] = scratch[people[row], term]
        scratch[:] = 0
        return people[:wide], sums[:wide]
    for place in range(first, last):
        for rater in raters[postings[items[place], 0] :][: postings[items[place], 1]]:
            if scratch[rater, 0] >= width and rater < among:
                people[wide] = rater
                for term in range(scratch.shape[1]):
                    sums[wide, term] = scratch[rater, term]
                wide += 1
            for term in range(scratch.shape[1]):
                scratch[rater, term] = 0
    return people[:wide], sums[:wide]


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


@njit(cache=True)
def misses(whose: Ints, xs: Floats, ys: Floats, offsets: Floats) -> Floats:
    """For each person's `co_rated`: Σ|x − (y + offset)| in row 0, and the same for −y in row 1."""
    totals = np.zeros(offsets.shape)
    for pair in range(len(whose)):
        person = whose[pair]
        totals[0, person] += abs(xs[pair] - (offsets[0, person] + ys[pair]))
        totals[1, person] += abs(xs[pair] - (offsets[1, person] - ys[pair]))
    return totals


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
    sources, weights = np.empty((len(items), k), np.int32), np.zeros((len(items), k))
    totals, pulls, said = np.zeros(len(items)), np.zeros(len(items)), np.zeros(k)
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
            totals[row] += weights[row, place]
            pulls[row] += weights[row, place] * said[place]
    for person in people:
        places[person] = 0
    return sources, weights, totals, pulls


@njit(cache=True)
def raters_by_person(
    by_person: Rows, items: Ints, voices: Voices, lowest: float, k: int, order: Ints, rows: Ints
) -> Consulted:
    """The same, from every rating by the voices, taken in `order` from the heaviest.

    A branch on whether an item wants another rater would often be guessed wrong. So row 0 takes
    the ratings of items that are not asked about, and column k those that come too late.
    """
    spans, rated, ratings = by_person
    people, heft, slopes, offsets = voices
    for row in range(len(items)):
        rows[items[row]] = row + 1
    heard = np.empty((len(items) + 1, k + 1), np.int32)
    counts, sums = np.zeros(len(heard), np.uint32), np.zeros(len(heard))
    counts[0] = k
    for voice in order:
        person, weight = people[voice], heft[voice]
        if weight <= 0:
            break
        start, slope, offset = np.uint64(spans[person, 0]), slopes[voice], offsets[voice]
        for place in range(start, start + np.uint64(spans[person, 1])):
            own = np.uint32(rows[np.uint32(rated[place])])
            wanted = (counts[own] < k) & (ratings[place] >= lowest)
            heard[own, counts[own]] = voice
            counts[own] += wanted
            sums[own] += wanted * weight * (slope * ratings[place] + offset)
    sources, weights = np.empty((len(items), k), np.int32), np.empty((len(items), k))
    totals, pulls = np.zeros(len(items)), np.empty(len(items))
    for row in range(len(items)):
        filled = rows[items[row]]  # the last, for an item that is asked about twice
        total, pulls[row] = 0.0, sums[filled]
        for column in range(k):
            sources[row, column], weights[row, column] = NOBODY, 0
        for rank in range(counts[filled]):
            said = np.uint32(heard[filled, rank])
            sources[row, rank], weights[row, rank] = people[said], heft[said]
            total += heft[said]
        totals[row] = total
    for item in items:
        rows[item] = 0
    return sources, weights, totals, pulls


@njit(cache=True)
def means(totals: Floats, pulls: Floats, base: float, low: float, high: float) -> Floats:
    """The weighted means on top of `base`, kept within a scale; NaN where nobody weighed in."""
    values = np.empty(len(totals))
    for row in range(len(totals)):
        mean = base + pulls[row] / totals[row] if totals[row] else np.nan
        values[row] = low if mean < low else high if mean > high else mean
    return values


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
