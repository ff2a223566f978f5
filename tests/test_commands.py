import csv
import html
import json
import re
import signal
from pathlib import Path

import pytest
from worlds import QUICK, population

from cloaksim.simulator.model import Simulation


def test_the_demo_tells_the_whole_game_in_80_plain_columns(cli):
    outcome = cli("run", "arms-race", "--out", "saved")
    last = cli("report", "saved", "--json").json["steps"][-1]
    assert outcome.prose.startswith(f"At step 12, {last['protected']:.0%} of the")
    assert f"attackers read {last['victims']} people" in outcome.prose
    assert "step 6: switched from LR to NB" in outcome.prose
    assert max(map(len, outcome.out.splitlines())) <= 80
    assert "\x1b" not in outcome.out + outcome.err and "…" not in outcome.out
    picture = html.unescape((Path(__file__).parents[1] / "docs/report.svg").read_text("utf-8"))
    assert outcome.out.partition("\n")[0] in picture.replace("\xa0", " "), "run `make docs`"


def test_movielens_plays_with_all_three_players(cli):
    population(dataset="ml-100k")
    result = cli("run", "movielens", "--set", "steps=6", "--json").json
    assert [result["data"][key] for key in ("people", "items", "interactions")] == [
        943,
        1682,
        10**5,
    ]
    last = result["steps"][-1]
    assert last["model"] == "nb" and last["cloakers"] > 0 and last["victims"] > 0


def test_no_color_leaves_out_colours_in_a_terminal(cli, monkeypatch):
    colour = re.compile(r"\x1b\[[\d;]*\b3\d")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    outcome = cli("run", *QUICK)
    assert colour.search(outcome.out) and "Step 3 of 3" in outcome.err
    monkeypatch.setenv("NO_COLOR", "1")
    outcome = cli("run", *QUICK)
    assert not colour.search(outcome.out + outcome.err)


def test_saved_results_show_again_and_rerun_to_the_same_rows(cli, tmp_path):
    first = cli("run", *QUICK, "--seed", 7, "--out", "saved")
    assert cli("report", "saved").out == first.out
    summary = json.loads((tmp_path / "saved/summary.json").read_text())
    assert summary["seed"] == 7
    assert cli("run", "saved/scenario.yaml", "--json").json == summary
    rows = list(csv.DictReader((tmp_path / "saved/steps.csv").read_text().splitlines()))
    texts = [{k: "" if v is None else str(v) for k, v in row.items()} for row in summary["steps"]]
    assert rows == texts


def test_out_never_overwrites_unasked(cli, tmp_path):
    cli("run", *QUICK, "--out", "saved")
    before = (tmp_path / "saved/summary.json").read_text()
    assert "--overwrite" in cli("run", *QUICK, "--seed", 2, "--out", "saved").refusal
    assert (tmp_path / "saved/summary.json").read_text() == before
    cli("run", *QUICK, "--seed", 2, "--out", "saved", "--overwrite")
    assert cli("report", "saved", "--json").json["seed"] == 2


def test_out_never_replaces_a_scenario_of_ones_own(cli):
    cli("new")
    assert "not part of any results" in cli("run", *QUICK, "--out", ".", "--overwrite").refusal
    assert "not a folder" in cli("run", *QUICK, "--out", "scenario.yaml/below").refusal


def test_ctrl_c_keeps_the_finished_steps_marked_as_partial(cli, monkeypatch):
    whole, probe = cli("run", *QUICK, "--json").json, Simulation._attackers_probe

    def interrupted(model):
        if model.now == 3:
            signal.raise_signal(signal.SIGINT)
        probe(model)

    monkeypatch.setattr(Simulation, "_attackers_probe", interrupted)
    outcome = cli("run", *QUICK, "--out", "saved")
    assert outcome.status == 130 and "PARTIAL: stopped after step 2 of 3" in outcome.out
    saved = cli("report", "saved", "--json").json
    assert saved["partial"] and saved["steps"] == whole["steps"][:3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format": 1}', "damaged"),
        ('{"format": 99}', "later"),
    ],
)
def test_report_refuses_what_it_cannot_read(cli, tmp_path, text, message):
    (tmp_path / "summary.json").write_text(text)
    assert message in cli("report", ".").refusal


def test_new_writes_a_scenario_that_checks_and_keeps_what_is_there(cli, tmp_path):
    cli("new", "ours")
    assert "ours.yaml is ready to run" in cli("check", "ours.yaml").prose
    (tmp_path / "ours.yaml").write_text("mine")
    assert "exists" in cli("new", "ours.yaml").refusal
    assert (tmp_path / "ours.yaml").read_text() == "mine"


def test_list_shows_what_a_scenario_can_name(cli):
    assert {"arms-race", "ml-1m", "minimal", "lrsvd", "weak-tie"} <= set(cli("list").out.split())
    assert "switch" in cli("list", "--json").json["targeter.response"]


def test_no_victims_is_told_with_the_budget(cli):
    prose = cli("run", *QUICK, "--set", "attackers.0.queries=3").prose
    assert "Attackers read nobody with 9 queries" in prose


def test_a_report_on_own_data_names_nobody_and_keeps_text_as_text(cli, tmp_path):
    world = population()
    pairs = "".join(f"secret{p},{i}\n" for p, i in zip(world.person, world.item, strict=True))
    labels = "".join(f"secret{p},{t}\n" for p, t in enumerate(world.traits["smoker"]))
    names = "".join(f"{i},[bold]:smile:\x1b[31m{i}\n" for i in range(world.items))
    for name, text in {
        "likes.csv": "user,item\n" + pairs,
        "people.csv": "user,smokes\n" + labels,
        "items.csv": "item,name\n" + names,
        "ours.yaml": "extends: arms-race\nname: '[red]x'\nsteps: 2\ndata: {interactions: likes.csv, "
        "people: people.csv, items: items.csv, traits: {s: {column: smokes, equals: 1}}}",
    }.items():
        (tmp_path / name).write_text(text)
    outcome = cli("run", "ours.yaml", "--out", "saved")
    assert "first victim" in outcome.prose and "[red]x" in outcome.out
    assert "[bold]:smile:\\x1b[31m" in outcome.out and "\x1b" not in outcome.out
    written = [path.read_text() for path in (tmp_path / "saved").iterdir()]
    assert not any(re.search(r"secret\d", text) for text in [outcome.out, *written])
