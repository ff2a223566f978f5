from dataclasses import replace

from pydantic import Field

from ..simulator.books import Books
from ..simulator.rules import Policy, Request
from ..simulator.terms import Terms


class RateLimit(Policy):
    """Caps each account's queries. An attacker who knows of it spreads over more accounts."""

    kind: str = "rate-limit"
    queries: int = Field(default=20, ge=1)
    """For one account in a step."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        return replace(terms, queries=min(terms.queries or self.queries, self.queries))

    def admission(self, request: Request, books: Books) -> Request:
        return request.within(self.queries) if request.resource == "queries" else request
