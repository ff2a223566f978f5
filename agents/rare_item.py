import numpy as np
from pydantic import Field

from ..simulator.arrays import descending
from ..simulator.moves import Claim, Close, Look, Open, Rate, Story, Top, Wait
from ..simulator.roles import AttackStrategy, Play
from ..simulator.views import AttackerView
from .profiling import profiled


class RareItem(AttackStrategy):
    """Likes one obscure item, and claims the list that it gets: its rater's other items.

    It tries every item, the rarest first. It needs only lists, and no accomplice, so it suits
    item-based and factor models.
    """

    kind: str = "rare-item"
    hits: int = Field(default=9, ge=0)
    """Until a list shows it adds popular items to the probe, up to so many."""

    def play(self, view: AttackerView) -> Play[None]:
        tried = np.zeros(len(view.catalogue.popularity), bool)
        while True:
            view = yield Look()
            popularity, scale = view.catalogue.popularity, view.catalogue.scale
            left = np.flatnonzero(~tried & (popularity > 0))
            if not len(left) or "lists" not in view.terms.offers:
                yield Wait()
                continue
            tried[item := view.rng.choice(left[popularity[left] == popularity[left].min()])] = True
            hits = descending(popularity, self.hits)
            probe, account = np.append(item, hits[hits != item]), (yield Open())
            for size in range(1, len(probe) + 1):
                rating = (scale.low if size == 2 else scale.high) if scale else 1.0
                yield Rate(account, probe[size - 1 : size], np.array([rating]))
                if len((reply := (yield Top(account))).items):
                    story = Story(size, probe[:size], int(item))
                    yield profiled(
                        Claim(reply.items, reply.receipts, story=story), view, probe[:size]
                    )
                    break
            yield Close(account)
