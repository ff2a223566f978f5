"""What shows while work goes on. It is on standard error: live in a terminal, and else as a log."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from rich.console import Group
from rich.live import Live
from rich.progress import (
    BarColumn,
    DownloadColumn,
    Progress,
    SpinnerColumn,
    TextColumn,
    TimeElapsedColumn,
    TransferSpeedColumn,
)

from ..simulator.results import Cast, Row, Step
from . import tables
from .terminal import console, note, paragraph

_ROWS = 12
_LOG_EVERY = 30  # seconds


class Watch:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._bar = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TimeElapsedColumn(),
            console=live.console,
        )
        self._task = self._bar.add_task("", total=None)
        self._rows: deque[Row] = deque(maxlen=_ROWS)
        self._latest = ""
        self._logged = time.monotonic()
        live.update(self._bar)

    def doing(self, what: str, done: int = 0, total: int | None = None) -> None:
        self._bar.update(self._task, description=what, completed=done, total=total)
        if self._live.console.quiet and time.monotonic() > self._logged + _LOG_EVERY:
            note(what)
            self._logged = time.monotonic()

    def stepped(self, step: Step, number: int, steps: int, cast: Cast) -> None:
        self.doing(f"Step {number} of {steps}", number, steps)
        self._rows.append(step.row)
        for event in step.events:
            self._latest = f"step {event.step}: {event.text}"
        table = tables.per_step(tables.at_a_glance(cast), self._rows)
        self._live.update(Group(table, paragraph(self._latest, "dim"), self._bar))


@contextmanager
def watching() -> Iterator[Watch]:
    screen = console(stderr=True)
    screen.quiet = not screen.is_interactive
    with Live(console=screen, transient=True, redirect_stdout=False, redirect_stderr=False) as live:
        yield Watch(live)


class DownloadBar:
    """A progress bar with the methods that pooch calls."""

    def __init__(self, name: str) -> None:
        self.total = 0
        screen = console(stderr=True)
        columns = TextColumn(name), BarColumn(), DownloadColumn(), TransferSpeedColumn()
        self._bar = Progress(*columns, console=screen, disable=not screen.is_interactive)
        self._task = self._bar.add_task("", total=None)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def update(self, count: int) -> None:
        self._bar.update(self._task, advance=count, total=self.total or None)

    def reset(self) -> None:
        self._bar.update(self._task, completed=0)

    def close(self) -> None:
        self._bar.stop()
