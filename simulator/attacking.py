"""Attackers' dealings with the platform: what each is shown, and its turn at its desk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from .arrays import Ints
from .desk import Desk
from .platform import Platform
from .players import AttackerPlayer
from .rules import Resource, Rules
from .streams import Streams
from .targeting import Targeting
from .terms import Terms
from .views import AttackerView

# Naive attackers see only what is offered, and adaptive ones know the terms. Guessing ones also
# hide each real neighbour among accounts of their own, in case an unexplained rule counts them.
Knowledge = Literal["adaptive", "guessing", "naive"]
_GUESSED_SUPPORT = 5


def sides_under(rules: Rules) -> list[Knowledge]:
    """Those that could play differently."""
    sides: list[Knowledge] = ["adaptive"] if rules.use("terms") else []
    if rules.unexplained:
        sides.append("guessing")
    return [*sides, "naive"]


class Attacking:
    def __init__(
        self,
        attacker: AttackerPlayer,
        number: int,
        platform: Platform,
        targeting: Targeting | None,
        streams: Streams,
        total: Counter[Resource],
    ) -> None:
        self.strategy = strategy = attacker.strategy
        budget: dict[Resource, int | None] = {
            "queries": strategy.queries,
            "ratings": strategy.ratings,
            "accounts": strategy.accounts,
        }
        self.desk = Desk(platform.service, budget, total)
        self.targeting = targeting if "model" in strategy.knows else None
        self.owners: Ints | None = None  # of the directory's entries
        self._directory = None
        if settings := strategy.directory:
            self._directory, self.owners = settings.compile(
                platform.population, platform.present, streams
            )
        self._attacker, self._number = attacker, number
        self._platform = platform
        self._streams = streams

    def play(self, terms: Terms) -> None:
        platform = self._platform
        view = AttackerView(
            step=platform.step,
            catalogue=platform.catalogue(),
            terms=terms,
            rng=self._streams(f"attacker {self._number}", platform.step),
            width=platform.service.width if "width" in self.strategy.knows else None,
            directory=self._directory,
            model=self.targeting.campaign.published if self.targeting else None,
        )
        self.desk.begin_step()
        self._attacker.probe(view, self.desk)


class Side:
    """All the scenario's attackers, with one knowledge of the rules."""

    def __init__(
        self,
        attackers: Sequence[AttackerPlayer],
        name: Knowledge,
        platform: Platform,
        targeting: Targeting | None,
        streams: Streams,
    ) -> None:
        self.name = name
        self.spent: Counter[Resource] = Counter()
        self.attacks = [
            Attacking(attacker, number, platform, targeting, streams, self.spent)
            for number, attacker in enumerate(attackers)
        ]
        self._service = platform.service

    def play(self) -> None:
        """Its accounts are in the recommender only for its turn, so that sides never meet."""
        terms = self._service.terms
        if self.name == "naive":
            terms = replace(self._service.unruled, offers=terms.offers)
        elif self.name == "guessing":
            terms = replace(terms, support=max(terms.support, _GUESSED_SUPPORT), guessed=True)
        for attack in self.attacks:
            attack.desk.resume()
        for attack in self.attacks:
            attack.play(terms)
        for attack in self.attacks:
            attack.desk.suspend()
