"""The report of a game: the equilibria, the payoff table, and the dynamics."""

from collections.abc import Sequence
from functools import reduce

from rich.console import RenderableType
from rich.table import Table

from ...studies.estimates import Estimate
from ...studies.game.records import Adoption, Cell, Game, Match, Outcome
from .. import charts, tables
from ..ending import ending
from ..formats import Csv, Tables, as_csv, records_csv
from ..kind import Kind
from ..setting import data_lines
from ..terminal import Parts, heading, pairs, paragraph
from ..words import BLANK, counted, listed, percent, plus_or_minus
from .findings import findings, mixture, number, title

_SHOWN = 12  # equilibria


def _equilibria(game: Game) -> Csv:
    points = [("", match.name, match.equilibria) for match in game.matches]
    points += [(point.setting, point.match, point.equilibria) for point in game.sweep]
    rows = [
        {"setting": setting, "match": match}
        | one.model_dump()
        | {"rows": mixture(one.rows), "columns": mixture(one.columns)}
        for setting, match, found in points
        for one in found
    ]
    return as_csv(rows)


TABLES: Tables[Game] = {
    "payoffs.csv": lambda game: records_csv([c for one in game.matches for c in one.cells], Cell),
    "equilibria.csv": _equilibria,
    "adoption.csv": lambda game: records_csv(game.adoption, Adoption),
}


def report(game: Game) -> Parts:
    answer, *rest = findings(game)
    yield paragraph(answer, "bold")
    yield heading(f"{game.name}: {counted(game.replicates, 'replicate')} from seed {game.seed}")
    weights = [
        (player.name.capitalize(), ", ".join(f"{w:g} × {m}" for m, w in player.weights.items()))
        for match in game.matches
        for player in match.players
    ]
    yield pairs([*data_lines(game.data), *weights])
    for match in game.matches:
        yield from _payoffs(match)
        yield from _outcomes(match)
        yield from _dynamics(match)
    if game.adoption:
        yield from _crowd(game)
    if game.sweep:
        yield from _sweep(game)
    caveat = (
        f"{counted(game.runs, 'run')}. Payoffs are assumptions, and each side has only the "
        "strategies listed. Users move as one. Few replicates make an equilibrium look "
        "firmer than it is."
    )
    yield from ending(game, rest, [caveat])


def _spread(one: Estimate) -> str:
    return plus_or_minus(one, number)


def _named(*headers: str, names: int) -> Table:
    table = tables.grid(*headers)
    for column in table.columns[:names]:
        column.justify = "left"
    return table


def _payoffs(match: Match) -> Parts:
    first, second = (player.name for player in match.players)
    yield heading(f"{title(match)}: payoffs")
    table = _named(first, second, f"to {first}", f"to {second}", "", names=2)
    for cell in match.cells:
        table.add_row(
            paragraph(cell.row),
            paragraph(cell.column),
            "*" * cell.row_best + _spread(cell.row_payoff),
            "*" * cell.column_best + _spread(cell.column_payoff),
            "equilibrium" * (cell.row_best and cell.column_best),
        )
    yield table
    yield paragraph("*: a best response to the other's strategy. ±: the 95% interval.", "dim")


def _cells(one: Outcome) -> list[RenderableType]:
    payoffs = f"{number(one.row_payoff)}, {number(one.column_payoff)}"
    return [paragraph(mixture(one.rows)), paragraph(mixture(one.columns)), payoffs]


def _share(survives: float | None) -> str:
    return BLANK if survives is None else percent(survives)


def _outcomes(match: Match) -> Parts:
    yield heading("Equilibria, commitment and the optimum")
    table = _named("", *(player.name for player in match.players), "payoffs", "survives", names=3)
    for one in match.equilibria[:_SHOWN]:
        sort = "Nash, " + ("pure" if len(one.rows) + len(one.columns) == 2 else "mixed")
        table.add_row(sort, *_cells(one), _share(one.survives))
    for pure, mixed in zip(match.commitments[::2], match.commitments[1::2], strict=True):
        table.add_row(f"{pure.leader} first", *_cells(pure), "")
        if mixed.gain > pure.gain:
            table.add_row("  if it can mix", *_cells(mixed), "")
    table.add_row("optimum", *_cells(match.optimum), "")
    yield table
    regret = max(one.regret for one in match.equilibria)
    yield paragraph(
        f"In no equilibrium could a side gain over {max(regret, 1e-12):.0e} by changing alone. "
        "survives: how often resampled runs give one with the same strategies. first: "
        "Stackelberg's outcome, where a follower who is indifferent obliges the leader."
        + " Some best responses tie, so blends of these equilibria may be equilibria too."
        * match.ties
        + f" --json has all {len(match.equilibria)}." * (len(match.equilibria) > _SHOWN),
        "dim",
    )


def _lettered(names: Sequence[str]) -> list[str]:
    return [f"{chr(ord('A') + place)} {name}" for place, name in enumerate(names)]


def _dynamics(match: Match) -> Parts:
    yield heading("Best responses in turn, and replicator dynamics")
    rows, columns = (player.strategies for player in match.players)
    path = [f"{rows[row]} / {columns[column]}" for row, column in match.path]
    loop = match.path[match.returns_to :]
    end = f"back to {path[match.returns_to]}" if len(loop) > 1 else "it rests there"
    yield paragraph(f"{' → '.join(path)}; {end}.")
    turns, drawn = [*match.path, *loop, *loop[:1]], []
    for side, player in enumerate(match.players):
        moves = {"": {turn: cell[side] for turn, cell in enumerate(turns)}}
        heights = [name[0] for name in _lettered(player.strategies)]
        drawn.append(charts.Chart(f"{player.name}: reply by turn", moves, heights=heights))
    for player in match.players:
        shares = zip(_lettered(player.strategies), player.shares, strict=True)
        series = {name: dict(enumerate(line)) for name, line in shares}
        drawn.append(charts.Chart(f"{player.name}: shares over time", series, share=True))
    yield charts.side_by_side(drawn)
    yield pairs((player.name, ", ".join(_lettered(player.strategies))) for player in match.players)


def _crowd(game: Game) -> Parts:
    yield heading("Among users: to cloak or not, as more people do")
    table = tables.grid("share who cloak", "C: cloaking", "N: not cloaking", "advantage")
    for one in game.adoption:
        table.add_row(percent(one.share), *map(_spread, (one.cloaking, one.showing, one.advantage)))
    yield table
    series = {
        name: {100 * one.share: getattr(one, side).value for one in game.adoption}
        for name, side in (("Cloaking", "cloaking"), ("Not cloaking", "showing"))
    }
    marks = {"Stable": {100 * rest.share: 0.0 for rest in game.rests if rest.stable}}
    yield ""
    yield charts.Chart("payoff, by % who cloak", series | marks, last=100, loose=("Stable",))
    yield paragraph("S marks a share that is stable.", "dim")


def _sweep(game: Game) -> Parts:
    keys = [sweep.partition("=")[0] for sweep in game.swept]
    yield heading(f"Equilibria along the sweep of {listed(keys)}")
    table = _named("", "", "", "payoffs", "survives", names=3)
    for point in game.sweep:
        values = reduce(lambda text, key: text.replace(f"{key}=", "", 1), keys, point.setting)
        for place, one in enumerate(point.equilibria[:_SHOWN]):
            table.add_row(paragraph(values * (not place)), *_cells(one), _share(one.survives))
    yield table


KIND = Kind(Game, report, findings, TABLES)
