"""Download a named dataset, and keep it only if its checksums match."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any

import pooch

from ..errors import InputError
from .datasets import NamedDataset, homes

MAX_FILE_BYTES = 200 * 2**20


def download(dataset: NamedDataset, url: str, progress: Any = False) -> Path:
    """Fetch into the first writable home. `progress` is a bar as pooch takes one."""
    *chosen, cache = homes()
    home = next((h for h in chosen if not h.exists() or os.access(h, os.W_OK)), cache)
    folder = home / dataset.name
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            archive = Path(scratch, "archive.zip")
            pooch.HTTPDownloader(progressbar=progress, chunk_size=2**16)(url, archive, None)
            _verify(archive, dataset.sha256, url)
            for name, sha256 in dataset.files.items():
                _extract(archive, name, url)
                _verify(archive.with_name(name), sha256, url)
            folder.mkdir(exist_ok=True)
            for name in dataset.files:
                archive.with_name(name).replace(folder / name)
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        if (response := getattr(error, "response", None)) is not None:
            response.close()  # pooch leaves it open
        raise InputError(
            f"could not fetch {url} into {home}: {error}. Try again, or name a mirror with --url."
        ) from error
    return folder


def _verify(path: Path, sha256: str | None, url: str) -> None:
    if sha256 and (found := pooch.file_hash(str(path))) != sha256:
        raise InputError(
            f"{url}: the checksum of {path.name} is {found}, not {sha256}. The download is "
            "damaged or is another file, so nothing was kept. Try again."
        )


def _extract(archive: Path, name: str, url: str) -> None:
    """Copy one member out, from whichever folder of the archive it is in."""
    with zipfile.ZipFile(archive) as members:
        member = next((m for m in members.filelist if PurePosixPath(m.filename).name == name), None)
        if member is None or member.file_size > MAX_FILE_BYTES:
            raise InputError(f"{url}: the archive has no {name} of a likely size. Check the URL.")
        with members.open(member) as packed, archive.with_name(name).open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
