"""Ctrl-C, without losing finished work."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import typer

from .options import INTERRUPTED


@dataclass
class Interrupt:
    came: bool = False


@contextmanager
def interruptible() -> Iterator[Interrupt]:
    """Ctrl-C ends the block quietly.

    Compiled code may swallow the KeyboardInterrupt or turn it into another error, so the block
    should also look at `came` from time to time.
    """
    interrupt = Interrupt()

    def stop(*_: object) -> None:
        interrupt.came = True
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, stop)
    try:
        yield interrupt
    except BaseException:
        if not interrupt.came:
            raise
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def resumable() -> Iterator[Callable[[str, int, int], None]]:
    """For a study that keeps its finished runs. It gets a progress bar, and Ctrl-C exits."""
    from ..reports import live

    with live.watching() as watch, interruptible() as interrupt:

        def progress(what: str, done: int, total: int) -> None:
            if interrupt.came:
                raise KeyboardInterrupt
            watch.doing(what, done, total)

        watch.doing("Starting")
        yield progress
    if interrupt.came:
        print("Stopped. Finished runs are kept: the same command does the rest.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED)
