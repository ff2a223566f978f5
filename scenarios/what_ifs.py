"""The scenarios that a baseline is compared with: its what-ifs, a grid, or other files."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from ..simulator.errors import InputError
from .document import Entry, parse_option
from .loading import Source, open_scenario, validated
from .merging import Assignment, applied, parse
from .schema import SHARED

MOST = 500
Axes = Sequence[Sequence[Assignment]]


@dataclass(frozen=True)
class Variant:
    """One cell of a grid."""

    name: str
    values: dict[str, Any]  # by dotted key
    source: Source


def what_ifs(baseline: Source) -> dict[str, Source]:
    block, found = baseline.document.get("what_if"), {}
    for name, changes in block.value.items() if block and block.value else ():
        if changes.value is None:
            continue
        if name.casefold() == "baseline":
            raise InputError(f"{changes.place}: what_if: the name '{name}' is taken. Use another.")
        edits = [Assignment(tuple(key.split(".")), one) for key, one in changes.value.items()]
        found[name] = changed(baseline, edits)
    return found


def axes_of(sweeps: Sequence[str]) -> Axes:
    """Each is `KEY=A,B,C`."""
    axes = []
    for sweep in sweeps:
        key, _, values = sweep.partition("=")
        label = f"--sweep {sweep[:80]}"
        if not (key.strip() and values.strip()):
            raise InputError(
                f"{label}: write KEY=A,B,C, such as `--sweep recommender.width=3,5,10`."
            )
        keys = parse(f"{key}=0", label).keys
        if any(keys == axis[0].keys for axis in axes):
            raise InputError(f"{label}: that key is swept twice. List its values once.")
        if not (listed := parse_option(f"[{values}]", label).value):
            raise InputError(f"{label}: there are no values.")
        axes.append([Assignment(keys, one) for one in listed])
    return axes


def grid(baseline: Source, axes: Axes, game: bool = False) -> list[Variant]:
    """Every combination of the values. Only for a `game` can they be in that block."""
    if (cells := prod(map(len, axes))) > MOST:
        raise InputError(f"--sweep: the grid has {cells:,} cells, and the limit is {MOST}.")
    return [
        Variant(
            ", ".join(f"{'.'.join(one.keys)}={_text(one.entry)}" for one in cell),
            {".".join(one.keys): one.entry.plain() for one in cell},
            changed(baseline, cell, game),
        )
        for cell in (product(*axes) if axes else ())
    ]


def compared(baseline: Source, axes: Axes) -> dict[str, Source]:
    """The grid or, without one, the baseline's `what_if`."""
    return {one.name: one.source for one in grid(baseline, axes)} or what_ifs(baseline)


def other_files(names: Sequence[str], changes: Sequence[str]) -> dict[str, Source]:
    sources = {name: open_scenario(name, changes) for name in names}
    titles = {source.scenario.name: source for source in sources.values()}
    distinct = len(titles) == len(sources) and "baseline" not in titles
    return titles if distinct else {f"'{name}'": source for name, source in sources.items()}


def changed(baseline: Source, edits: Sequence[Assignment], game: bool = False) -> Source:
    for edit in edits:
        if edit.keys[0] in (*SHARED, "seed", "extends") and not (game and edit.keys[0] == "game"):
            raise InputError(
                f"{edit.entry.place}: `{edit.keys[0]}` is the same for the whole comparison. Set "
                "it in the baseline."
            )
    document = baseline.document
    plain = {key: entry for key, entry in document.value.items() if key != "what_if"}
    return validated(applied(document.holding(plain), edits))


def _text(entry: Entry) -> str:
    if isinstance(entry.value, dict):
        return "{" + ", ".join(f"{key}: {_text(one)}" for key, one in entry.value.items()) + "}"
    if isinstance(entry.value, list):
        return f"[{', '.join(map(_text, entry.value))}]"
    return "null" if entry.value is None else str(entry.value)
