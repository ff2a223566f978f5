"""Lay one scenario over another: for `extends`, and for `--set`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..simulator.data.settings import SOURCES, TABLES
from ..simulator.errors import InputError
from .document import MAX_DEPTH, Entry, of_values, parse_option

Keys = tuple[str, ...]


def merge(base: Entry | None, change: Entry, keys: Keys = ()) -> Entry:
    """Mappings merge, unless the change is to another `kind` or data source. Lists replace."""
    if base is None:
        return change
    short = "file" if keys[:2] in [("data", table) for table in TABLES] else "kind"
    if isinstance(base.value, str) and isinstance(change.value, dict):
        base = base.holding({short: base})
    elif isinstance(change.value, str) and base.get(short):
        change = change.holding({short: change})
    if not (isinstance(base.value, dict) and isinstance(change.value, dict)):
        return change
    before, after = _identity(base, keys), _identity(change, keys)
    if before and after and before != after:
        return change
    changed = {key: merge(base.get(key), new, (*keys, key)) for key, new in change.value.items()}
    return change.holding(base.value | changed)


def _identity(block: Entry, keys: Keys) -> object:
    """What a block is about, if it says."""
    plain = block.plain()
    if keys == ("data",):
        return [(key, plain.get("dataset")) for key in SOURCES if plain.get(key) is not None]
    return str(plain.get("kind") or "").lower()


@dataclass(frozen=True)
class Assignment:
    keys: Keys
    entry: Entry

    @property
    def precedence(self) -> tuple[int, bool]:
        """What can replace a block goes before what is set inside it, in any order of options."""
        if self.keys[0] == "data" and self.keys[1:2] and self.keys[1] in SOURCES:
            return 1, True
        decides = self.keys[-1] == "kind"
        return len(self.keys) - decides, decides


def assign(
    document: Entry, options: Iterable[str], seed: int | None, more: Iterable[Assignment] = ()
) -> Entry:
    """Apply each `KEY=VALUE`, with a dotted key and a YAML value, over `more`."""
    parsed = [parse(option, f"--set {option[:80]}") for option in options]
    return applied(
        document, [*more, *parsed, *[given("seed", seed, "--seed")] * (seed is not None)]
    )


def given(key: str, value: object, place: str) -> Assignment:
    return Assignment(tuple(key.split(".")), of_values(value, place))


def applied(document: Entry, assignments: Iterable[Assignment]) -> Entry:
    for assignment in sorted(assignments, key=lambda one: one.precedence):
        document = _assign(document, assignment.keys, assignment.entry, ())
    return document


def parse(option: str, label: str) -> Assignment:
    key, equals, value = option.partition("=")
    keys = tuple(re.sub(r"\[(\d+)\]", r".\1", key.strip()).split("."))
    if not equals or not all(keys) or not value.strip() or len(keys) > MAX_DEPTH:
        raise InputError(f"{label}: write KEY=VALUE, such as `--set targeter.model=nb`.")
    if keys[0] == "extends":
        raise InputError(f"{label}: `extends` goes in a file. Name the other scenario instead.")
    return Assignment(keys, parse_option(value, label))


def _assign(base: Entry, keys: Sequence[str], entry: Entry, above: Keys) -> Entry:
    """A change is a merge, except that the way to it may lead through a list."""
    for depth, key in enumerate(keys):
        holder = base.nearest(keys[:depth])
        if not isinstance(holder.value, list):
            continue
        if not (item := holder.get(key)):
            name = ".".join([*above, *keys[:depth]])
            numbers = f"numbered from 0 to {len(holder.value) - 1}" if holder.value else "empty"
            raise InputError(
                f"{entry.place}: `{name}` is a list, and is {numbers}. Name an entry, as in "
                f"`{name}.0.kind`, or give a whole list, as in `{name}=[{{kind: ...}}]`."
            )
        items = list(holder.value)
        items[int(key)] = _assign(item, keys[depth + 1 :], entry, (*above, *keys[: depth + 1]))
        keys, entry = keys[:depth], holder.holding(items)
        break
    for key in reversed(keys):
        entry = entry.holding({key: entry})
    return merge(base, entry, above)
