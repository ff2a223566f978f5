"""Results as files in a folder."""

import csv
import io
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML

from ..simulator.auditor.metrics import METRICS
from ..simulator.errors import InputError
from ..simulator.results import FORMAT, Result
from .findings import findings, headline

SUMMARY = "summary.json"
RUN_FILES = ("steps.csv", "scenario.yaml", SUMMARY)


def as_json(document: Any) -> str:
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def run_document(result: Result) -> dict[str, Any]:
    return result.model_dump(mode="json") | {"findings": [headline(result), *findings(result)]}


def run_files(result: Result) -> dict[str, str]:
    texts = (_csv(result.steps), _yaml(result.scenario), as_json(run_document(result)))
    return dict(zip(RUN_FILES, texts, strict=True))


def _csv(rows: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _yaml(settings: dict[str, Any]) -> str:
    text, yaml = io.StringIO(), YAML()
    yaml.width = 4096
    yaml.dump(settings, text)
    return text.getvalue()


def check_room(folder: Path, names: Sequence[str], overwrite: bool) -> None:
    """Refuse now whatever `save` would refuse after the work."""
    try:
        home = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        taken = [name for name in names if (folder / name).exists()]
    except OSError as error:
        raise InputError(f"--out {folder}: {error.strerror}. Choose another.") from error
    if not (home.is_dir() and os.access(home, os.W_OK)):
        raise InputError(f"--out {folder}: {home} is not a folder that you can write in.")
    if taken and SUMMARY not in taken:
        raise InputError(
            f"--out {folder}: it has a {taken[0]} that is not part of any results. Choose "
            "another folder."
        )
    if taken and not overwrite:
        raise InputError(
            f"--out {folder}: it has results already. Choose another folder, or add --overwrite."
        )


def save(folder: Path, files: Mapping[str, str], overwrite: bool) -> None:
    """No file is replaced until all are written."""
    check_room(folder, list(files), overwrite)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:
            for name, text in files.items():
                Path(scratch, name).write_text(text, encoding="utf-8", newline="")
            for name in files:
                Path(scratch, name).replace(folder / name)
    except OSError as error:
        raise InputError(f"--out {folder}: {error.strerror}. Choose another folder.") from error


def load(folder: Path) -> Result:
    path = folder if folder.suffix == ".json" and not folder.is_dir() else folder / SUMMARY
    try:
        document = json.loads(path.read_bytes())
        if document["format"] > FORMAT:
            raise InputError(f"{path}: a later cloaksim wrote this. Upgrade to read it.")
        result = Result.model_validate(document)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Name a folder that --out wrote.") from error
    except (ValueError, ValidationError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(path) from error
    if not result.steps or any(row.keys() != METRICS.keys() for row in result.steps):
        raise _damaged(path)
    return result


def _damaged(path: Path) -> InputError:
    return InputError(
        f"{path}: these are not cloaksim's results, or they are damaged. To make them again, run "
        f"{path.with_name('scenario.yaml')}."
    )
