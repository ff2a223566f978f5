"""The rules as they are published. Players who know of them can adapt."""

from dataclasses import dataclass

from .inference.models import TraitModel
from .recommender.interface import Offer


@dataclass(frozen=True)
class Terms:
    """Of the recommender service."""

    offers: tuple[Offer, ...]
    accomplices: bool = True  # whether one new account can sway the answers to another
    width: int = 1  # the least that the rules ask for; the recommender may ask for more
    hops: int | None = None
    support: int = 1  # people behind each answer
    guessed: bool = False  # whether `support` is a guess, at a rule that publishes no terms
    alike: float | None = None  # the overlap at which two neighbours count as one
    blur: float = 0.0  # the standard deviation of noise and rounding, as a share of the scale
    names_items: bool = True  # whether an explanation names the shared items
    queries: int | None = None  # for an account in a step
    accounts: int | None = None  # that one owner may open in a step
    ratings: int = 0  # that an account must give before it may ask
    deviation: float | None = None  # the RDMA past which it is blocked, as a share of the scale


@dataclass(frozen=True)
class Law:
    """Of targeting and cloaking."""

    delay: int = 0  # steps by which what users are told lags
    upkeep: float | None = None  # the margin at which the platform keeps cloaks up, if it does
    models: tuple[TraitModel, ...] = ()  # that the targeter may use; none is any
    memory: bool = True
    signal: bool = True

    def allows(self, model: TraitModel) -> bool:
        return not self.models or any(model.kind == one.kind for one in self.models)
