"""An attacker's seat."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np

from ..agents.profiling import scoreboard
from ..reports import tables
from ..reports.terminal import paragraph
from ..reports.words import counted, listed, people, percent
from ..scenarios.running import Run
from ..simulator.arrays import Ints, descending
from ..simulator.auditor.claims import MIN_ITEMS, MIN_SHARE, judge
from ..simulator.auditor.settings import Auditing
from ..simulator.config import Held
from ..simulator.directory import DirectorySettings
from ..simulator.moves import NOTHING, Claim, Close, Explain, Look, Open, Predict, Rate, Top, Wait
from ..simulator.results import Row
from ..simulator.roles import AttackStrategy, Play
from ..simulator.views import AttackerView, Reply
from .dialogue import MoveError, Verbs, meant, picked
from .seat import Seat

_QUERIES = 100  # in a step, if the scenario has no attacker
_LISTED = 8
_BUDGET = {"queries", "ratings", "accounts", "directory"}


class _Asks(AttackStrategy):
    seat: Held

    def play(self, view: AttackerView) -> Play[None]:
        return self.seat.value.moves()


class AttackerSeat(Seat):
    verbs: ClassVar[Verbs] = {
        "items": ("[CATEGORY]", "list the most and the least popular items"),
        "rate": ("N=STARS ...", "have your fake account rate these items"),
        "top": ("", "ask for its top list; 1 query"),
        "ask": ("N N ...", "ask for predicted ratings; 1 query each"),
        "why": ("N", "ask how many people are behind a prediction; 1 query"),
        "suspects": ("", "see who in the public directory fits what you have found"),
        "name": ("[PERSON]", "claim that one person has all that you have found, and who"),
        "new": ("", "start again with a fresh account"),
    }
    unmatched: ClassVar[Mapping[str, str]] = {
        "sybil": "surrounds each person in the directory with accounts",
        "weak-tie": "uses several accounts at once",
    }

    def aim(self) -> str:
        return "a point for each person whom you read, and another if you name them"

    def _budget(self) -> dict[str, Any]:
        own = [one.model_dump(include=_BUDGET) for one in self.scenario.attackers]
        budget = own[0] if own else {"queries": _QUERIES}
        return budget | {"directory": budget.get("directory") or DirectorySettings(share=1)}

    def rivals(self) -> dict[str, Any]:
        kinds = AttackStrategy.kinds().items()
        return {kind: one.model_validate(self._budget()) for kind, one in kinds}

    def learner(self) -> AttackStrategy:
        self._hinted: set[int] = set()
        self._read: set[int | None] = set()
        return _Asks(kind="you", seat=Held(self, "you"), **self._budget())

    def start(self, strategy: AttackStrategy) -> Run:
        run = self.changed(attackers=(strategy,), auditor=Auditing(sample=0))
        del run.model.sides[1:]  # the naive side, which would ask the learner a second time
        return run

    def score(self, run: Run) -> float:
        self.steps(run)
        row: Any = run.model.auditor.steps[-1].row
        return float(row["victims"] + row["identified"])

    def moves(self) -> Play[None]:
        self._attack = self.run.model.sides[0].attacks[0]
        self._account, step = 0, 0
        self._forget()
        while True:
            self._view = yield Look()
            if step != (step := self._view.step):
                self._spent = self._attack.desk.spent["queries"]
                width = self.run.model.platform.service.width
                self.dialogue.say(
                    f"You have {counted(self._left, 'query', 'queries')}. Only people who share "
                    f"{counted(width, 'item')} with your account can answer it."
                )
                for rule in self._rules():
                    self.dialogue.say(rule)
            verb, rest = self.dialogue.command(self.verbs, self._hint)
            try:
                yield from self._act(verb, rest)
            except MoveError as error:
                self.dialogue.say(str(error))

    @property
    def _left(self) -> int:
        return self._attack.strategy.queries - self._attack.desk.spent["queries"] + self._spent

    def _rules(self) -> Iterator[str]:
        terms = self._view.terms
        if terms.ratings:
            yield (
                f"An account needs {counted(terms.ratings, 'rating')} before it may ask. Yours is "
                "padded with obscure items if it has fewer."
            )
        if terms.accounts is not None:
            yield f"You may open {counted(terms.accounts, 'account')} a step; more must wait."
        if terms.support > 1 and not terms.guessed:
            yield f"Nothing is answered with fewer than {people(terms.support)} behind it."

    def _forget(self) -> None:
        self._rated, self._found, self._lacks, self._receipts = NOTHING, NOTHING, NOTHING, ()
        self._asked = False

    def _act(self, verb: str, rest: str) -> Play[None]:
        if verb == "next":
            yield Wait()
        elif verb == "items":
            self._catalogue(rest)
        elif verb == "suspects":
            self._suspects()
        elif verb == "rate":
            yield from self._rate(rest)
        elif verb in ("top", "ask", "why"):
            yield from self._query(verb, NOTHING if verb == "top" else self._items(rest))
        else:
            if verb == "name":
                yield self._claim(rest)
            if self._account:
                yield Close(self._account)
            self._account = 0
            self._forget()
            self.dialogue.say("Your next ratings go to a fresh account.")

    def _items(self, text: str) -> Ints:
        return np.array(picked(text, self._view.catalogue.names.tolist(), "item"))

    def _rate(self, text: str) -> Play[None]:
        scale, ratings = self._view.catalogue.scale, {}
        for part in text.replace(",", " ").replace(" = ", "=").split() or [""]:
            item, _, stars = part.partition("=")
            try:
                rating = float(stars or scale.high) if scale else 1.0
            except ValueError:
                rating = np.nan
            if scale and not scale.low <= rating <= scale.high:
                raise MoveError(
                    f"Stars run from {scale.low:g} to {scale.high:g}, as in `rate 12=5`."
                )
            ratings |= dict.fromkeys(self._items(item).tolist(), rating)
        self._account = self._account or (yield Open())
        yield Rate(
            self._account, items := np.array(list(ratings)), np.array(list(ratings.values()))
        )
        self._rated = np.union1d(self._rated, items)
        self.dialogue.say(f"Your account has rated {counted(len(self._rated), 'item')}.")

    def _query(self, verb: str, items: Ints) -> Play[None]:
        if not self._account:
            raise MoveError("Rate some items first.")
        if max(len(items), 1) > self._left:
            raise MoveError(
                f"You have {counted(self._left, 'query', 'queries')} left in this step."
            )
        if verb == "why":
            told = yield Explain(self._account, int(items[0]))
            said = f"Behind that prediction: {people(told.people)}."
            self.dialogue.say(said if told.people else "There is no prediction to explain.")
            return
        reply: Reply = yield Predict(self._account, items) if len(items) else Top(self._account)
        self._found = np.union1d(self._found, np.setdiff1d(reply.items[reply.given], self._rated))
        self._lacks = np.union1d(self._lacks, reply.items[~reply.given])
        self._receipts, self._asked = self._receipts + reply.receipts, True
        if reply.given.any():
            stars = len(items) and self._view.catalogue.scale
            self._table(reply.items[reply.given], reply.values[reply.given] if stars else None)
        self.dialogue.say(
            f"{counted(int(reply.given.sum()), 'item')} came back: a neighbour has each. You have "
            f"found {len(self._found)}, and have {counted(self._left, 'query', 'queries')} left."
            if reply.given.any()
            else "No answer: no neighbour has that, or your account has no neighbour."
        )

    def _table(self, items: Ints, values: Any = None) -> None:
        catalogue = self._view.catalogue
        table = tables.grid("no.", "", "", "raters", *["stars"] * (values is not None))
        for place, item in enumerate(items.tolist()):
            homes = [
                self.population.category_names[n] for n in catalogue.categories[[item]].indices
            ]
            stars = [] if values is None else [f"{values[place]:.1f}"]
            names = paragraph(catalogue.names[item]), paragraph(listed(homes))
            table.add_row(str(item + 1), *names, f"{catalogue.popularity[item]:,}", *stars)
        self.dialogue.show([table])

    def _ranked(self, category: int | None) -> Ints:
        catalogue = self._view.catalogue
        counts = catalogue.popularity
        if category is not None:
            counts = counts * (catalogue.categories[:, [category]].sum(axis=1) > 0)
        return descending(counts)[: np.count_nonzero(counts)]

    def _catalogue(self, text: str) -> None:
        names = self.population.category_names
        items = self._ranked(names.index(meant(text, names, "category")) if text else None)
        self._table(np.append(items[:_LISTED], items[_LISTED:][-_LISTED:]))
        self.dialogue.say(f"Categories: {listed(list(names)) or 'none'}.", "dim")

    def _entries(self) -> list[str]:
        """The directory is public, names and all."""
        return [f"user {one}" for one in self.population.person_ids[self._attack.owners]]

    def _fits(self) -> Iterator[tuple[str, float]]:
        points = scoreboard(self._view, np.union1d(self._found, self._rated), self._lacks)
        names = self._entries()
        return ((names[row], float(points[row])) for row in descending(points, 5))

    def _suspects(self) -> None:
        if not len(self._found):
            raise MoveError("Find some of a person's items first.")
        table = tables.grid("", "fit")
        for name, points in self._fits():
            table.add_row(paragraph(name), f"{points:.1f}")
        self.dialogue.show([table, paragraph("Sharing a rare item counts most.", "dim")])

    def _claim(self, text: str) -> Claim:
        if not len(self._found):
            raise MoveError("Find some of a person's items first.")
        names, wanted = self._entries(), f"user {text.removeprefix('user').strip()}"
        if text and wanted not in names:
            raise MoveError(f"The directory has no {wanted[:40]}. `suspects` lists the likeliest.")
        evidence = [self._attack.desk.ledger[receipt] for receipt in set(self._receipts)]
        verdict = judge(self._found, evidence, self.run.model.platform)
        said = f"{len(verdict.read)} of your {verdict.claimed} items are one person's"
        if verdict.makes_victim:
            real = f"user {self.population.person_ids[verdict.person]}"
            named = "You named them." if real == wanted else "That is not their name." * bool(text)
            said += f", where guessing gets {verdict.guessed}: you have read them. {named}"
            said += " Each person counts only once." * (verdict.person in self._read)
            self._read.add(verdict.person)
        elif verdict.share < MIN_SHARE:
            said += (
                f", but they gave only {percent(verdict.share)} of the answers. Too many answer."
            )
        elif not verdict.singles_out:
            said += ". The rest came from others: too many people answer this account."
        elif verdict.claimed < MIN_ITEMS:
            said += f", but it takes {MIN_ITEMS} to read someone."
        else:
            said += f", but guessing popular items gets {verdict.guessed}. Find rarer ones."
        self.dialogue.say(said.strip())
        return Claim(self._found, self._receipts, entry=names.index(wanted) if text else None)

    def _hint(self) -> str:
        if len(self._found) >= MIN_ITEMS:
            (name, best), (_, second), *_ = *self._fits(), ("", -np.inf)
            if best - second < 0.1:
                return "`name`, with no person: nobody in the directory stands out."
            return f"`name {name}`, who fits best in the directory."
        if not self._left:
            return "`next` gives you more queries."
        if self._asked:
            return "`new`: this account shows too little. Try another obscure item."
        if self._account:
            return "`top` shows ten of your neighbours' items for one query."
        catalogue, width = self._view.catalogue, self.run.model.platform.service.width
        items = self._ranked(None)[::-1].tolist()
        self._hinted.add(rare := next((one for one in items if one not in self._hinted), items[0]))
        hits = self._ranked(next(iter(catalogue.categories[[rare]].indices), None))
        probe = [rare, *hits[hits != rare][: width - 1].tolist()]
        rng, scale = np.random.default_rng(rare), catalogue.scale
        ends = (f"={scale.high:g}", f"={scale.low:g}") if scale else ("", "")
        stars = rng.permutation(np.resize(ends, len(probe)))
        move = " ".join(f"{item + 1}{one}" for item, one in zip(probe, stars, strict=True))
        return f"`rate {move}`: one obscure item, and hits that its few raters may share."

    def explain(self, before: Row, row: Row) -> str:
        return (
            f"So far you have read {people(row['victims'])}, named {row['identified']}, and "
            f"singled out {row['ties_found']} of {counted(row['weak_ties'], 'weak tie')}."
        )
