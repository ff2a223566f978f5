"""A social graph by width: its table, its charts and its shape in words."""

from collections.abc import Sequence

from rich.table import Table

from ...simulator.ties.records import Level
from ...studies.weak_ties.records import Profile
from .. import charts, tables
from ..words import counted, decimal, percent


def by_width(profile: Profile, levels: Sequence[Level] = ()) -> Table:
    headers = "width edges components islands people items length benefit risk"
    table = tables.grid(*headers.split())
    for level in levels or profile.levels:
        table.add_row(
            *(
                f"{count:,}"
                for count in (level.width, level.edges, level.components, level.islands)
            ),
            percent(level.largest / profile.people),
            percent(level.items / profile.items),
            *map(decimal, (level.length, level.benefit, level.risk)),
        )
    return table


MEANINGS = (
    ("islands", "components that hold at least a twentieth of the people"),
    ("people, items", "the shares that the largest component reaches"),
    ("length", "hammocks between two people: the harmonic mean, so no path counts as endless"),
    ("benefit", "the mean of width / hammocks² from a person to an unrated item; 0 out of reach"),
    ("risk", "the share by which length falls as the hammock narrows by one, to this width"),
)


def chart(profile: Profile, figure: str, title: str) -> charts.Chart:
    """Risk only where most people have a tie: beyond that it is the graph fading out."""
    levels = [one for one in profile.levels if figure != "risk" or 2 * one.tied >= profile.people]
    return charts.along(
        title, [str(one.width) for one in levels], [getattr(one, figure) for one in levels]
    )


def shape(profile: Profile) -> str:
    if profile.shape == "no ties":
        return "has no ties at any width"
    if profile.shape == "clam shells":
        return "nests like clam shells: a wider hammock leaves one core, smaller each time"
    level = next(one for one in profile.levels if one.width == profile.splits_at)
    return f"falls into {counted(level.islands, 'island')} at width {level.width}"
