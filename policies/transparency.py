from dataclasses import replace
from typing import Literal

from pydantic import Field

from ..simulator.books import Books
from ..simulator.rules import Policy
from ..simulator.terms import Law
from ..simulator.views import Disclosure


class Transparency(Policy):
    """Says how much people are told about an inference, and how late.

    Without this rule they are told everything at once.
    """

    protects = ()

    kind: str = "transparency"
    level: Literal["none", "fact", "reasons", "full"] = "full"
    """Nothing; that they are targeted; their most telling Likes too; or the model and cutoff."""
    reasons: int = Field(default=3, ge=1)
    """How many Likes `reasons` shows."""
    delay: int = Field(default=0, ge=0)
    """People are told about the model and cutoff of so many steps before."""

    def law(self, law: Law, books: Books) -> Law:
        return replace(law, delay=max(law.delay, self.delay))

    def disclosure(self, told: Disclosure, books: Books) -> Disclosure:
        if self.level == "full":
            return told
        shown = self.reasons if self.level == "reasons" else 0
        return Disclosure(told.targeted and self.level != "none", None, told.reasons[:shown])
