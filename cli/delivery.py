"""Saving and printing a result, the same way for every command."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from .options import BREACHED, FAILED

if TYPE_CHECKING:
    from ..simulator.results import Document


@dataclass(frozen=True)
class Delivery:
    out: Path | None
    overwrite: bool
    json: bool

    def check(self, kind: str) -> None:
        """Before the work, so that none is wasted."""
        from ..reports import store

        if self.out:
            store.check_room(self.out, kind, self.overwrite)

    def deliver(self, result: Document) -> None:
        """Shows it, and exits with a status that says if a run failed or a limit is not met."""
        self.show(result)
        if not (result.complete and result.passed):
            raise typer.Exit(BREACHED if result.complete else FAILED)

    def show(self, result: Document) -> None:
        """Saving comes first, and printing happens anyway, so that neither failure loses it."""
        from ..reports import store, terminal
        from ..reports.kinds import KINDS
        from ..reports.words import harmless

        kind = KINDS[result.kind]
        try:
            if self.out:
                store.save(self.out, result, self.overwrite)
        finally:
            if self.json:
                print(kind.summary(result), end="", flush=True)
            else:
                terminal.show(kind.report(result))
        if self.out:
            print(harmless(f"Saved {len(kind.file_names)} files in {self.out}"), file=sys.stderr)
