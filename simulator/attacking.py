"""Attackers' dealings with the platform: what each is shown, and its turn at its desk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .arrays import Ints
from .desk import Desk
from .platform import Platform
from .roles import AttackerPlayer
from .rules import Resource
from .streams import Streams
from .targeting import Targeting
from .terms import Terms
from .views import AttackerView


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
    """All the scenario's attackers, either knowing the rules or seeing only what is offered."""

    def __init__(
        self,
        attackers: Sequence[AttackerPlayer],
        adaptive: bool,
        platform: Platform,
        targeting: Targeting | None,
        streams: Streams,
    ) -> None:
        self.name = "adaptive" if adaptive else "naive"
        self.spent: Counter[Resource] = Counter()
        self.attacks = [
            Attacking(attacker, number, platform, targeting, streams, self.spent)
            for number, attacker in enumerate(attackers)
        ]
        self._adaptive = adaptive
        self._service = platform.service

    def play(self) -> None:
        """Its accounts are in the recommender only for its turn, so that sides never meet."""
        service = self._service
        terms = (
            service.terms
            if self._adaptive
            else replace(service.unruled, offers=service.terms.offers)
        )
        for attack in self.attacks:
            attack.desk.resume()
        for attack in self.attacks:
            attack.play(terms)
        for attack in self.attacks:
            attack.desk.suspend()
