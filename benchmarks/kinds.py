"""Every built-in strategy, model, recommender and policy, against the default in its place."""

from collections.abc import Iterator, Sequence
from statistics import median

import cloaksim
from cloaksim.scenarios.schema import ROLES
from timing import Row, timed

# These need a model, an object or a library of the user's.
BROUGHT = ("fitted", "sklearn", "implicit", "own", "surprise")
AS_IN_THE_DEFAULT = {"users": {"share": 0.6}, "attackers": {"queries": 500}}
DATA = {"synthetic": {"people": 12_000, "items": 9_000, "likes": 60, "seed": 7}}


def rows(sizes: Sequence[str]) -> Iterator[Row]:
    seeds = iter(range(1000))  # so that no run finds its first fit made

    def seconds(**settings: object) -> float:
        given = {"data": DATA, "steps": 3, "seed": next(seeds)} | settings
        return timed(lambda: cloaksim.run("arms-race", **given))[0]

    seconds()
    usual = median(seconds() for _ in range(5))
    for key, role in ROLES.items():
        for kind in sorted(role.kinds().keys() - {*BROUGHT}):
            chosen = {"kind": kind} | AS_IN_THE_DEFAULT.get(key, {})
            section, _, part = key.partition(".")
            value = {part: chosen} if part else chosen if key == "recommender" else [chosen]
            yield Row(f"{key}: {kind}", seconds(**{section: value}), "the default", usual)
