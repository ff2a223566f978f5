"""The reports' charts, drawn as SVG."""

import io
import warnings
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..charts import Chart, Intervals
from ..words import harmless

_MARKERS = "osD^vP*X"
_STYLE: Any = {
    "text.parse_math": False,  # a name may have dollar signs
    "svg.hashsalt": "cloaksim",
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
}


def svg(chart: Chart | Intervals) -> str:
    # The browser sets the text, so a glyph that matplotlib's font lacks does no harm.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _chart(chart) if isinstance(chart, Chart) else _intervals(chart)
        figure.savefig(
            text := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None}
        )
    return text.getvalue()


def _chart(chart: Chart) -> Figure:
    named = len(chart.series) > 1
    height = 2.9 + 0.19 * named * -(-len(chart.series) // 2)
    figure = Figure(figsize=(4.4, min(height, 8)), layout="constrained")
    axes = figure.add_subplot(title=chart.title, xlabel=chart.across)
    for place, (name, points) in enumerate(chart.series.items()):
        style = _MARKERS[place % len(_MARKERS)] * (len(points) < 40) + "-" * (
            chart.joined and name not in chart.loose
        )
        axes.plot(
            list(points),
            list(points.values()),
            style,
            ms=4 + 3 * (not chart.joined),
            label=_short(name),
        )
    if chart.level is not None:
        axes.axhline(chart.level, color="grey", linestyle="--")
    axes.update_datalim([(axes.dataLim.x0 if any(chart.series.values()) else 0, 0)])
    axes.autoscale_view()
    if chart.share:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if chart.heights:
        axes.set_yticks(range(len(chart.heights)), chart.heights)
    if chart.marks:
        places = range(0, len(chart.marks), -(-len(chart.marks) // 8))
        axes.set_xticks(places, [chart.marks[place] for place in places])
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=chart.joined))
    axes.grid(axis="y", color="#e5e5e5")
    if named and len(chart.series) <= 52:
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def _intervals(chart: Intervals) -> Figure:
    figure = Figure(figsize=(7, 0.8 + 0.2 * len(chart.rows)), layout="constrained")
    axes: Any = figure.add_subplot(xlabel="difference, with its 95% interval")
    for place, (_, one) in enumerate(chart.rows):
        if one:
            axes.plot([one.low, one.high], [place] * 2, "C0-", [one.value], [place], "C0o", ms=4)
    axes.axvline(0, color="grey", linewidth=1)
    axes.set_yticks(range(len(chart.rows)), [_short(name) for name, _ in chart.rows])
    axes.set_ylim(len(chart.rows), -1)
    return figure


def _short(name: str) -> str:
    return harmless(name if len(name) <= 30 else f"{name[:16]}…{name[-13:]}")
