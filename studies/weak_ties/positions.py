"""How much of a social graph rests on each person, and whether they are a weak tie."""

from functools import cached_property

import numpy as np

from ...scenarios.schema import Scenario
from ...simulator.arrays import Floats, Matrix
from ...simulator.data.population import Population
from ...simulator.streams import Streams
from ...simulator.ties.bridges import Bridging
from ...simulator.ties.communities import communities
from ...simulator.ties.network import network
from ...simulator.ties.sampled import common_items
from .records import Position


class Positions:
    def __init__(
        self, population: Population, rated: Matrix, width: int, scenario: Scenario
    ) -> None:
        self._rated, self._width = rated, width
        self.network = network(rated, Streams(scenario.seed)("ties"))
        members = communities(population)
        self.names = population.category_names
        if len(self.names) < 2:
            self.names = tuple(f"cluster {number + 1}" for number in range(members.shape[1]))
        self.bridging = Bridging(rated @ members, width, scenario.auditor.few)

    @cached_property
    def carried(self) -> Floats:
        return self.network.carried(self._width)

    def of(self, person: int, name: str) -> Position:
        with_them, without = (
            self.network.efficiency(self._width, person, through) for through in (True, False)
        )
        *pair, bridgers = self.bridging.rarest(person) or (None,)
        return Position(
            person=name,
            items=self._rated[[person]].nnz,
            neighbours=int((common_items(self._rated, np.array([person])) >= self._width).sum()),
            carried=float(self.carried[person]),
            loss=max(1 - without / with_them, 0) if with_them else 0,
            between=[self.names[side] for side in pair if side is not None],
            bridgers=bridgers,
            weak_tie=bool(self.bridging.weak_ties[person]),
        )
