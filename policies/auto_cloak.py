from dataclasses import replace

from pydantic import Field

from ..simulator.books import Books
from ..simulator.rules import Policy
from ..simulator.terms import Law


class AutoCloak(Policy):
    """The platform tops up everyone's cloak at every step, against the last published model.

    It takes none of a person's effort or budget, and spares their favourites.
    """

    protects = ("protected",)

    kind: str = "auto-cloak"
    margin: float = Field(default=0.5, ge=0)
    """How far under the cutoff it keeps them, in standard deviations of the model's scores."""

    def law(self, law: Law, books: Books) -> Law:
        return replace(law, upkeep=self.margin)
