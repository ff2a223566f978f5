"""How long a cloak lasts: from a person's first cloak until they are next targeted."""

import numpy as np

from ..arrays import Bools, Ints
from ..data.timeline import NEVER
from ..results import Lasting
from .readings import wilson
from .standing import Standing


class Lifetimes:
    def __init__(self, people: int) -> None:
        self._began, self._failed, self._dropped = np.full((3, people), NEVER)

    def watch(self, now: Standing, step: int) -> None:
        """Someone who takes their cloak off, and is not targeted, is followed no further."""
        self._began = now.first
        watched = (now.first <= step) & (self._failed == NEVER) & (self._dropped == NEVER)
        self._dropped[watched & ~now.targeted & (now.hidden + now.decoys == 0)] = step
        self._failed[watched & now.targeted] = step

    def curve(self, members: Bools, step: int) -> list[Lasting]:
        """As it stood at `step`."""
        members = members & (self._began <= step)
        failed, dropped = self._failed[members], self._dropped[members]
        end = np.minimum(np.minimum(failed, dropped - 1), step)
        return kaplan_meier(end - self._began[members] + 1, failed <= step)


def kaplan_meier(durations: Ints, failed: Bools) -> list[Lasting]:
    """The interval is Wilson's, for the sample size that matches Greenwood's variance."""
    curve, share, greenwood = [], 1.0, 0.0
    for steps in range(1, int(durations.max(initial=0)) + 1):
        watched = int((durations >= steps).sum())
        lost = int((failed & (durations == steps)).sum())
        share *= 1 - lost / watched
        greenwood += lost / (watched * (watched - lost)) if share else 0.0
        size = (1 - share) / (share * greenwood) if 0 < share < 1 else watched
        rate = wilson(share, size)
        curve.append(
            Lasting(steps=steps, watched=watched, share=share, low=rate.low, high=rate.high)
        )
    return curve
