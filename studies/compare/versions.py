"""What a run's numbers depend on, beside its settings and its data."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ...scenarios.running import versions
from ...simulator.config import Held
from ...simulator.data.settings import Table
from ...simulator.registry import OPENED, Component

_PACKAGE = Path(__file__).parents[2]
_SIMULATING = ("simulator", "agents", "policies", "scenarios", "studies")


@dataclass(frozen=True)
class Outside:
    """Of plugins, and of objects that are given from Python."""

    stamp: str
    lasting: bool  # whether the stamp would show any change, so that runs can be kept


@cache
def code_version() -> str:
    """Of the libraries and our own source."""
    files = (path for folder in _SIMULATING for path in (_PACKAGE / folder).rglob("*.py"))
    return sha256(json.dumps([_digests(files), versions()]).encode()).hexdigest()


def outside_version(settings: BaseModel) -> Outside:
    stamps, lasting = [], True
    for part in _parts(settings):
        if isinstance(part, Table) and part.frame is not None:
            stamps.append(str(id(part.frame)))
        elif isinstance(part, Held):
            stamps, lasting = [*stamps, str(id(part.value))], False
        elif isinstance(part, Component):
            stamps.append(part.draws_on())
            if (files := _sources(type(part))) is None:
                stamps, lasting = [*stamps, str(id(type(part)))], False
            stamps += [type(part).__qualname__, *_digests(files or ())]
    return Outside(" ".join(stamps), lasting)


def _parts(value: Any) -> Iterator[Any]:
    yield value
    inner = vars(value).values() if isinstance(value, BaseModel) else value
    if isinstance(value, BaseModel | tuple):
        for one in inner:
            yield from _parts(one)


def _sources(component: type) -> list[Path] | None:
    """A plugin's whole package. None for a class from a notebook, or one whose file has changed
    under this process, since then the file is not what runs."""
    files: list[Path] = []
    ancestors = (one for one in component.__mro__ if issubclass(one, Component))
    for name in {one.__module__.partition(".")[0] for one in ancestors} - {"cloaksim"}:
        if not (file := getattr(module := sys.modules.get(name), "__file__", None)):
            return None
        files += Path(file).parent.rglob("*.py") if hasattr(module, "__path__") else [Path(file)]
    return files if all(one.is_file() and one.stat().st_mtime < OPENED for one in files) else None


def _digests(files: Iterable[Path]) -> list[str]:
    return sorted(sha256(path.read_text(encoding="utf-8").encode()).hexdigest() for path in files)
