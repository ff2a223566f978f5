"""How every report is laid out in the terminal."""

from collections.abc import Iterable
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from .words import harmless

WIDEST = 100
HEADING = "bold cyan"


def console(stderr: bool = False, **options: Any) -> Console:
    """It reads no markup, so that a name such as `[bold]` stays text."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, **options)


def show(parts: Iterable[RenderableType]) -> None:
    print(rendered(parts, console()), flush=True)


def rendered(parts: Iterable[RenderableType], screen: Console) -> str:
    """With no spaces left at the ends of its lines."""
    with screen.capture() as captured:
        for part in parts:
            screen.print(part, width=min(screen.width, WIDEST))
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def heading(text: str) -> Text:
    return Text("\n" + harmless(text), style=HEADING)


def paragraph(text: str, style: str = "") -> Text:
    return Text(harmless(text), style=style)


def pairs(rows: Iterable[tuple[str, str]]) -> Table:
    """Labels on the left, and text that wraps on the right."""
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in rows:
        table.add_row(paragraph(label), paragraph(text))
    return table


def bullets(sentences: Iterable[str]) -> Table:
    return pairs(("-", sentence) for sentence in sentences)
