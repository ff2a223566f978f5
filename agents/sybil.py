import numpy as np
from pydantic import Field

from ..simulator.arrays import Floats, Ints, descending
from ..simulator.directory import DirectorySettings
from ..simulator.moves import NOTHING, Claim, Close, Look, Open, Predict, Rate, Story, Top
from ..simulator.roles import AttackStrategy, Play
from ..simulator.views import AttackerView, Reply
from .evasion import disguises
from .profiling import profiled

_LIST = 7  # new items that it expects of each list
_CARRIED = 3  # items of each list that must head the next, to show that its source is the same


class Sybil(AttackStrategy):
    """Surrounds a chosen person with k fake neighbours, so that only they can add to a list.

    After Calandrino et al. 2011, "You Might Also Like". It goes through its directory, entry by
    entry. Each sybil rates the entry's items, so one's neighbours are the other sybils and the
    most similar real person. Where there are no lists it asks for ratings, which the sybils shield
    only in a `fixed` neighbourhood.
    """

    kind: str = "sybil"
    directory: DirectorySettings | None = DirectorySettings(share=0.05, wrong=0, noise=0)
    """What it knows of the people whom it goes after."""
    sybils: int = Field(default=60, ge=1, le=1000)
    """The most accounts to use at a time. It closes some until a list shows, which finds k."""
    pages: int = Field(default=10, ge=1)
    """How many lists to ask for about one person. After each, the sybils rate what it showed."""

    def play(self, view: AttackerView) -> Play[None]:
        directory, sybils, settled = view.directory, self.sybils, False
        for entry in range(directory.items.shape[0] if directory else 0):
            assert directory
            known, ratings = directory.entry(entry)
            if not len(known):
                continue
            view, accounts = (yield Look()), []
            grown = len(known) + (self.pages - 1) * _LIST
            others = disguises(view, sybils - 1, grown, known)
            # The asker rates every disguise too, so that no list shows one.
            for disguise in (np.concatenate([NOTHING, *others]), *others):
                accounts.append((yield Open()))
                level = np.full(len(disguise), ratings.mean())
                yield Rate(accounts[-1], np.append(known, disguise), np.append(ratings, level))
            if "lists" in view.terms.offers:
                while not settled and len(accounts) > 1:
                    if settled := bool(len((yield Top(accounts[0])).items)):
                        sybils = len(accounts)
                    else:
                        yield Close(accounts.pop())
                found, receipts = yield from self._page(accounts, ratings)
            else:
                hits = descending(view.catalogue.popularity, 10 * self.pages)
                reply = yield Predict(accounts[0], hits[~np.isin(hits, known)])
                found, receipts = reply.items[reply.given], reply.receipts
            for account in accounts:
                yield Close(account)
            if len(found):
                claim = Claim(found, receipts, entry=entry, story=Story(len(known), known))
                yield profiled(claim, view, known)

    def _page(self, accounts: list[int], ratings: Floats) -> Play[tuple[Ints, tuple[int, ...]]]:
        """The asker never sees an item that it has rated, so rating each list turns the page."""
        found, carried, receipts = NOTHING, NOTHING, ()
        for page in range(1, self.pages + 1):
            reply: Reply = yield Top(accounts[0])
            if not np.isin(carried, reply.items).all():
                break
            found, receipts = np.union1d(found, reply.items), receipts + reply.receipts
            turned, carried = reply.items[:-_CARRIED], reply.items[-_CARRIED:]
            if not len(turned) or page == self.pages:
                break
            for account in accounts:
                # At their own mean, the new items tilt no correlation.
                yield Rate(account, turned, np.full(len(turned), ratings.mean()))
        return found, receipts
