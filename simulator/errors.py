"""The errors that get a message, and no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from typing import Any

_LISTED = 20


class InputError(Exception):
    """Something that the user can fix. The message names the place, the cause and the remedy."""


class SettingError(InputError):
    """A scenario key whose value does not suit the data. The loader adds the file and line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(f"{key}: {message}")
        self.key = key
        self.message = message


class RunError(Exception):
    """A run failed on a worker, and the study can give nothing without it."""


def optional(module: str, extra: str) -> Any:
    """A library that is installed only with one of the package's extras."""
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"that needs {extra}: run pip install '.[{extra}]' in your clone."
        ) from error


def suggest(given: str, allowed: Iterable[str]) -> str:
    """A sentence that offers the closest allowed name or, failing that, lists them."""
    names = {name.casefold(): name for name in allowed}
    if close := get_close_matches(given.casefold(), names, n=1):
        return f"Did you mean '{names[close[0]]}'?"
    listed = list(names.values())
    return f"Choose from: {', '.join(listed[:_LISTED])}{', ...' * (len(listed) > _LISTED)}."
