"""Charts, and how the terminal draws them. None needs colour."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import plotext
from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from ..simulator.auditor.metrics import METRICS
from ..simulator.results import Result
from ..studies.estimates import Estimate
from .tables import grid
from .terminal import paragraph
from .words import BLANK, percent

WIDTH, HEIGHT = 38, 11
_TALL = 17
_STRIP = 27
_TITLES = {
    "protected": "cloakers who are untargeted",
    "displaced": "people displaced into targeting",
    "effort": "Likes that a target must hide",
    "exposed": "holders of the trait targeted",
    "quality": "recommendation quality",
}


@dataclass(frozen=True, eq=False)
class Chart:
    """Where there are several series, the first letter of each one's name stands for it."""

    title: str
    series: Mapping[str, Mapping[Any, float]]
    share: bool = False
    last: int = 0  # the axis runs at least this far
    level: float | None = None  # such as a cutoff
    marks: Sequence[str] = ()  # the names of the places 0, 1, 2, ... where steps are uneven
    joined: bool = True
    across: str = ""  # what the axis is, where the title does not say
    heights: Sequence[str] = ()  # the names of the values 0, 1, 2, ... where they are choices
    loose: Sequence[str] = ()  # series whose points are not joined

    def __rich__(self) -> Text:
        """The vertical axis includes 0."""
        several = len(self.series) > 1
        figure = _figure(self.title, _TALL if several else HEIGHT)
        drawn = [(name, points) for name, points in self.series.items() if points]
        places = [place for _, points in drawn for place in points]
        last = max(self.last, *places, 1)
        if self.level is not None:
            figure.draw(figure.signal([0, last], [self.level] * 2, marker="-").lines())
        drawn = drawn[::-1] if self.joined else drawn
        for points in [points for name, points in drawn if self.joined and name not in self.loose]:
            marker = "·" if several else "braille"
            figure.draw(figure.signal(list(points), list(points.values()), marker=marker).lines())
        for name, points in drawn * several:
            some = list(points)[:: len(points) // 12 + 1]
            figure.draw(figure.signal(some, [points[at] for at in some], marker=name[0]))
        if self.joined:
            _steps(figure, last, self.marks)
        else:
            _span(figure, places)
        heights = [value for _, points in drawn for value in points.values()]
        if names := list(self.heights):
            figure.ruler("y").ticks(list(range(len(names))), names).lim(0, max(len(names) - 1, 1))
        else:
            _heights(figure, [self.level or 0, *heights], self.share)
        return _drawn(figure)


@dataclass(frozen=True)
class Intervals:
    """Differences on one scale."""

    rows: Sequence[tuple[str, Estimate | None]]
    title = "differences, with their 95% intervals"

    def __rich__(self) -> Table:
        return _strips(self.rows)


def of_run(result: Result, most: int = 4) -> Columns | None:
    """The survival curve and the victims, then the first metrics that change."""
    charts = []
    if len(result.survival) > 1:
        curve = {0: 1.0} | {point.steps: point.share for point in result.survival}
        charts.append(line("cloaks that last this many steps", curve, share=True))
    charts += filter(None, [victims(result)])
    for metric, title in _TITLES.items():
        points: Any = {row["step"]: row[metric] for row in result.steps if row[metric] is not None}
        if len(set(points.values())) > 1 and len(charts) < most:
            share, last = METRICS[metric].unit == "share", len(result.steps) - 1
            charts.append(Chart(title, {"": points}, share, last, across="step"))
    return side_by_side(charts) if charts else None


def victims(result: Result) -> Chart | None:
    if not result.steps[-1]["victims"]:
        return None
    read, most = {0: 0.0}, 0.0
    for one in result.discoveries:
        read.setdefault(max(one.queries - 1, 0), most)  # nobody is read by halves
        read[one.queries] = most = one.victims
    spent: Any = result.steps[-1]["queries"]
    return line("people read, against queries", read | {spent: most})


def side_by_side(charts: Sequence[Chart]) -> Columns:
    return Columns(charts, padding=(1, 2))


def line(
    title: str, points: dict[int, float], share: bool = False, level: float | None = None
) -> Chart:
    return Chart(title, {"": points}, share, level=level)


def lines(title: str, series: Mapping[str, Sequence[float | None]], share: bool) -> Chart:
    last = max(map(len, series.values())) - 1
    known = {name: _known(values) for name, values in series.items()}
    return Chart(title, known, share, last, across="step")


def along(
    title: str, marks: Sequence[str], values: Sequence[float | None], share: bool = False
) -> Chart:
    return Chart(title, {"": _known(values) or {0: 0.0}}, share, len(marks) - 1, marks=marks)


def scatter(
    up: str, across: str, points: Mapping[str, tuple[float | None, float | None]], share: bool
) -> Chart | None:
    """If they are not all in one place."""
    known = {name: (x, y) for name, (x, y) in points.items() if x is not None and y is not None}
    if len(set(known.values())) < 2:
        return None
    series = {name: {x: y} for name, (x, y) in known.items()}
    return Chart(f"{up} against {across}", series, share, joined=False, across=across)


def _known(values: Sequence[float | None]) -> dict[int, float]:
    return {place: value for place, value in enumerate(values) if value is not None}


def _span(figure: Any, places: list[float]) -> None:
    room = max((max(places) - min(places)) / 10, 0.01)
    ends = [min(places) - room, max(places) + room]
    ticks = [ends[0], sum(ends) / 2, ends[1]]
    figure.ruler("x").ticks(ticks, [f"{tick:.2f}" for tick in ticks]).lim(*ends)


def _figure(title: str, height: int = HEIGHT) -> Any:
    figure: Any = plotext.figure
    figure.clear()
    plotext.terminal.limit(False, False)
    figure.plot_size(WIDTH, height)
    figure.title(title)
    return figure


def _steps(figure: Any, last: int, marks: Sequence[str]) -> None:
    steps = list(range(0, last + 1, max(int(_round_up(last / 6)), 1)))
    names = [marks[n] if marks else _short(n) for n in steps if not marks or n < len(marks)]
    figure.ruler("x").ticks(steps[: len(names)], names).lim(0, last)


def _heights(figure: Any, values: list[float], share: bool) -> None:
    values = [0, *values]
    stride = _round_up((max(values) - min(values)) / 2 or 0.5)
    ends = (
        math.floor(min(values) / stride),
        max(math.ceil(max(values) / stride - 1e-6), int(min(values) >= 0)),
    )
    heights = [stride * place for place in range(ends[0], ends[1] + 1)]
    labels = [percent(height) if share else f"{height:,g}" for height in heights]
    figure.ruler("y").ticks(heights, labels).lim(heights[0], heights[-1])


def _drawn(figure: Any) -> Text:
    rows = figure.build().string(True).rstrip().splitlines()
    return Text("\n".join(row.rstrip() for row in rows), no_wrap=True)


def _short(count: int) -> str:
    size, unit = (10**6, "M") if count >= 10**6 else (1000, "k") if count >= 1000 else (1, "")
    return f"{count / size:g}{unit}"


def _strips(rows: Sequence[tuple[str, Estimate | None]]) -> Table:
    """A bar that runs far past the others ends in an arrow."""
    values = [0.0, *(estimate.value for _, estimate in rows if estimate)]
    ends = [end for _, one in rows if one for end in (one.low, one.high) if end is not None]
    room = max((max(values) - min(values)) / 2, median(map(abs, ends or [1.0])))
    low = max(min(values + ends), min(values) - room)
    span = min(max(values + ends), max(values) + room) - low or 1.0

    def place(value: float) -> int:
        return round((value - low) / span * (_STRIP - 1))

    table = grid("", "difference", "95% interval", "")
    for name, one in rows:
        strip, interval = [" "] * _STRIP, BLANK
        if one and one.low is not None and one.high is not None:
            interval, left, right = (
                f"{one.low:.1f} to {one.high:.1f}",
                place(one.low),
                place(one.high),
            )
            strip = ["─" if left <= at <= right else " " for at in range(_STRIP)]
            strip[0], strip[-1] = (
                "<" if left < 0 else strip[0],
                ">" if right >= _STRIP else strip[-1],
            )
        strip[place(0)] = "|"
        if one:
            strip[place(one.value)] = "●"
        value = f"{one.value:.1f}" if one else BLANK
        table.add_row(paragraph(name), value, interval, Text("".join(strip), no_wrap=True))
    return table


def _round_up(value: float) -> float:
    power = 10 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 3, 4, 5, 10) if step * power >= value * 0.999999)
