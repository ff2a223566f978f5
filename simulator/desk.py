"""Where one attacker meets the service. It meters every request, and records what lay behind
every answer for the auditor."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Floats, Ints, union, without
from .moves import NOTHING, Claim, Close, Explain, Predict, Rate, Top
from .recommender.interface import NOBODY, Answers, Neighbours
from .rules import Request, Resource
from .service import Service
from .views import Explanation, Reply

# Items and their ratings, move by move.
Given = tuple[tuple[Ints, Floats], ...]


@dataclass(frozen=True, eq=False)
class Provenance:
    """The real people behind one reply. Their weights in each answer add up to 1.

    Fake accounts are left out: an attacker can allow for what its own accounts said.
    """

    step: int
    probe: Ints  # what the asking account had rated, but for what the service had shown it first
    sources: Ints
    weights: Floats
    given: Given  # all that it had rated
    listed: bool  # whether the reply is a list


@dataclass(frozen=True, eq=False)
class Filed:
    """A claim, and what had been spent on it."""

    claim: Claim
    number: int  # that it shares with its drafts, whose place it takes
    cost: Counter[Resource]  # since the attacker's last claim
    queries: int  # by all attackers so far


@dataclass
class _Account:
    row: int
    items: Ints
    listed: Ints  # in its top-N lists
    given: Given = ()
    queries: int = 0  # at this step
    stowed: tuple[Ints, Floats] = (NOTHING, np.empty(0))  # its ratings, between turns


class Desk:
    """Each method serves as much as the budget and the rules allow now; None means nothing."""

    def __init__(
        self, service: Service, budget: Mapping[Resource, int | None], total: Counter[Resource]
    ) -> None:
        """`total` is what all the attackers have spent."""
        self.spent: Counter[Resource] = Counter()
        self.ledger: list[Provenance] = []  # by receipt
        self._claims: list[Filed] = []  # that the auditor has not scored yet
        self._filed = 0
        self._spent_on_claims: Counter[Resource] = Counter()
        self._spent_on_others = self._spent_on_claims  # than the last
        self._service = service
        self._total = total
        self._budget = budget
        self._accounts: dict[int, _Account] = {}
        self._spent_before: Counter[Resource] = Counter()
        self._remembered: Neighbours | None = None

    def begin_step(self) -> None:
        self._spent_before = self.spent.copy()
        self._remembered = None

    def suspend(self) -> None:
        for account in self._accounts.values():
            account.stowed, account.queries = self._service.books.profile(account.row), 0
            self._service.forget(account.row, account.items)

    def resume(self) -> None:
        for account in self._accounts.values():
            self._service.rate(account.row, *account.stowed)

    def open(self) -> int | None:
        if not self._admit("accounts", 1, None):
            return None
        number = self.spent["accounts"]
        self._accounts[number] = _Account(self._service.take_row(), NOTHING, NOTHING)
        return number

    def rate(self, move: Rate) -> int:
        """How many of the ratings were taken."""
        account, items = self._accounts[move.account], self._checked(move.items)
        if len(set(items.tolist())) != len(items) or len(move.ratings) != len(items):
            raise ValueError("a Rate needs distinct items, and one rating for each")
        count = self._admit("ratings", len(items), move.account)
        items, ratings = items[:count], self._service.on_scale(move.ratings[:count])
        if len(account.items):
            self._service.forget(account.row, items)
        self._service.rate(account.row, items, ratings)
        account.given += ((items.astype(np.int32), ratings),)  # the ledger keeps them all
        account.items = union(account.items, items)
        self._remembered = None
        return count

    def predict(self, move: Predict) -> Reply | None:
        items = self._checked(move.items)
        if not (count := self._admit("queries", len(items), move.account)):
            return None
        if "ratings" not in self._service.terms.offers:
            return Reply(items[:count], np.full(count, np.nan), ())
        answers = self._service.predict(self._neighbours(move.account), items[:count])
        return Reply(answers.items, answers.values, self._record(move.account, answers))

    def top(self, move: Top) -> Reply | None:
        """The list shows an order and no scores: every value is 1."""
        if not self._admit("queries", 1, move.account):
            return None
        if "lists" not in self._service.terms.offers:
            return Reply(NOTHING, np.empty(0), ())
        answers = self._service.top(self._neighbours(move.account), self._service.list_length)
        items, account = answers.items, self._accounts[move.account]
        account.listed = np.concatenate([account.listed, items])
        return Reply(items, np.ones(len(items)), self._record(move.account, answers))

    def explain(self, move: Explain) -> Explanation | None:
        item = self._checked(np.array([move.item]))
        if not self._admit("queries", 1, move.account):
            return None
        if "explanations" not in self._service.terms.offers:
            return Explanation(0, NOTHING, ())
        neighbours = self._neighbours(move.account)
        answers = self._service.predict(neighbours, item)
        sources = answers.sources[answers.given]
        sources = sources[sources != NOBODY]
        named = sources.tolist() if self._service.terms.names_items else []
        theirs = [NOTHING, *(self._service.engine.profile(one)[0] for one in named)]
        shared = np.intersect1d(self._accounts[move.account].items, np.concatenate(theirs))
        return Explanation(len(sources), shared, self._record(move.account, answers))

    def close(self, move: Close) -> None:
        account = self._accounts.pop(move.account)
        self._service.free_row(account.row, account.items)
        self._remembered = None

    def claim(self, move: Claim, revised: bool = False) -> None:
        """It is `revised` if the last one was a draft of it."""
        if not revised:
            self._filed, self._spent_on_others = self._filed + 1, self._spent_on_claims
        self._spent_on_claims, cost = self.spent.copy(), self.spent - self._spent_on_others
        claim = replace(move, items=self._checked(move.items))
        self._claims.append(Filed(claim, self._filed, cost, self._total["queries"]))

    def take_claims(self) -> list[Filed]:
        taken, self._claims = self._claims, []
        return taken

    def _checked(self, items: Ints) -> Ints:
        items = np.array(items, np.int64)
        if len(items) and not 0 <= items.min() <= items.max() < self._service.items:
            raise ValueError(f"items are numbered from 0 to {self._service.items - 1}")
        return items

    def _admit(self, resource: Resource, amount: int, account: int | None) -> int:
        own = None if account is None else self._accounts[account]
        used = self.spent[resource] - self._spent_before[resource]
        if (budget := self._budget[resource]) is not None:
            amount = min(amount, budget - used)
        if amount:
            used, rated = (own.queries, len(own.items)) if own else (used, 0)
            amount = self._service.admit(Request(resource, amount, used, rated))
        self.spent[resource] += amount
        self._total[resource] += amount
        if own and resource == "queries":
            own.queries += amount
        return amount

    def _neighbours(self, account: int) -> Neighbours:
        # Nobody else acts during an attacker's turn, so they hold until its own next change.
        row = self._accounts[account].row
        if self._remembered is None or self._remembered.person != row:
            self._remembered = self._service.neighbours(row)
        return self._remembered

    def _record(self, account: int, answers: Answers) -> tuple[int]:
        real = (answers.sources != NOBODY) & (answers.sources < self._service.people)
        real &= answers.given[:, None]
        weights = answers.weights * real
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
        own = self._accounts[account]
        probe = without(own.items, own.listed) if len(own.listed) else own.items
        step, behind = self._service.books.step, (answers.sources[real], weights[real])
        self.ledger.append(Provenance(step, probe, *behind, own.given, answers.listed))
        return (len(self.ledger) - 1,)
