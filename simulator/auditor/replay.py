"""The control of an attack: the same probes, with the victim taken out."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Ints, within
from ..desk import Provenance
from ..service import Service


def replayed(evidence: Sequence[Provenance], victim: int, read: Ints, service: Service) -> int:
    """How many of the items still get a prediction, or a place in as many lists as were asked for.

    Each probe asks alone and of its direct neighbours, since what an attacker's accomplices say
    is nothing that it learns. No rule strikes an answer out, which would hide that others have it.
    """
    probes: dict[int, list[Provenance]] = {}
    for reply in evidence:
        probes.setdefault(id(reply.given), []).append(reply)
    engine, shown = service.engine, np.zeros(len(read), bool)
    for replies in probes.values():
        profile = {
            item: rating
            for items, ratings in replies[0].given
            for item, rating in zip(items.tolist(), ratings.tolist(), strict=True)
        }
        row, items = service.take_row(), np.array(list(profile), np.int64)
        service.rate(row, items, np.array(list(profile.values())))
        found = service.neighbours(row)
        found = found.where((found.people != victim) & (found.hops == 1))
        if lists := sum(reply.listed for reply in replies):
            shown |= within(read, engine.top(found, lists * service.list_length).items)
        if lists < len(replies):
            shown |= engine.predict(found, read).given & ~within(read, items)
        service.free_row(row, items)
    return int(shown.sum())
