"""Small terminal charts. Each has one line, so that none needs colour."""

import math
from collections.abc import Sequence
from typing import Any

import plotext
from rich.columns import Columns
from rich.text import Text

from ..simulator.auditor.metrics import METRICS
from ..simulator.results import Row
from .words import percent

WIDTH, HEIGHT = 38, 11
_TITLES = {
    "protected": "cloakers who are untargeted",
    "effort": "Likes that a target must hide",
    "displaced": "people displaced into targeting",
    "victims": "people read by attackers",
    "exposed": "holders of the trait targeted",
    "quality": "recommendation quality",
}


def over_steps(rows: Sequence[Row], most: int = 4) -> Columns | None:
    """The first `most` metrics that change."""
    charts = []
    for metric, title in _TITLES.items():
        points: Any = {row["step"]: row[metric] for row in rows if row[metric] is not None}
        if len(set(points.values())) > 1 and len(charts) < most:
            share = METRICS[metric].unit == "share"
            charts.append(line(title, points, len(rows) - 1, share))
    return Columns(charts, padding=(1, 2)) if charts else None


def line(title: str, points: dict[int, float], last: int, share: bool) -> Text:
    """Both axes start at 0."""
    figure: Any = plotext.figure
    figure.clear()
    plotext.terminal.limit(False, False)
    figure.plot_size(WIDTH, HEIGHT)
    figure.title(title)
    figure.draw(figure.signal(list(points), list(points.values()), marker="braille").lines())
    steps = list(range(0, last + 1, max(int(_round_up(last / 6)), 1)))
    figure.ruler("x").ticks(steps, [str(step) for step in steps]).lim(0, last)
    half = _round_up(max(points.values()) / 2)
    heights = [0, half, 2 * half]
    labels = [percent(height) if share else f"{height:,g}" for height in heights]
    figure.ruler("y").ticks(heights, labels).lim(0, 2 * half)
    lines = figure.build().string(True).rstrip().splitlines()
    return Text("\n".join(line.rstrip() for line in lines), no_wrap=True)


def _round_up(value: float) -> float:
    power = 10 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 3, 4, 5, 10) if step * power >= value * 0.999999)
