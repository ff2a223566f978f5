"""Traits and limits as they are typed: `gender=F`, `age>=37`, `victims<=0`."""

import re
from collections.abc import Iterable, Iterator
from math import inf, isfinite, nextafter
from typing import Any

from ..simulator.auditor.metrics import NUMBERS
from ..simulator.errors import InputError
from .document import of_values
from .merging import Assignment, given

_TEST = re.compile(r"\s*([^<>=!]*[^<>=!\s])\s*(<=|>=|==|[<>=])\s*(\S.*?)\s*")
_BOUNDS = {"<": "at_most", ">": "at_least"}
_QUOTE = "Put quotes round it, or the shell takes < and > for itself."


def traits(options: Iterable[str]) -> Iterator[Assignment]:
    for option in options:
        label = f"--trait {option[:80]}"
        if not (test := _TEST.fullmatch(option)):
            raise InputError(f"{label}: write gender=F, or 'age>=37'. {_QUOTE}")
        column, sign, value = test.groups()
        trait: dict[str, Any] = {
            "column": column,
            "equals": None,
            "at_least": None,
            "at_most": None,
        }
        if sign[0] == "=":
            values = [one.strip() for one in value.split("|")]
            trait["equals"] = values if len(values) > 1 else value
        else:
            bound = _number(value, label)
            past = nextafter(bound, inf if sign == ">" else -inf)
            trait[_BOUNDS[sign[0]]] = bound if "=" in sign else past
        yield Assignment(("data", "traits", column + sign + value), of_values(trait, label))


def shared(
    bounds: Iterable[str] | None, replicates: int | None = None, sizes: Iterable[str] | None = None
) -> Iterator[Assignment]:
    """From `--limit`, `--replicates` and `--matters`."""
    yield from limits(bounds or ())
    if replicates:
        yield given("replicates", replicates, "--replicates")
    for option in sizes or ():
        label = f"--matters {option[:80]}"
        if not (test := _TEST.fullmatch(option)) or test[2] != "=":
            raise InputError(f"{label}: write victims=5, or protected=2%.")
        yield given(f"matters.{test[1].lower()}", _amount(test[1], test[3], label), label)


def limits(options: Iterable[str]) -> Iterator[Assignment]:
    seen = set()
    for option in options:
        label = f"--limit {option[:80]}"
        if not (test := _TEST.fullmatch(option)) or test[2] not in ("<=", ">="):
            raise InputError(f"{label}: write 'victims<=0', or 'protected>=80%'. {_QUOTE}")
        metric, sign, value = test.groups()
        bound = _amount(metric, value, label)
        if (keys := ("limits", metric.lower(), _BOUNDS[sign[0]])) in seen:
            raise InputError(f"{label}: that bound is given twice. Keep one.")
        seen.add(keys)
        yield Assignment(keys, of_values(bound, label))


def _amount(metric: str, text: str, label: str) -> float:
    if not text.endswith("%"):
        return _number(text, label)
    if getattr(NUMBERS.get(metric.lower()), "unit", "share") != "share":
        raise InputError(f"{label}: {metric} is no share. Give a plain number.")
    return _number(text.removesuffix("%"), label) / 100


def _number(text: str, label: str) -> float:
    try:
        if isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise InputError(f"{label}: '{text[:40]}' should be a number, with a point for any decimals.")
