"""Draws the README's picture from a real run of the demo: `make docs`."""

import io
import re
from pathlib import Path

from rich.columns import Columns
from rich.text import Text

import cloaksim
from cloaksim.reports import terminal
from cloaksim.reports.kinds import KINDS

PICTURE = Path(__file__).with_name("report.svg")
CELL = 12.2  # the width that rich gives a character


def draw() -> str:
    """The report's answer, and its first two charts."""
    answer, *parts = KINDS["run"].report(cloaksim.run("arms-race").result)
    charts = next(part for part in parts if isinstance(part, Columns))
    screen = terminal.console(file=io.StringIO(), width=80, record=True)
    for part in (answer, Text("\n…\n", style="dim"), Columns(charts.renderables[:2], (1, 2))):
        screen.print(part)
    picture = screen.export_svg(title="cloaksim run arms-race", unique_id="report")
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)  # they are downloads
    return re.sub(r'x="([\d.]+)"( y="[\d.]+") textLength="([\d.]+)"', on_the_grid, picture)


def on_the_grid(text: re.Match[str]) -> str:
    """Places each character, since a reader's font may set Braille dots wider than letters."""
    places = (float(text[1]) + CELL * place for place in range(round(float(text[3]) / CELL)))
    return f'x="{" ".join(f"{place:.1f}" for place in places)}"{text[2]}'


if __name__ == "__main__":
    PICTURE.write_text(draw(), encoding="utf-8")
