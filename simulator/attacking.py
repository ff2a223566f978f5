"""One attacker's dealings with the platform: what it is shown, and its turn at its desk."""

from .arrays import Ints
from .desk import Desk
from .platform import Platform
from .roles import AttackerPlayer
from .streams import Streams
from .targeting import Targeting
from .views import AttackerView


class Attacking:
    def __init__(
        self,
        attacker: AttackerPlayer,
        number: int,
        platform: Platform,
        targeting: Targeting | None,
        streams: Streams,
    ) -> None:
        self.strategy = strategy = attacker.strategy
        self.desk = Desk(
            platform.service,
            number,
            {
                "queries": strategy.queries,
                "ratings": strategy.ratings,
                "accounts": strategy.accounts,
            },
        )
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

    def play(self) -> None:
        platform, service = self._platform, self._platform.service
        view = AttackerView(
            step=platform.step,
            catalogue=platform.catalogue(),
            offers=service.offers,
            rng=self._streams(f"attacker {self._number}", platform.step),
            width=service.width if "width" in self.strategy.knows else None,
            directory=self._directory,
            model=self.targeting.campaign.published if self.targeting else None,
        )
        self.desk.begin_step()
        self._attacker.probe(view, self.desk)
