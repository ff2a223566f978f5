from dataclasses import replace
from typing import Literal

from ..simulator.books import Books
from ..simulator.rules import CloakRequest, Policy


class CloakScope(Policy):
    """Says whether a cloak hides a Like from the recommender too.

    Without this rule a cloaked Like still feeds the recommender, where an attacker can read it.
    It applies to the cloaks that are made from its start on.
    """

    protects = ("cloaked_leaked",)

    kind: str = "cloak-scope"
    scope: Literal["targeting", "everywhere"] = "everywhere"
    """Hide cloaked Likes from the targeter alone, or from the recommender as well."""

    def cloaks(self, request: CloakRequest, books: Books) -> CloakRequest:
        return replace(request, everywhere=self.scope == "everywhere")
