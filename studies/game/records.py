"""What `game` finds."""

from typing import Any

from ...simulator.results import Document, Record
from ..estimates import Estimate


class Player(Record):
    name: str
    strategies: list[str]
    weights: dict[str, float]
    shares: list[list[float]]  # of each strategy over time, under replicator dynamics


class Cell(Record):
    match: str
    row: str
    column: str
    row_payoff: Estimate
    column_payoff: Estimate
    row_best: bool  # whether the row is a best response to the column
    column_best: bool


class Outcome(Record):
    """Each player's chances of the strategies that it uses, and what that comes to."""

    rows: dict[str, float]
    columns: dict[str, float]
    row_payoff: float
    column_payoff: float
    welfare: float


class Equilibrium(Outcome):
    regret: float
    survives: float | None  # the share of resamples with one on the same strategies


class Commitment(Outcome):
    leader: str
    mixed: bool  # whether it may commit to a mixture
    gain: float  # for the leader, over its best equilibrium


class Dominated(Record):
    player: str
    strategy: str
    by: str | None  # None for a mixture
    strictly: bool


class Match(Record):
    name: str
    players: tuple[Player, Player]
    cells: list[Cell]
    dominated: list[Dominated]
    equilibria: list[Equilibrium]
    ties: bool  # whether some strategy has several best responses
    commitments: list[Commitment]
    optimum: Outcome
    gap: tuple[float, float]  # in welfare, from the best and the worst equilibrium
    path: list[tuple[int, int]]  # of best responses
    returns_to: int


class Adoption(Record):
    """Mean payoffs, when this share of people cloak whenever they are targeted."""

    share: float
    cloaking: Estimate
    showing: Estimate
    advantage: Estimate


class Rest(Record):
    """A share at which nobody gains by changing."""

    share: float
    stable: bool
    clear: bool  # whether the advantage on each side of it is


class Swept(Record):
    setting: str
    match: str
    equilibria: list[Equilibrium]


class Flip(Record):
    match: str
    before: Swept
    after: Swept
    key: str
    about: float | None  # the first change, if payoffs run straight between the two


class Game(Document):
    kind: str = "game"
    replicates: int
    runs: int
    matches: list[Match]
    adoption: list[Adoption]
    rests: list[Rest]
    swept: list[str]  # as `--sweep` takes them
    sweep: list[Swept]
    flips: list[Flip]
    scenario: dict[str, Any]
