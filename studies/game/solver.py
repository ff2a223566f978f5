"""Two-player games as two payoff tables, the row player's and the column player's."""

from itertools import combinations

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import linprog
from scipy.special import softmax

from ...simulator.arrays import Bools, Floats

TOLERANCE = 1e-9  # of a player's range of payoffs
Profile = tuple[Floats, Floats]  # each player's chances of its strategies
Cell = tuple[int, int]


def scaled(table: Floats) -> Floats:
    """From 0 to 1, which changes no preference. Differences of rounding alone are not blown up."""
    span = float(np.ptp(table))
    return (table - table.min()) / span if span > 1e-12 * abs(table).max() else table * 0.0


def best_responses(own: Floats) -> Bools:
    """For a table with the player's strategies as rows: which are best against each column."""
    own = scaled(own)
    return own >= own.max(axis=0) - TOLERANCE


def regret(rows: Floats, columns: Floats, profile: Profile) -> float:
    """The most that either player would gain by changing alone."""
    x, y = profile
    return float(max((rows @ y).max() - x @ rows @ y, (x @ columns).max() - x @ columns @ y, 0))


def equilibria(rows: Floats, columns: Floats) -> list[Profile]:
    """Every extreme Nash equilibrium, pure ones first.

    They are the pairs of vertices of the best-response polytopes that between them have every
    label (von Stengel 2007). Unlike enumerating supports of equal size, that holds with ties too.
    """
    xs, unplayed_rows, best_columns = _vertices(scaled(columns).T + 1)
    ys, unplayed_columns, best_rows = _vertices(scaled(rows) + 1)
    fits = (unplayed_rows[:, None] | best_rows[None]).all(axis=2)
    fits &= (best_columns[:, None] | unplayed_columns[None]).all(axis=2)
    found = [(xs[one], ys[other]) for one, other in np.argwhere(fits)]
    return sorted(found, key=lambda pair: (np.count_nonzero(both := np.hstack(pair)), *-both))


def _vertices(other: Floats) -> tuple[Floats, Bools, Bools]:
    """Of {z ≥ 0, other @ z ≤ 1}, as chances; which are 0; and the other's best responses."""
    size = other.shape[1]
    sides, limits = np.vstack([-np.eye(size), other]), np.repeat([0.0, 1.0], [size, len(other)])
    chosen = np.array(list(combinations(range(len(sides)), size)))[1:]  # the first is the origin
    chosen = chosen[abs(np.linalg.det(sides[chosen])) > 1e-13]
    points = np.linalg.solve(sides[chosen], limits[chosen][..., None])[..., 0]
    slack = limits - points @ sides.T
    inside = (slack > -TOLERANCE).all(axis=1)
    tight, first = np.unique(slack[inside] < TOLERANCE, axis=0, return_index=True)
    points = np.where(tight[:, :size], 0, points[inside][first])
    return points / points.sum(axis=1, keepdims=True), tight[:, :size], tight[:, size:]


def dominance(own: Floats) -> list[tuple[int, int | None, bool]]:
    """Each dominated row; the row that does it, or None for a mixture; and whether strictly."""
    own, found = scaled(own), []
    for row in range(len(own)):
        leads = own - own[row]
        strict = (leads > TOLERANCE).all(axis=1)
        weak = (leads > -TOLERANCE).all(axis=1) & (leads > TOLERANCE).any(axis=1)
        if strict.any():
            found.append((row, int(strict.argmax()), True))
        elif _assured(leads) > 100 * TOLERANCE:
            found.append((row, None, True))
        elif weak.any():
            found.append((row, int(weak.argmax()), False))
    return found


def _assured(table: Floats) -> float:
    """The most that a mixture of the rows gets against every column."""
    rows, columns = table.shape
    answer = linprog(
        np.append(np.zeros(rows), -1),
        np.hstack([-table.T, np.ones((columns, 1))]),
        np.zeros(columns),
        [np.append(np.ones(rows), 0)],
        [1],
        [(0, None)] * rows + [(None, None)],
    )
    return -float(answer.fun or 0)


def commitment(leader: Floats, follower: Floats, mixed: bool) -> Profile:
    """Stackelberg's outcome when the row player leads. An indifferent follower obliges it.

    For a mixture there is one linear program for each reply (Conitzer & Sandholm 2006).
    """
    own, theirs = scaled(leader), scaled(follower)
    rows, columns = own.shape
    options = [
        (np.eye(rows)[r], np.eye(columns)[c]) for r, c in np.argwhere(best_responses(follower.T).T)
    ]
    for reply in range(columns if mixed else 0):
        tempts = (theirs - theirs[:, [reply]]).T
        answer = linprog(-own[:, reply], tempts, np.zeros(columns), np.ones((1, rows)), [1])
        if answer.success:
            options.append((np.clip(answer.x, 0, 1), np.eye(columns)[reply]))
    return max(options, key=lambda pair: round(float(pair[0] @ own @ pair[1]), 7))


def best_response_path(rows: Floats, columns: Floats) -> tuple[list[Cell], int]:
    """From the first cell, players take turns to reply, and move only for a gain.

    Gives the cells, and the place that the last one leads back to: its own, if play rests there.
    """
    best = best_responses(rows), best_responses(columns.T).T
    path: list[Cell] = [(0, 0)]
    while True:
        row, column = path[-1]
        if not best[0][row, column]:
            row = int(best[0][:, column].argmax())
        elif not best[1][row, column]:
            column = int(best[1][row].argmax())
        if (row, column) in path:
            return path, path.index((row, column))
        path.append((row, column))


def replicator(rows: Floats, columns: Floats, time: int) -> tuple[Floats, Floats]:
    """Each side's shares at times 0, 1, ... from an even start, with payoffs scaled to 0 to 1."""
    own, theirs, split = scaled(rows), scaled(columns), len(rows)

    def growth(_: float, logs: Floats) -> Floats:
        return np.append(own @ softmax(logs[split:]), softmax(logs[:split]) @ theirs)

    start = np.zeros(sum(rows.shape))
    logs = solve_ivp(growth, (0, time), start, t_eval=range(time + 1), rtol=1e-9, atol=1e-9).y
    return softmax(logs[:split], axis=0), softmax(logs[split:], axis=0)
