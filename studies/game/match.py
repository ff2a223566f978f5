"""From the payoffs of every run to a solved game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...scenarios.game import MATCHES, Side
from ...simulator.arrays import Floats
from ..estimates import estimate
from . import solver
from .records import Cell, Commitment, Dominated, Equilibrium, Match, Outcome, Player

RESAMPLES = 200
_TIME = 60
_WORST_REGRET = 1e-6  # of the range of payoffs
Supports = set[tuple[tuple[int, ...], ...]]


def supports(tables: Floats) -> Supports:
    """Which strategies each equilibrium uses."""
    return set(map(_support, solver.equilibria(*tables)))


def _support(profile: solver.Profile) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(np.flatnonzero(chances).tolist()) for chances in profile)


@dataclass(frozen=True, eq=False)
class PayoffTable:
    name: str
    sides: tuple[Side, Side]
    runs: Floats  # players × rows × columns × replicates

    @property
    def means(self) -> Floats:
        return self.runs.mean(axis=3)

    def equilibria(self, rng: np.random.Generator) -> list[Equilibrium]:
        """Whole replicates are resampled, since all of their cells share a seed."""
        rows, columns = self.means
        count = self.runs.shape[3]
        draws = rng.integers(count, size=(RESAMPLES * (count > 1), count))
        resampled = [supports(self.runs[..., draw].mean(axis=3)) for draw in draws]
        found = []
        for profile in solver.equilibria(rows, columns):
            if solver.regret(solver.scaled(rows), solver.scaled(columns), profile) < _WORST_REGRET:
                kept = [_support(profile) in one for one in resampled]
                survives = float(np.mean(kept)) if kept else None
                regret = solver.regret(rows, columns, profile)
                found.append(
                    Equilibrium(**self._outcome(profile), regret=regret, survives=survives)
                )
        return found

    def solved(self, rng: np.random.Generator) -> Match:
        rows, columns = self.means
        names = [list(side.strategies) for side in self.sides]
        best = solver.best_responses(rows), solver.best_responses(columns.T).T
        found, shares = self.equilibria(rng), solver.replicator(rows, columns, _TIME)
        top = np.unravel_index(self._welfare.argmax(), rows.shape)
        optimum = Outcome(**self._outcome((np.eye(len(rows))[top[0]], np.eye(len(rows.T))[top[1]])))
        gaps = [optimum.welfare - one.welfare for one in found]
        path, returns_to = solver.best_response_path(rows, columns)
        first, second = (
            Player(name=name, strategies=own, weights=side.payoff, shares=share.tolist())
            for name, own, side, share in zip(
                MATCHES[self.name], names, self.sides, shares, strict=True
            )
        )
        return Match(
            name=self.name,
            players=(first, second),
            cells=[
                Cell.model_validate(
                    {"match": self.name, "row": names[0][r], "column": names[1][c]}
                    | {"row_payoff": estimate(self.runs[0, r, c]), "row_best": best[0][r, c]}
                    | {"column_payoff": estimate(self.runs[1, r, c]), "column_best": best[1][r, c]}
                )
                for r, c in np.ndindex(rows.shape)
            ],
            dominated=[
                Dominated(
                    player=player,
                    strategy=own[one],
                    by=None if by is None else own[by],
                    strictly=strictly,
                )
                for player, own, table in zip(
                    MATCHES[self.name], names, (rows, columns.T), strict=True
                )
                for one, by, strictly in solver.dominance(table)
            ],
            equilibria=found,
            ties=bool(best[0].sum() > len(names[1]) or best[1].sum() > len(names[0])),
            commitments=list(self._commitments(found)),
            optimum=optimum,
            gap=(min(gaps), max(gaps)),
            path=path,
            returns_to=returns_to,
        )

    @property
    def _welfare(self) -> Floats:
        return np.tensordot([side.welfare or 0.0 for side in self.sides], self.means, 1)

    def _commitments(self, found: list[Equilibrium]) -> Iterator[Commitment]:
        rows, columns = self.means
        for leader, key in zip(MATCHES[self.name], ("row_payoff", "column_payoff"), strict=True):
            for mixed in (False, True):
                if key == "row_payoff":
                    outcome = self._outcome(solver.commitment(rows, columns, mixed))
                else:
                    y, x = solver.commitment(columns.T, rows.T, mixed)
                    outcome = self._outcome((x, y))
                gain = outcome[key] - max(getattr(one, key) for one in found)
                yield Commitment(**outcome, leader=leader, mixed=mixed, gain=round(gain, 9))

    def _outcome(self, profile: solver.Profile) -> dict[str, Any]:
        used = (
            {
                name: chance
                for name, chance in zip(side.strategies, own, strict=True)
                if chance > 1e-9
            }
            for side, own in zip(self.sides, profile, strict=True)
        )
        values = (profile[0] @ table @ profile[1] for table in (*self.means, self._welfare))
        return dict(zip(Outcome.model_fields, (*used, *values), strict=True))
