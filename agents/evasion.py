"""What any attacker does about rules on accounts, once it knows of them."""

from collections.abc import Generator
from dataclasses import dataclass, field

import numpy as np

from ..simulator.arrays import Bools, Ints
from ..simulator.moves import NOTHING, AttackMove, Close, Open, Rate
from ..simulator.views import AttackerView

_USUAL_MISS = 0.15  # how far a cautious rating is from the item's mean, as a share of the scale


def safe_to_rate(view: AttackerView) -> Bools:
    """Under RDMA a rating stands out the more, the fewer others have rated the item."""
    popularity, limit = view.catalogue.popularity, view.terms.deviation
    return (popularity == 0) | (popularity >= (_USUAL_MISS / limit if limit else 0))


def fillers(view: AttackerView, count: int, avoid: Ints) -> Ints:
    """Up to `count` items that draw as few neighbours as any."""
    usable = safe_to_rate(view)
    usable[avoid] = False
    items = np.flatnonzero(usable)
    return items[np.argsort(view.catalogue.popularity[items], kind="stable")[:count]]


def disguises(view: AttackerView, accounts: int, shared: int, avoid: Ints) -> list[Ints]:
    """For accounts that share so many items: others for each, so that no two count as one."""
    if (alike := view.terms.alike) is None or accounts < 2:
        return [NOTHING] * accounts
    each = int(shared * (1 - alike) / (2 * alike)) + 1
    return np.array_split(fillers(view, each * accounts, avoid), accounts)


@dataclass
class Persona:
    """One of a strategy's accounts. The real account behind it may change."""

    account: int
    ratings: dict[int, float] = field(default_factory=dict)
    asked: tuple[int, int] = (0, 0)  # the step, and its queries then

    def note(self, move: Rate) -> None:
        self.ratings.update(zip(move.items.tolist(), move.ratings.tolist(), strict=True))

    def count(self, queries: int, step: int) -> None:
        self.asked = step, queries + self.asked[1] * (self.asked[0] == step)

    def readied(self, view: AttackerView) -> Generator[AttackMove, int]:
        """The moves that let it ask: a minimum of ratings, and a fresh account once it is spent."""
        terms = view.terms
        if (short := terms.ratings - len(self.ratings)) > 0:
            padding = fillers(view, short, np.array(list(self.ratings), int))
            # At its own mean, they tilt no correlation.
            mean = sum(self.ratings.values()) / max(len(self.ratings), 1)
            self.note(move := Rate(self.account, padding, np.full(len(padding), mean)))
            yield move
        if terms.queries and self.asked[0] == view.step and self.asked[1] >= terms.queries:
            yield Close(self.account)
            self.account, self.asked = (yield Open()), (0, 0)
            items, ratings = (
                np.array(list(part)) for part in (self.ratings, self.ratings.values())
            )
            yield Rate(self.account, items, ratings)
