import re
import shlex
from base64 import b64decode
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from worlds import population

NASTY = "<script>alert(1)</script>[bold]$x^$\x1b[31m漢"
SCENARIO = """
data: {interactions: likes.csv, people: people.csv, items: items.csv, traits: {s: {column: s, equals: 1}}}
steps: 2
replicates: 2
users: [minimal]
targeter: {model: {c: 0.1}}
auditor: {sample: 10}
"""


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


@pytest.mark.parametrize(
    "command",
    [
        ["run"],
        ["explain", "--user", "7"],
        ["ties", "--width", "3"],
        ["compare", "--sweep", "targeter.top=0.2,0.3", "--jobs", "1"],
    ],
    ids=lambda command: command[0],
)
def test_the_page_stands_alone_keeps_names_as_text_and_says_how_to_rerun(cli, command, monkeypatch):
    world = population()
    pd.DataFrame({"user": world.person, "item": world.item}).to_csv("likes.csv", index=False)
    pd.DataFrame({"s": world.traits["smoker"]}).to_csv("people.csv", index_label="id")
    items = {"name": f"={NASTY}", "genre": [f"={NASTY}{n % 30}" for n in range(world.items)]}
    pd.DataFrame(items).to_csv("items.csv", index_label="id")
    Path("s.yaml").write_text(SCENARIO)
    told = cli(command[0], "s.yaml", *command[1:], "--set", "name=<script>", "--out", "out")
    page = Path("out/report.html").read_text(encoding="utf-8")
    tags = Tags(page).found
    assert not {tag for tag, _ in tags} & {"script", "link", "iframe", "a"}
    assert "&lt;code" not in page and "\x1b" not in page + told.out
    assert command[0] == "compare" or "<script>alert(1)</script>[bold]" in unescape(page)
    pictures = [given["src"].partition("base64,")[2] for _, given in tags if "src" in given]
    assert pictures and all(
        ElementTree.fromstring(b64decode(one)).tag.endswith("svg") for one in pictures
    )
    assert not any(
        re.search(r'(^|,)"?=', path.read_text("utf-8"), re.M) for path in Path("out").glob("*.csv")
    )
    monkeypatch.chdir("out")
    again = shlex.split(unescape(re.search("<pre>cloaksim (.*?)</pre>", page)[1]))
    assert cli(*again, "--json").json["findings"] == cli("report", ".", "--json").json["findings"]
