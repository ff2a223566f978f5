"""Ctrl-C, without losing finished work."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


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
