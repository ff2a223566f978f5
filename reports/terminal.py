"""How every report is laid out in the terminal."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ..simulator.errors import InputError
from .words import harmless

WIDEST = 100
HEADING = "bold cyan"

Parts = Iterator[RenderableType]


def console(stderr: bool = False, **options: Any) -> Console:
    """It reads no markup, so that a name such as `[bold]` stays text."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, **options)


def show(parts: Iterable[RenderableType]) -> None:
    write(rendered(parts, console()) + "\n")


def note(text: str) -> None:
    """On standard error, apart from the results."""
    write(harmless(text) + "\n", sys.stderr)


def write(text: str, stream: TextIO | None = None) -> None:
    """A reader who leaves early, as `head` does, changes neither the work nor the exit status."""
    if not (stream := stream or sys.stdout):  # it was closed before the start
        return
    try:
        print(text, end="", file=stream, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or the last flush fails too
        if stream is sys.stdout and not isinstance(error, BrokenPipeError):
            raise InputError(f"standard output: {error.strerror}. Send it elsewhere.") from error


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
