"""Where a comparison's runs are done, and how they are kept."""

import gc
import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from cloaksim.scenarios.running import Run
from cloaksim.simulator.model import Simulation
from cloaksim.studies.runs import jobs


@pytest.fixture
def scenario(tmp_path):
    rng = np.random.default_rng(0)
    rows = [f"{p},{i},{rng.integers(1, 6)}" for p in range(60) for i in rng.permutation(60)[:15]]
    (tmp_path / "ratings.csv").write_text("\n".join(["user,item,rating", *rows]))
    settings = {
        "steps": 1,
        "replicates": 3,
        "data": {"interactions": "ratings.csv"},
        "attackers": [{"kind": "weak-tie", "queries": 100}],
        "what_if": {"noisy": {"policies": ["noise"]}},
    }
    (tmp_path / "s.yaml").write_text(json.dumps(settings))
    return "s.yaml"


def here(cli, scenario, *options):
    return cli("compare", scenario, "--jobs", 1, "--json", *options)


def test_a_run_is_reused_only_for_the_same_scenario_data_and_code(
    cli, scenario, tmp_path, monkeypatch
):
    def reused(*options):
        return here(cli, scenario, *options).json["reused"]

    assert [reused(), reused(), reused("--replicates", 4), reused("--set", "name=x")] == [
        0,
        6,
        6,
        6,
    ]
    next(tmp_path.glob("cache/*")).write_bytes(b"\x93NUMPY torn")
    assert reused("--replicates", 4) == 7
    assert reused("--set", "what_if.noisy.policies.0.size=0.2") == 3
    with (tmp_path / "ratings.csv").open("a") as file:
        file.write("\n61,1,5")
    assert reused() == 0
    monkeypatch.setattr("cloaksim.studies.runs.pool.code_version", lambda: "edited")
    monkeypatch.setattr("cloaksim.studies.runs.jobs.code_version", lambda: "edited")
    assert reused() == 0


def test_a_failed_run_is_reported_and_is_in_no_mean(cli, scenario, monkeypatch):
    def failing(scenario, population):
        if scenario.policies and scenario.seed == 2:
            raise MemoryError("too much")
        return Run(scenario, population)

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "Run", failing)
        outcome = here(cli, scenario)
    study = json.loads(outcome.out)
    assert outcome.status == 1 and study["failures"][0]["error"] == "MemoryError: too much"
    assert {effect["difference"] for effect in study["effects"]} == {None}
    assert here(cli, scenario).json["reused"] == 5


def test_no_model_outlives_its_run(cli, scenario):
    def alive():
        return sum(type(one) is Simulation for one in gc.get_objects())

    gc.collect()
    before = alive()
    assert here(cli, scenario).json["runs"] == 6 and alive() == before


def command(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True} | options,
    )


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("mishap", ["ctrl-c", "killed worker"])
def test_the_same_command_finishes_what_a_mishap_left(cli, scenario, tmp_path, mishap):
    import psutil

    arguments = ["compare", scenario, "--replicates", 12, "--json"]
    with command("cloaksim", *arguments, "--jobs", 2, cwd=tmp_path) as running:
        while len(list(tmp_path.glob("cache/*"))) < 3 and running.poll() is None:
            time.sleep(0.02)
        if mishap == "ctrl-c":
            running.send_signal(signal.SIGINT)
        else:
            children = psutil.Process(running.pid).children()
            max(children, key=lambda child: child.memory_info().rss).kill()
        running.communicate(timeout=60)
    assert running.returncode == (130 if mishap == "ctrl-c" else 1)
    finished = cli(*arguments, "--jobs", 1).json
    assert 2 <= finished["reused"] < finished["runs"] == 24 and not finished["failures"]


@pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
def test_dask_workers_that_cannot_see_the_data_give_the_same_results(
    cli, scenario, tmp_path, monkeypatch
):
    local, ratings = here(cli, scenario).json, tmp_path / "ratings.csv"
    monkeypatch.setenv("CLOAKSIM_CACHE", str(tmp_path / "fresh"))
    on_cluster = jobs.on_cluster

    def without_the_file(*arguments):
        ratings.unlink()
        return on_cluster(*arguments)

    monkeypatch.setattr("cloaksim.studies.runs.pool.on_cluster", without_the_file)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    note = elsewhere / "scheduler.json"
    shared = [
        "--scheduler-file",
        note,
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    quietly = {"cwd": elsewhere, "stdout": subprocess.DEVNULL}
    cluster = [
        command("dask", "scheduler", "--port", 0, *shared, **quietly),
        command("dask", "worker", "--no-nanny", "--nthreads", 2, *shared, **quietly),
    ]
    try:
        while not (note.exists() and note.read_text()) and cluster[0].poll() is None:
            time.sleep(0.1)
        address = json.loads(note.read_text())["address"]
        remote = cli("compare", scenario, "--scheduler", address, "--json").json
    finally:
        for process in cluster:
            process.kill()
            process.wait()
    assert remote == local and remote["reused"] == 0
