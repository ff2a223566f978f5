"""The game, as a Mesa model."""

from collections.abc import Sequence

import mesa

from .auditor.auditor import Auditor
from .auditor.settings import Auditing
from .desk import Desk
from .platform import Platform
from .roles import AttackerPlayer, TargeterPlayer, UserPlayer
from .streams import Streams
from .targeting import Targeting
from .views import AttackerView


class Simulation(mesa.Model):
    """Make one, make its agents, `seat` them, then call `step`. The auditor has the rows."""

    def __init__(self, platform: Platform, streams: Streams) -> None:
        super().__init__(rng=streams.seed)
        self.platform = platform
        self.streams = streams
        self.now = 0

    def seat(
        self,
        users: Sequence[UserPlayer],
        targeter: TargeterPlayer | None,
        attackers: Sequence[AttackerPlayer],
        auditing: Auditing,
    ) -> None:
        """Take the players, and write row 0: the world before users and attackers act."""
        platform = self.platform
        platform.arrive(0)
        self.users = {user.person: user for user in users}
        self.targeting = Targeting(targeter, platform, self.streams) if targeter else None
        self.attackers = attackers
        self.desks = [self._desk(number, attacker) for number, attacker in enumerate(attackers)]
        self.auditor = Auditor(platform, self.targeting, self.desks, auditing)
        self.auditor.write_row()
        # Mesa 3.3 numbers agents from a class-level table, which would keep this model alive.
        getattr(mesa.Agent, "_ids", {}).pop(self, None)

    def step(self) -> None:
        self.now += 1
        self.platform.arrive(self.now)
        self._users_cloak()
        self._targeter_targets()
        self._attackers_probe()
        self.auditor.write_row()

    def _users_cloak(self) -> None:
        if not (self.targeting and self.users):
            return
        trait, campaign = self.targeting.trait, self.targeting.campaign
        for person in self.platform.would_be_targeted(campaign).tolist():
            if user := self.users.get(person):
                view = self.platform.user_view(person, {trait: campaign})
                if view.disclosures[trait].targeted:
                    self.platform.cloak(person, user.decide(trait, view))

    def _targeter_targets(self) -> None:
        if self.targeting:
            self.targeting.play(self.platform.visible, self.now)

    def _attackers_probe(self) -> None:
        for number, (attacker, desk) in enumerate(zip(self.attackers, self.desks, strict=True)):
            rng = self.streams(f"attacker {number}", self.now)
            width = self.platform.service.width if "width" in attacker.strategy.knows else None
            desk.begin_step()
            attacker.probe(AttackerView(self.now, self.platform.catalogue(), rng, width), desk)

    def _desk(self, number: int, attacker: AttackerPlayer) -> Desk:
        limits = attacker.strategy
        return Desk(
            self.platform.service,
            number,
            {"queries": limits.queries, "ratings": limits.ratings, "accounts": limits.accounts},
        )
