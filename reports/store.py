"""Results as files in a folder."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError

from ..simulator.errors import InputError
from ..simulator.results import FORMAT, Document
from .kinds import KINDS, SUMMARY


def check_room(folder: Path, kind: str, overwrite: bool) -> list[str]:
    """Refuse now whatever `save` would refuse after the work. Gives the files to be replaced."""
    try:
        home = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        taken = [name for name in KINDS[kind].file_names if (folder / name).exists()]
    except OSError as error:
        raise InputError(f"--out {folder}: {error.strerror}. Choose another.") from error
    if not (home.is_dir() and os.access(home, os.W_OK)):
        raise InputError(f"--out {folder}: {home} is not a folder that you can write in.")
    earlier = _earlier(folder)
    if foreign := [name for name in taken if name not in earlier]:
        raise InputError(
            f"--out {folder}: it has a {foreign[0]} that is not part of any results. Choose "
            "another folder."
        )
    if earlier and not overwrite:
        raise InputError(
            f"--out {folder}: it has results already. Choose another folder, or add --overwrite."
        )
    return earlier


def _earlier(folder: Path) -> list[str]:
    try:
        return KINDS[json.loads((folder / SUMMARY).read_bytes())["kind"]].file_names
    except OSError, ValueError, KeyError, TypeError, RecursionError:
        return []


def save(folder: Path, result: Document, overwrite: bool) -> None:
    """No file is replaced until all are written."""
    earlier, files = check_room(folder, result.kind, overwrite), KINDS[result.kind].files(result)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:
            for name, text in files.items():
                Path(scratch, name).write_text(text, encoding="utf-8", newline="")
            for name in files:
                Path(scratch, name).replace(folder / name)
        for name in set(earlier) - files.keys():
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"--out {folder}: {error.strerror}. Choose another folder.") from error


def load(folder: Path) -> Document:
    path = folder if folder.suffix == ".json" and not folder.is_dir() else folder / SUMMARY
    try:
        document = json.loads(path.read_bytes())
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
