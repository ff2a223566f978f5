"""Finished runs, kept so that no command does one twice."""

import inspect
import json
import os
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
import pooch

from ...scenarios.running import versions
from ...scenarios.schema import ROLES, Scenario
from ...simulator.arrays import Floats
from ...simulator.errors import InputError

_KEPT_DAYS = 30
_PACKAGE = Path(__file__).parents[2]
_SIMULATING = ("simulator", "agents", "policies", "scenarios", "studies")


@cache
def _digest(path: Path) -> str:
    return sha256(path.read_text(encoding="utf-8").encode()).hexdigest()


def code_version(scenario: Scenario) -> str:
    """Of the libraries, our own source, and any other source that the scenario draws on."""
    files = {path for folder in _SIMULATING for path in (_PACKAGE / folder).rglob("*.py")}
    settings = scenario.model_dump_json()
    for role in ROLES.values():
        for kind, component in role.kinds().items():
            if json.dumps(kind) in settings:
                with suppress(TypeError, OSError):  # a class from a notebook has no file
                    files.add(Path(inspect.getfile(component)))
    sources = sorted({_digest(path) for path in files if path.is_file()})
    return sha256(json.dumps([sources, versions()]).encode()).hexdigest()


class Store:
    """Holds only numbers, never a name. A run that goes unused for a month is removed."""

    def __init__(self) -> None:
        chosen = os.environ.get("CLOAKSIM_CACHE")
        self.folder = Path(chosen).expanduser() if chosen else pooch.os_cache("cloaksim") / "runs"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error) from error
        for path in self.folder.glob("run-*.npy"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _KEPT_DAYS * 86_400:
                    path.unlink()

    def get(self, key: str) -> Floats | None:
        """A damaged file counts as none."""
        try:
            found = np.load(path := self.folder / f"run-{key}.npy", allow_pickle=False)
            path.touch()
        except (OSError, ValueError, EOFError):
            return None
        return found

    def put(self, key: str, numbers: Floats) -> None:
        try:
            with NamedTemporaryFile(
                dir=self.folder, prefix="run-", suffix=".npy", delete=False
            ) as file:
                np.save(file, numbers)
            Path(file.name).replace(self.folder / f"run-{key}.npy")
        except OSError as error:
            raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> InputError:
        return InputError(
            f"cannot keep finished runs in {self.folder}: {error.strerror}. Set CLOAKSIM_CACHE to "
            "a folder that you can write in."
        )
