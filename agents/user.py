"""A person who may cloak."""

import mesa

from ..simulator.moves import Cloak
from ..simulator.roles import UserStrategy
from ..simulator.views import UserView


class User(mesa.Agent):
    def __init__(self, model: mesa.Model, person: int, strategy: UserStrategy) -> None:
        super().__init__(model)
        self.person = person
        self.strategy = strategy

    def decide(self, view: UserView) -> Cloak:
        return self.strategy.cloak(view)
