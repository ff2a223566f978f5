"""Whether someone who has been read is one of few to join two categories."""

from itertools import combinations

import numpy as np

from ...simulator.arrays import Ints
from ...simulator.roles import Play
from .masquerade import Masquerade
from .memory import Memory

_FEW = 5
_VARIATIONS = 12
_ANSWERED = 2  # variations that strangers may answer, for the tie to count as rare


def rare_pair(mask: Masquerade, memory: Memory, items: Ints) -> Play[tuple[int, int] | None]:
    """The paper's test: "if the query fails for most variations on the ratings", the tie is weak.

    It takes the pair of the person's categories that the fewest people read so far have joined.
    """
    categories, width = mask.view.catalogue.categories, mask.width
    own = np.flatnonzero(categories[items].sum(axis=0) >= width).tolist()
    if len(own) < 2:
        return None
    members, mass = memory.members(categories, width), mask.popularity @ categories
    joined = members.T @ members
    one, other = min(combinations(own, 2), key=lambda pair: (joined[pair], mass[list(pair)].prod()))
    if joined[one, other] > _FEW:
        return None
    sides = mask.category(one), mask.category(other)
    hits = [
        mask.ranking[(side & ~rest)[mask.ranking]][: 2 * width]
        for side, rest in (sides, sides[::-1])
    ]
    sizes = (width + 1) // 2, max(width // 2, 1)
    if any(len(side) < size for side, size in zip(hits, sizes, strict=True)):
        return None
    answered = 0
    for _ in range(_VARIATIONS):
        options = [
            np.concatenate([mask.rng.permutation(s)[:n] for s, n in zip(hits, sizes, strict=True)])
            for _ in range(6)
        ]
        probe = memory.safest(np.array(options))
        if memory.familiar(probe) < 0.5:
            questions = np.setdiff1d([side[0] for side in hits] + [hits[0][-1]], probe)
            _, reply = yield from mask.insist(mask.sign, mask.varied(probe), questions)
            if (answered := answered + reply.given.any()) > _ANSWERED:
                return None
    return one, other
