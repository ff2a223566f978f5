"""How a study says what it is doing."""

from collections.abc import Callable

# Is told what is being done, and how many parts of how many are finished.
Progress = Callable[[str, int, int], None]


def unseen(what: str, done: int, total: int) -> None:
    """For when nobody watches."""
