"""Working on a result, saving it and printing it, the same way for every command."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ..studies.progress import Progress
from .interrupts import interruptible
from .options import BREACHED, FAILED, INTERRUPTED

if TYPE_CHECKING:
    from ..simulator.results import Document

_KEEP_RUNS = ("audit", "compare", "game")


@dataclass(frozen=True)
class Delivery:
    out: Path | None
    overwrite: bool
    json: bool

    def check(self, kind: str) -> None:
        """Before the work, so that none is wasted."""
        if self.out:
            from ..reports import store

            store.check_room(self.out, kind, self.overwrite)

    @contextmanager
    def study(self, kind: str) -> Iterator[Progress]:
        """For the work on a result. It gets a progress bar, and Ctrl-C exits."""
        from ..reports import live, terminal

        with live.watching() as watch, interruptible() as interrupt:

            def progress(what: str, done: int, total: int) -> None:
                if interrupt.came:
                    raise KeyboardInterrupt
                watch.doing(what, done, total)

            watch.doing("Starting")
            self.check(kind)
            yield progress
        if interrupt.came:
            kept = " Finished runs are kept: the same command does the rest."
            terminal.note("Stopped." + kept * (kind in _KEEP_RUNS))
            raise typer.Exit(INTERRUPTED)

    def deliver(self, result: Document) -> None:
        """Shows it, and exits with a status that says if a run failed or a limit is not met."""
        self.show(result)
        if not result.succeeded:
            raise typer.Exit(BREACHED if result.complete else FAILED)

    def show(self, result: Document) -> None:
        """Saving comes first, and printing happens anyway, so that neither failure loses it."""
        from ..reports import store, terminal
        from ..reports.kinds import KINDS

        kind = KINDS[result.kind]
        try:
            if self.out:
                store.save(self.out, result, self.overwrite)
        finally:
            if self.json:
                terminal.write(kind.summary(result))
            else:
                terminal.show(kind.report(result))
        if self.out:
            terminal.note(f"Saved {len(kind.file_names)} files in {self.out}")
