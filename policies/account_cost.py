from dataclasses import replace

from pydantic import Field

from ..simulator.books import Books
from ..simulator.rules import Policy, Request
from ..simulator.terms import Terms


class AccountCost(Policy):
    """Caps an owner's new accounts, and asks for some ratings before any query.

    The cap assumes that the platform can tell whose an account is. It costs honest people nothing.
    """

    kind: str = "account-cost"
    accounts: int | None = Field(default=50, ge=0)
    """How many one attacker can open in a step; null for no cap."""
    ratings: int = Field(default=20, ge=0)
    """How many items an account must have rated before it may ask."""

    def terms(self, terms: Terms, books: Books) -> Terms:
        caps = [cap for cap in (terms.accounts, self.accounts) if cap is not None]
        return replace(
            terms, accounts=min(caps, default=None), ratings=max(terms.ratings, self.ratings)
        )

    def admission(self, request: Request, books: Books) -> Request:
        if request.resource == "accounts" and self.accounts is not None:
            return request.within(self.accounts)
        early = request.resource == "queries" and request.rated < self.ratings
        return request.within(0) if early else request
