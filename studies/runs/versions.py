"""What a run's numbers depend on, beside its settings and its data."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ...scenarios.running import versions
from ...simulator.config import Held
from ...simulator.data.settings import Data, Table
from ...simulator.registry import Component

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
    texts = sorted(path.read_text(encoding="utf-8") for path in files)
    return sha256(json.dumps([texts, versions()]).encode()).hexdigest()


def outside_version(settings: BaseModel) -> Outside:
    stamps, lasting = [], True
    for part in _parts(settings):
        if isinstance(part, Table) and part.frame is not None:
            stamps.append(str(id(part.frame)))
        elif isinstance(part, Held):
            stamps, lasting = [*stamps, str(id(part.value))], False
        elif isinstance(part, Component):
            stamps.append(part.draws_on())
            # A plugin may import anything, so nothing would show that its code had changed.
            if not type(part).__module__.startswith("cloaksim."):
                stamps, lasting = [*stamps, str(id(type(part)))], False
    return Outside(" ".join(stamps), lasting)


def identity(data: Data) -> str:
    """The same for settings that give the same population."""
    return data.model_dump_json(exclude={"history"}) + outside_version(data).stamp


def _parts(value: Any) -> Iterator[Any]:
    yield value
    inner = vars(value).values() if isinstance(value, BaseModel) else value
    if isinstance(value, BaseModel | tuple):
        for one in inner:
            yield from _parts(one)
