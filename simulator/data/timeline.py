"""When each interaction arrives, and which Likes are withheld to measure recommendations."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Ints, ranks_within, row_blocks
from ..streams import Streams
from .population import Population

NEVER = np.iinfo(np.int16).max


@dataclass(frozen=True, eq=False)
class Timeline:
    arrival: Ints  # for each interaction, its step; NEVER if it is withheld

    @property
    def withheld(self) -> Bools:
        return self.arrival == NEVER


def withhold(population: Population, sample: int, share: float, streams: Streams) -> Bools:
    """A `share` of the Likes, rounded down, of `sample` people who have enough to spare one."""
    likes = population.count(population.is_like)
    spare = np.floor(likes * share + 1e-9)
    order = streams("sample").permutation(population.people)
    spare[order[spare[order] > 0][sample:]] = 0
    candidates = np.flatnonzero(population.is_like & (spare > 0)[population.person])
    owners = population.person[candidates]
    ranks = ranks_within(owners, streams("withheld").random(len(candidates)))
    withheld = np.zeros(len(population.item), bool)
    withheld[candidates[ranks < spare[owners]]] = True
    return withheld


def schedule(
    population: Population, withheld: Bools, history: float, steps: int, streams: Streams
) -> Timeline:
    """Each person starts with the oldest `history` of their interactions; the rest come evenly."""
    arrival = withheld * np.int16(NEVER)
    if history < 1:
        counts, rng = population.count(~withheld), streams("arrival order")
        early = np.ceil(counts * history - 1e-9)
        late = np.maximum(counts - early, 1)
        # Without a phase of their own, all people with one late Like would get it at once.
        phase = streams("arrival phase").random(population.people)
        for people in row_blocks(population.starts):
            start, end = population.starts[[people[0], people[-1] + 1]]
            kept = start + np.flatnonzero(~withheld[start:end])
            person, age = population.person[kept], rng.random(end - start)[kept - start]
            if population.time is not None:
                moments, moment = np.unique(population.time[kept], return_inverse=True)
                age = (moment + age) / len(moments)
            place = ranks_within(person, age) - early[person]
            progress = (place + phase[person]) / late[person]
            arrival[kept] = np.where(place < 0, 0, 1 + np.floor(progress * steps))
    if population.canary is not None:
        arrival[population.among(population.canary)] = 0
    return Timeline(arrival)
