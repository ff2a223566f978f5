from dataclasses import replace
from typing import Literal

from ..simulator.books import Books
from ..simulator.rules import Policy
from ..simulator.terms import Terms


class Explanations(Policy):
    """Says what an explanation of a prediction may tell."""

    kind: str = "explanations"
    show: Literal["none", "count", "full"] = "none"
    """Nothing; how many people supplied it; or which of the asker's items they share too."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        offers = tuple(one for one in terms.offers if (one, self.show) != ("explanations", "none"))
        return replace(terms, offers=offers, names_items=terms.names_items and self.show == "full")
