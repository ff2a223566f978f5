"""Saved results: old ones still open, and no mishap leaves a folder with parts of two."""

import csv
import errno
import json
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path

import pandas as pd
import pytest
from worlds import QUICK, play

from cloaksim.reports import store
from cloaksim.reports.kind import Kind
from cloaksim.reports.kinds import KINDS
from cloaksim.simulator.errors import InputError
from cloaksim.simulator.results import FORMAT

STORED = Path(__file__).with_name("stored")
FORMATS = range(1, FORMAT + 1)


def unpacked(format_, folder):
    with zipfile.ZipFile(STORED / f"format-{format_}.zip") as archive:
        archive.extractall(folder)
    return folder


def lost(old, new, key=""):
    """The keys of the values in `old` that `new` lacks or has otherwise."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [one for k in old for one in lost(old[k], new.get(k, "absent"), f"{key}.{k}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [one for pair in zip(old, new, strict=True) for one in lost(*pair, key)]
    return [] if old == new else [key]


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("format_", FORMATS)
def test_results_of_every_format_open_whole(cli, tmp_path, monkeypatch, format_, kind):
    monkeypatch.setattr("cloaksim.reports.html.page.svg", lambda chart: "")  # the slow part
    kept = unpacked(format_, tmp_path / "kept") / kind
    old = json.loads((kept / "summary.json").read_bytes())
    assert "Findings" in cli("report", kept, "--out", "again").prose
    del old["findings"], old["format"]
    assert lost(old, json.loads(Path("again/summary.json").read_bytes())) == []
    for path in kept.glob("*.csv"):
        assert lost(table(path), table(Path("again", path.name))) == []
    if "scenario" in old:
        assert "ready to run" in cli("check", kept / "scenario.yaml").prose


@pytest.mark.parametrize("format_", FORMATS)
def test_a_saved_game_of_every_format_replays(cli, tmp_path, format_):
    assert (
        "replay agrees" in cli("play", "--replay", unpacked(format_, tmp_path) / "play.json").prose
    )


def test_the_baseline_still_gives_its_stored_rows(cli):
    assert cli("run", STORED / "baseline.yaml", "--out", "again").status == 0
    rows = pd.read_csv("again/steps.csv"), pd.read_csv(STORED / "baseline.csv")
    pd.testing.assert_frame_equal(*rows, atol=1e-6)


class Killed(BaseException):
    pass


@pytest.fixture
def results(tmp_path, monkeypatch):
    """Three of two kinds, each of whose files says which it is from."""

    def files(kind, result):
        text = json.dumps(result.model_dump(mode="json"))
        return dict.fromkeys(kind.file_names, text)

    monkeypatch.setattr(Kind, "files", files)
    ties = store.load(unpacked(FORMAT, tmp_path / "kept") / "ties")
    return ties, play(steps=0, name="second"), play(steps=0, name="third")


def shown(folder):
    """By file, the name of the result that it is from."""
    files = (path for path in folder.iterdir() if not path.name.startswith("."))
    return {path.name: json.loads(path.read_bytes())["name"] for path in files}


def whole(result):
    return dict.fromkeys(KINDS[result.kind].file_names, result.name)


def failing_from(call, error, patch):
    """Every change to the disk fails from this one on. After a kill, not even cleaning works."""
    calls = count()

    def failing(real):
        def change(*arguments, **options):
            if next(calls) >= call:
                raise error
            return real(*arguments, **options)

        return change

    patch.setattr(Path, "write_text", failing(Path.write_text))
    for name in ("mkdir", "rename", "replace", "unlink", "rmdir") if error is Killed else ():
        patch.setattr(os, name, failing(getattr(os, name)))


def test_a_kill_at_any_point_of_a_save_leaves_the_old_result_or_the_new(results, tmp_path):
    old, new, later = results
    opened = []
    for call in count():
        store.save(folder := tmp_path / str(call), old, overwrite=False)
        try:
            with pytest.MonkeyPatch.context() as patch:
                failing_from(call, Killed, patch)
                store.save(folder, new, overwrite=True)
            break
        except Killed:
            opened.append(store.load(folder).name)
        assert len(set(shown(folder).values())) <= 1
        with pytest.raises(InputError, match="has results already"):
            store.save(folder, later, overwrite=False)
        store.save(folder, later, overwrite=True)
        assert shown(folder) == whole(later)
        assert not any(path.is_dir() for path in folder.iterdir())
    assert opened == sorted(opened) and set(opened) == {"kept", "second"}


def test_a_full_disk_keeps_the_old_result(results, tmp_path):
    store.save(folder := tmp_path / "out", results[0], overwrite=False)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(InputError, match="No space left"):
        failing_from(3, OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), patch)
        store.save(folder, results[1], overwrite=True)
    assert shown(folder) == whole(results[0])
    assert not any(path.is_dir() for path in folder.iterdir())


@pytest.mark.parametrize("overwrite", [False, True])
def test_saves_into_one_folder_at_once_never_mix(results, tmp_path, overwrite):
    for attempt in range(10):
        with ThreadPoolExecutor(3) as pool:
            folder = tmp_path / str(attempt)
            saves = [pool.submit(store.save, folder, one, overwrite) for one in results]
        errors = [save.exception() for save in saves]
        saved = [whole(one) for one, error in zip(results, errors, strict=True) if not error]
        assert len(saved) == (3 if overwrite else 1) and shown(folder) in saved
        assert all("has results already" in str(error) for error in errors if error)


def test_an_unwritable_folder_is_refused_before_the_work(cli, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root could write anywhere
    assert "not a folder that you can write in" in cli("run", "no-such", "--out", "new").refusal


def test_a_closed_pipe_changes_neither_what_is_saved_nor_the_exit_status(cli):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, redirect_stdout(pipe), redirect_stderr(pipe):
        status = cli("run", *QUICK, "--limit", "targeted<=0", "--out", "saved").status
    assert status == 3 and not store.load(Path("saved")).passed


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_that_cannot_be_written_gets_a_message():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "cloaksim", "lessons"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "error: standard output: No space left on device. Send it elsewhere.\n"
