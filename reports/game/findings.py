"""A solved game in plain sentences."""

from collections.abc import Iterator, Mapping, Sequence

from ...studies.game.records import Equilibrium, Game, Match, Outcome
from ..words import listed, percent

_SHAKY = 0.8


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:.3f}" if abs(value) < 10 else f"{value:,.1f}"


def mixture(chances: Mapping[str, float]) -> str:
    if len(chances) == 1:
        return next(iter(chances))
    return " + ".join(f"{percent(chance)} {name}" for name, chance in chances.items())


def pair(outcome: Outcome) -> str:
    return f"'{mixture(outcome.rows)}' against '{mixture(outcome.columns)}'"


def several(found: Sequence[Equilibrium]) -> str:
    return listed([*map(pair, found[:3]), *[f"{len(found) - 3} more"] * (len(found) > 3)], " or ")


def title(match: Match) -> str:
    first, second = (player.name for player in match.players)
    return f"{first} against the {second}".capitalize().replace("Platform", "The platform")


def findings(game: Game) -> list[str]:
    """The equilibria, then the rest."""
    return [
        " ".join(map(_answer, game.matches)),
        *(sentence for match in game.matches for sentence in _match(match)),
        *_crowd(game),
        *_sweep(game),
    ]


def _answer(match: Match) -> str:
    found = sorted(match.equilibria, key=lambda one: -(one.survives or 0))
    which = (
        "the equilibrium is" if len(found) == 1 else f"of {len(found)} equilibria the firmest is"
    )
    firm = "; one replicate cannot tell how firm that is"
    if (survives := found[0].survives) is not None:
        firm = f", which survives {'only ' * (survives < _SHAKY)}{percent(survives)} of resamples"
    return f"{title(match)}: {which} {pair(found[0])}{firm}."


def _match(match: Match) -> Iterator[str]:
    for one in match.dominated:
        by = f"'{one.by}'" if one.by else "a mixture of the others"
        how = "is always under that of" if one.strictly else "never beats that of"
        yield f"For the {one.player}, '{one.strategy}' is dominated: its mean {how} {by}."
    least, most = map(number, match.gap)
    if match.gap[1] < 1e-9:
        yield f"Equilibrium reaches the social optimum, {pair(match.optimum)}."
    else:
        yield (
            f"The social optimum is {pair(match.optimum)}. Equilibrium falls short of it by "
            f"{least if least == most else f'{least} to {most}'}."
        )
    for player in match.players:
        own = [one for one in match.commitments if one.leader == player.name]
        if (best := max(own, key=lambda one: one.gain)).gain > 1e-9:
            yield (
                f"By committing first, the {player.name} would gain {number(best.gain)} over any "
                f"equilibrium, with {pair(best)}."
            )
        else:
            yield f"Committing first would gain the {player.name} nothing over equilibrium."
    if (length := len(match.path) - match.returns_to) > 1:
        yield f"Taking turns at best responses never settles: it goes round {length} cells."


def _crowd(game: Game) -> Iterator[str]:
    for rest in game.rests:
        who = {0.0: "nobody cloaks", 1.0: "everyone cloaks"}.get(
            rest.share, f"about {percent(rest.share)} cloak"
        )
        sort = "a stable point" if rest.stable else "a tipping point"
        unclear = ", but the runs do not show that clearly" * (not rest.clear)
        place = f"{sort} where {who}{unclear}"
        yield f"If each user chooses alone, and not all as one, there is {place}."


def _sweep(game: Game) -> Iterator[str]:
    for flip in game.flips:
        about = "" if flip.about is None else f", first at about {flip.about:.2g}"
        yield (
            f"Between {flip.before.setting} and {flip.after.setting} the equilibrium flips{about}: "
            f"from {several(flip.before.equilibria)} to {several(flip.after.equilibria)}."
        )
    if game.sweep and not game.flips:
        yield "Between neighbouring values of the sweep, no equilibrium changes its strategies."
