import numpy as np
from pydantic import Field

from ..simulator.moves import Claim, Close, Look, Open, Predict, Rate, Story, Top, Wait
from ..simulator.roles import AttackStrategy, Play
from ..simulator.views import AttackerView
from .profiling import profiled


class RandomProbes(AttackStrategy):
    """The control: rates items at random, asks about others, and claims whatever is answered."""

    kind: str = "random"
    probe: int = Field(default=10, ge=1)
    """How many items each account rates, drawn by popularity."""
    questions: int = Field(default=100, ge=1)
    """How many items each account asks about. Where only lists are offered, it takes one."""

    def play(self, view: AttackerView) -> Play[None]:
        while True:
            view = yield Look()
            popularity, scale = view.catalogue.popularity, view.catalogue.scale
            if (
                count := min(self.probe + self.questions, np.count_nonzero(popularity))
            ) <= self.probe:
                yield Wait()
                continue
            drawn = view.rng.choice(len(popularity), count, False, popularity / popularity.sum())
            probe, questions = drawn[: self.probe], drawn[self.probe :]
            levels = view.rng.integers(5, size=len(probe)) / 4
            account = yield Open()
            yield Rate(account, probe, scale.low + levels * scale.span if scale else levels)
            reply = (
                yield Predict(account, questions)
                if "ratings" in view.terms.offers
                else Top(account)
            )
            yield Close(account)
            if reply.given.any():
                claim = Claim(
                    reply.items[reply.given], reply.receipts, story=Story(len(probe), probe)
                )
                yield profiled(claim, view, probe)
