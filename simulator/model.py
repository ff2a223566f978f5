"""The game, as a Mesa model."""

from collections.abc import Callable, Sequence

import mesa

from .attacking import Side, sides_under
from .auditor.auditor import Auditor
from .auditor.settings import Auditing
from .cloaking import Cloaking
from .crowd import Crowd
from .payoffs import Payoffs
from .platform import Platform
from .players import AttackerPlayer, TargeterPlayer, UserPlayer
from .streams import Streams
from .targeting import Targeting


class Simulation(mesa.Model):
    """Make one, make its agents, `seat` them, then call `step`. The auditor has the rows."""

    def __init__(self, platform: Platform, crowd: Crowd, streams: Streams) -> None:
        super().__init__(rng=streams.seed)
        self.platform = platform
        self.crowd = crowd
        self.streams = streams
        self.now = 0

    def seat(
        self,
        users: Sequence[UserPlayer],
        targeters: Sequence[TargeterPlayer],
        attackers: Callable[[], Sequence[AttackerPlayer]],
        payoffs: Payoffs,
        auditing: Auditing,
    ) -> None:
        """Take the players, and write row 0: the world before users and attackers act.

        There is a targeter for each trait that is inferred. The rows are about the first.
        `attackers` makes them afresh: where there are rules to adapt to, they play for each side.
        """
        platform, streams = self.platform, self.streams
        platform.arrive(0)
        self.targetings = {one.trait: Targeting(one, platform, streams) for one in targeters}
        self.targeting = next(iter(self.targetings.values()), None)
        self.cloaking = Cloaking(platform, self.crowd, users, self.targetings, payoffs, streams)
        self.sides = [
            Side(players, name, platform, self.targeting, streams)
            for name in sides_under(platform.rules)
            if (players := attackers())
        ]
        self.auditor = Auditor(platform, self.cloaking, self.targetings, self.sides, auditing)
        platform.open_service()
        self.auditor.write_row()

    def step(self) -> None:
        self.now += 1
        self.platform.arrive(self.now)
        self.cloaking.play()
        self._targeter_targets()
        self._attackers_probe()
        self.auditor.write_row()

    def _targeter_targets(self) -> None:
        if self.targetings:
            sight = self.platform.sight()
            for targeting in self.targetings.values():
                targeting.play(sight, self.now)

    def _attackers_probe(self) -> None:
        self.platform.open_service()
        for side in self.sides:
            side.play()
