"""Results as files in a folder, which holds one whole result whatever stops a save.

A save writes every file in a hidden folder, renames that once they are whole, and then moves them
out, the summary last. From the rename on the new result counts, and the next save finishes a move
that was cut short.
"""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from ..simulator.errors import InputError
from ..simulator.results import FORMAT, Document
from .kind import SUMMARY
from .kinds import KINDS

_WRITING, _WRITTEN, _LOCK = ".cloaksim-writing", ".cloaksim-written", ".cloaksim-lock"


def check_room(folder: Path, kind: str, overwrite: bool) -> None:
    """Refuse now whatever `save` would refuse after the work."""
    try:
        home = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        taken = [name for name in KINDS[kind].file_names if (folder / name).exists()]
    except OSError as error:
        raise _unusable(folder, error) from error
    if not (home.is_dir() and os.access(home, os.W_OK)):
        raise InputError(f"--out {folder}: {home} is not a folder that you can write in.")
    earlier = _files_in(folder / _WRITTEN) + _files_in(folder)
    if foreign := [name for name in taken if name not in earlier]:
        raise InputError(
            f"--out {folder}: it has a {foreign[0]} that is not part of any results. Choose "
            "another folder."
        )
    if earlier and not overwrite:
        raise InputError(
            f"--out {folder}: it has results already. Choose another folder, or add --overwrite."
        )


def save(folder: Path, result: Document, overwrite: bool) -> None:
    """Commands that share a folder take turns, and each must find room in its own."""
    check_room(folder, result.kind, overwrite)
    files, writing = KINDS[result.kind].files(result), folder / _WRITING
    try:
        with FileLock(folder / _LOCK):
            check_room(folder, result.kind, overwrite)
            _move_out(folder)
            shutil.rmtree(writing, ignore_errors=True)
            try:
                writing.mkdir()
                for name, text in files.items():
                    (writing / name).write_text(text, encoding="utf-8", newline="")
                writing.rename(folder / _WRITTEN)
            finally:
                shutil.rmtree(writing, ignore_errors=True)
            _move_out(folder)
    except OSError as error:
        raise _unusable(folder, error) from error


def _move_out(folder: Path) -> None:
    """The old files go first, so that the folder never shows parts of two results."""
    written = folder / _WRITTEN
    if names := _files_in(written):
        for name in _files_in(folder):
            (folder / name).unlink(missing_ok=True)
        for name in names:
            if (written / name).exists():
                (written / name).replace(folder / name)
    shutil.rmtree(written, ignore_errors=True)


def _files_in(folder: Path) -> list[str]:
    """Of the result whose summary is there."""
    try:
        return KINDS[json.loads((folder / SUMMARY).read_bytes())["kind"]].file_names
    except OSError, ValueError, KeyError, TypeError, RecursionError:
        return []


def _unusable(folder: Path, error: OSError) -> InputError:
    return InputError(f"--out {folder}: {error.strerror}. Choose another folder.")


def load(folder: Path) -> Document:
    """`folder` may also be the summary itself."""
    alone = folder.suffix == ".json" and not folder.is_dir()
    path = folder if alone else folder / SUMMARY
    try:
        document = json.loads(path.read_bytes() if alone else _summary(folder))
        if document["format"] > FORMAT:
            raise InputError(f"{path}: a later cloaksim wrote this. Upgrade to read it.")
        kind = KINDS[document["kind"]]
        result = kind.record.model_validate(document)
        kind.findings(result)  # fails on rows that lack a metric
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Name a folder that --out wrote.") from error
    except (ValueError, ValidationError, LookupError, TypeError, RecursionError) as error:
        raise InputError(
            f"{path}: these are not cloaksim's results, or they are damaged. Make them again."
        ) from error
    return result


def _summary(folder: Path) -> bytes:
    """It looks twice, since another command's save may move the summary meanwhile."""
    for place in (folder / _WRITTEN, folder, folder / _WRITTEN):
        with suppress(FileNotFoundError):
            if text := (place / SUMMARY).read_bytes():
                return text
    return (folder / SUMMARY).read_bytes()
