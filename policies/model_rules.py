from dataclasses import replace

from pydantic import Field

from ..simulator.books import Books
from ..simulator.errors import SettingError
from ..simulator.inference.models import AnyModel
from ..simulator.moves import Train
from ..simulator.rules import Policy
from ..simulator.terms import Law


class ModelRules(Policy):
    """Limits the targeter's models, its retraining, and what it makes of cloaks. It complies."""

    protects = ("protected",)

    kind: str = "model-rules"
    allowed: tuple[AnyModel, ...] = ()
    """The kinds of model that it may use; without it, any. It changes to the first if it must."""
    every: int = Field(default=1, ge=1)
    """The fewest steps between two trainings."""
    memory: bool = False
    """Whether it may go on using Likes that have been hidden."""
    cloak_signal: bool = False
    """Whether it may hold the act of cloaking against people."""

    def law(self, law: Law, books: Books) -> Law:
        both = tuple(model for model in self.allowed if law.allows(model))
        if self.allowed and not both:
            raise SettingError("policies", "between them, the `model-rules` allow no model.")
        return replace(
            law,
            models=both or law.models,
            memory=law.memory and self.memory,
            signal=law.signal and self.cloak_signal,
        )

    def training(self, order: Train, books: Books) -> Train | None:
        return order if order.age >= self.every else None
