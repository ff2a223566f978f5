from dataclasses import replace

from pydantic import Field

from ..simulator.books import Books
from ..simulator.rules import CloakRequest, Policy


class CloakLimit(Policy):
    """Caps how many Likes a person may have hidden. It cannot tell decoys, so it leaves them."""

    protects = ()

    kind: str = "cloak-limit"
    likes: int = Field(default=5, ge=0)
    """The cap. Likes that were hidden before the rule's start stay hidden."""

    def cloaks(self, request: CloakRequest, books: Books) -> CloakRequest:
        return replace(request, items=request.items[: max(self.likes - request.hidden, 0)])
