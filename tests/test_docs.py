"""The manual's pages, followed as a reader would.

A block whose first line is `# NAME.yaml` or `# NAME.py` is saved under that name. A `text` block
must be in what the command before it printed.
"""

import io
import re
import runpy
import shlex
import sys
from copy import deepcopy
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import pytest
from worlds import population

from cloaksim.scenarios import loading
from cloaksim.simulator import registry

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
GUIDES = sorted(ROOT.glob("classroom/guides/lesson-*.md"))
BLOCK = re.compile(r"```(sh|yaml|python|text)\n(.*?)```|`(cloaksim [^`]+)`", re.DOTALL)
# Commands that are a pattern, or that need the network or far longer; other tests run the like.
NOT_RUN = r"\b[A-Z]{4,}\b|\.\.\.|^cloaksim (fetch|reproduce weak-ties)|--full"
SMALL = {"people": 200, "items": 120, "likes": 16}


def name(page):
    return page.relative_to(ROOT).as_posix()


def test_the_generated_pages_are_what_make_docs_writes():
    for path, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text


def test_every_link_leads_to_a_page_and_a_heading():
    reached = set()
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            reached.add(path := (page.parent / target).resolve() if target else page)
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
            assert not anchor or anchor in anchors, (name(page), target, anchor)
    assert reached >= set(PAGES)


@pytest.fixture
def files(cli, tmp_path, monkeypatch):
    """Those that the pages speak of, and made-up stand-ins for the named datasets."""
    world = population(synthetic=SMALL)
    ids, items = world.person_ids, world.item_ids
    rows = {"user": ids[world.person], "item": items[world.item], "rating": world.rating}
    ratings = pd.DataFrame(rows).astype({"rating": int})
    gender = pd.Series(world.traits["parent"]).map({0: "M", 1: "F"})
    users = pd.DataFrame({"user": ids, "age": 20 + 25 * world.traits["smoker"], "gender": gender})
    films = pd.DataFrame({"film_no": items, "title": ["Star Wars", *world.item_names[1:]]})
    votes = pd.DataFrame({"id": ids, "party": gender.map({"M": "blue", "F": "green"})})
    tables = {
        "ratings.csv": ratings,
        "books.csv": ratings[::2],
        "music.csv": ratings[1::2],
        "users.csv": users,
        "movies.csv": films,
        "friends.csv": pd.DataFrame({"from": ids[1:], "to": ids[:-1]}),
        "votes.csv": votes.assign(district=1, tax=gender, roads=["yes", "?"] * (len(ids) // 2)),
    }
    for file, table in tables.items():
        table.to_csv(file, index=False)
    Path("ours.yaml").write_text("extends: movielens")
    ratings.groupby("user")["item"].agg(list).to_json("likes.json")
    (dataset := tmp_path / "data/ml-100k").mkdir(parents=True)
    jobs = pd.Series(world.traits["student"]).map({0: "other", 1: "student"})
    genres = {f"genre {n}": (films.index % 22 == n).astype(int) for n in range(22)}
    for file, table, mark in (
        ("u.data", ratings.assign(time=1), "\t"),
        ("u.user", users.assign(job=jobs, zip=1), "|"),
        ("u.item", films.assign(**genres), "|"),
    ):
        table.to_csv(dataset / file, sep=mark, header=False, index=False)
    monkeypatch.setenv("CLOAKSIM_DATA", str(dataset.parent))


@pytest.fixture
def shrunk(monkeypatch):
    """Scenarios are checked as they are written, and then made small."""
    source = loading.Source

    def small(scenario, document):
        def at_most(block, **most):
            return block.model_copy(update={k: min(getattr(block, k), v) for k, v in most.items()})

        data = scenario.data
        if data.synthetic:
            data = data.model_copy(update={"synthetic": at_most(data.synthetic, **SMALL)})
        changes = {
            "data": data,
            "attackers": tuple(at_most(one, queries=15) for one in scenario.attackers),
            "auditor": at_most(scenario.auditor, sample=5),
        }
        steps = 6 if "--step" in sys.argv else 1
        return source(
            at_most(scenario, steps=steps, replicates=1).model_copy(update=changes), document
        )

    monkeypatch.setattr(loading, "Source", small)
    monkeypatch.setattr("cloaksim.studies.cloaking.study.REDUCED", {"people": 80, "items": 840})
    monkeypatch.setattr("cloaksim.studies.cloaking.race.MARGINS", (0.0,))


@pytest.mark.parametrize("page", PAGES + GUIDES, ids=name)
def test_a_pages_commands_and_examples_work(page, cli, files, request, monkeypatch):
    if page.name != "tutorial.md":
        request.getfixturevalue("shrunk")
    monkeypatch.setattr(registry, "_KINDS", deepcopy(registry._KINDS))
    monkeypatch.setattr("cloaksim.studies.runs.jobs.cpu_count", lambda: 1)
    monkeypatch.setattr("cloaksim.reports.html.page.svg", lambda chart: "")
    printed, names = "", {}

    def command(words):
        monkeypatch.setattr(sys, "stdin", io.StringIO("hint\nnext\n"))
        monkeypatch.setattr(sys, "argv", words)
        outcome = cli(*words[1:])
        statuses = (0, 3) if re.search(r"FAILS|No setting meets", outcome.out) else (0,)
        assert outcome.status in statuses, (words, outcome.err, outcome.out[-500:])
        return " ".join(outcome.out.split())

    for language, block, inline in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file := re.match(r"# (\S+\.(yaml|py))\n", block):
            Path(file[1]).write_text(block, encoding="utf-8")
        elif language == "text":
            assert " ".join(block.split()) in printed
        elif language == "yaml":
            Path("example.yaml").write_text(block, encoding="utf-8")
            command(["cloaksim", "game" if "\ngame:" in block else "run", "example.yaml"])
        elif language == "python" and (find_spec("implicit") or "implicit" not in block):
            exec(block, names)
        for line in (block * (language == "sh") + inline).replace("\\\n", "").splitlines():
            line = line.partition(" #")[0].strip()
            if line.startswith("cloaksim ") and not re.search(NOT_RUN, line):
                words = shlex.split(line)
                if "--scheduler" in words:
                    words[-1] = request.getfixturevalue("scheduler")
                printed = command(words)


@pytest.fixture
def scheduler():
    options = {"processes": False, "dashboard_address": None, "protocol": "inproc"}
    cluster = pytest.importorskip("distributed").LocalCluster
    with cluster(n_workers=1, threads_per_worker=1, **options) as running:
        yield running.scheduler_address
