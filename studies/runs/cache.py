"""Finished runs, kept so that no command does one twice."""

import os
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pooch

from ...simulator.arrays import Floats
from ...simulator.errors import InputError

_KEPT_DAYS = 30


class Cache:
    """Holds only numbers, never a name. A run that goes unused for a month is removed."""

    def __init__(self) -> None:
        chosen = os.environ.get("CLOAKSIM_CACHE")
        self.folder = Path(chosen).expanduser() if chosen else pooch.os_cache("cloaksim") / "runs"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"cannot keep finished runs in {self.folder}: {error.strerror}. Set CLOAKSIM_CACHE "
                "to a folder that you can write in."
            ) from error
        for path in self.folder.glob("run-*.npy"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _KEPT_DAYS * 86_400:
                    path.unlink()

    def get(self, key: str) -> Floats | None:
        """A damaged file counts as none."""
        try:
            found = np.load(path := self.folder / f"run-{key}.npy", allow_pickle=False)
            path.touch()
        except OSError, ValueError, EOFError:
            return None
        return found

    def put(self, key: str, numbers: Floats) -> None:
        """On a full disk the run is not kept, which is no reason to stop the study."""
        with suppress(OSError), TemporaryDirectory(dir=self.folder) as scratch:
            np.save(path := Path(scratch, f"run-{key}.npy"), numbers)
            path.replace(self.folder / path.name)
