"""How every report is laid out in the terminal."""

from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from .words import harmless

WIDEST = 100


def console(stderr: bool = False) -> Console:
    """It reads no markup, so that a name such as `[bold]` stays text."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(parts: Iterable[RenderableType]) -> None:
    """Print a report, with no spaces left at the ends of its lines."""
    screen = console()
    with screen.capture() as captured:
        for part in parts:
            screen.print(part, width=min(screen.width, WIDEST))
    print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)


def heading(text: str) -> Text:
    return Text("\n" + harmless(text), style="bold cyan")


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
