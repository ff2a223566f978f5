"""The figures of a hammock graph. docs/model/weak-ties.md gives the conventions."""

from ..results import Record


class Level(Record):
    """The social graph at one hammock width. None cannot be measured."""

    width: int
    edges: int
    components: int
    largest: int  # people in the largest component
    tied: int  # people with any tie
    islands: int  # components with at least a twentieth of the people, and two
    items: int  # that the largest component has rated
    length: float | None  # hammocks between two people: the harmonic mean over all pairs
    connected_length: float | None  # the plain mean, over the pairs that have a path
    item_length: float | None  # from a person to an unrated item in reach, the last hop included
    item_reach: float  # the share of a person's unrated items that are in reach
    clustering: float
    strong: int  # edges that are in a triad
    weak: int  # those that are in none
    bridges: int | None  # weak edges whose loss would split a component
    benefit: float
    risk: float | None = None
    intervals: dict[str, tuple[float, float]]  # 95%, for the figures that are from a sample
