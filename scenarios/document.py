"""YAML in which every value remembers where it was written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.nodes import MappingNode, ScalarNode

from ..simulator.errors import InputError

MAX_BYTES = 256 * 1024
MAX_DEPTH = 32
MAX_VALUES = 100_000  # with every alias written out
_TAG = "tag:yaml.org,2002:"


@dataclass(frozen=True)
class Entry:
    value: Any  # a dict or a list of entries, or a plain value
    place: str  # such as "ours.yaml, line 3"
    folder: Path  # that a path in the value is relative to

    def holding(self, value: Any) -> Entry:
        return replace(self, value=value)

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: entry.plain() for key, entry in self.value.items()}
        if isinstance(self.value, list):
            return [entry.plain() for entry in self.value]
        return self.value

    def get(self, key: str) -> Entry | None:
        if isinstance(self.value, list):
            return {str(number): entry for number, entry in enumerate(self.value)}.get(key)
        return self.value.get(key) if isinstance(self.value, dict) else None

    def nearest(self, keys: Sequence[str]) -> Entry:
        """The entry at these keys or, if it was not written, the deepest one on the way."""
        inner = self.get(keys[0]) if keys else None
        return inner.nearest(keys[1:]) if inner else self


def read(path: Path, label: str) -> Entry:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{label}: {error.strerror}. Check the path.") from error
    if len(content) > MAX_BYTES:
        raise InputError(f"{label}: a scenario can have at most {MAX_BYTES // 1024} KiB of YAML.")
    return _Parser(label, path.absolute().parent, numbered=True).parse(content)


def parse_option(text: str, label: str) -> Entry:
    return _Parser(label, Path.cwd(), numbered=False).parse(text)


def of_values(value: Any, place: str) -> Entry:
    """For settings that come as Python values."""
    if isinstance(value, Mapping):
        value = {str(key): of_values(one, place) for key, one in value.items()}
    elif isinstance(value, list | tuple):
        value = [of_values(one, place) for one in value]
    return Entry(str(value) if isinstance(value, Path) else value, place, Path.cwd())


class _Parser:
    """Builds nothing but mappings, lists and plain values, so a file can never run code."""

    def __init__(self, label: str, folder: Path, numbered: bool) -> None:
        self._label, self._folder, self._numbered = label, folder, numbered
        self._yaml = YAML(typ="safe", pure=True)
        self._yaml.max_depth = MAX_DEPTH
        self._values = count(1)

    def parse(self, content: str | bytes) -> Entry:
        try:
            node = self._yaml.compose(content)
            return self._entry(node, node, 0) if node else Entry(None, self._label, self._folder)
        except MaxDepthExceededError:
            raise self._too_large() from None
        except (YAMLError, ValueError) as error:
            raise self._invalid(error) from error

    def _entry(self, node: Any, named_by: Any, depth: int) -> Entry:
        if depth > MAX_DEPTH or next(self._values) > MAX_VALUES:
            raise self._too_large()
        place = self._place(named_by.start_mark)
        tag = str(node.tag).removeprefix(_TAG)
        if tag not in ("map", "seq", "str", "timestamp", "int", "float", "bool", "null"):
            raise InputError(f"{place}: a scenario is plain data. Remove the tag {node.tag}.")
        if isinstance(node, MappingNode):
            value = self._mapping(node, depth + 1)
        elif not isinstance(node, ScalarNode):
            value = [self._entry(item, item, depth + 1) for item in node.value]
        elif tag == "timestamp":
            value = node.value
        else:
            value = self._yaml.constructor.construct_object(node)
        return Entry(value, place, self._folder)

    def _mapping(self, node: Any, depth: int) -> dict[str, Entry]:
        own: dict[str, Entry] = {}
        merged: dict[str, Entry] = {}
        for key, value in node.value:
            entry = self._entry(value, key, depth)
            if not isinstance(key, ScalarNode):
                raise InputError(f"{entry.place}: a key must be a plain name.")
            if key.tag == _TAG + "merge":
                for source in entry.value if isinstance(entry.value, list) else [entry]:
                    if not isinstance(source.value, dict):
                        raise InputError(f"{entry.place}: `<<` takes a mapping.")
                    merged = source.value | merged
            elif own.setdefault(key.value, entry) is not entry:
                raise InputError(f"{entry.place}: '{key.value}' is given twice. Keep one.")
        return merged | own

    def _place(self, mark: Any) -> str:
        return f"{self._label}, line {mark.line + 1}" if mark and self._numbered else self._label

    def _too_large(self) -> InputError:
        return InputError(
            f"{self._label}: a scenario can nest {MAX_DEPTH} deep and have {MAX_VALUES:,} values, "
            "counting what aliases repeat."
        )

    def _invalid(self, error: Any) -> InputError:
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        if context := getattr(error, "context_mark", None):
            problem += f" ({error.context}, from line {context.line + 1})"
        return InputError(
            f"{self._place(getattr(error, 'problem_mark', None))}: this is not valid YAML: "
            f"{problem}. Write UTF-8, indent with spaces, and close every bracket and quote."
        )
