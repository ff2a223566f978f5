"""Small worlds for tests to play in."""

from functools import cache

import pandas as pd
import pytest

from cloaksim.scenarios.running import Run
from cloaksim.scenarios.schema import Scenario
from cloaksim.simulator.data.datasets import DATASETS
from cloaksim.simulator.data.loading import assemble, load
from cloaksim.simulator.data.settings import Data
from cloaksim.simulator.data.tables import Tables

SMALL = {"people": 400, "items": 400, "likes": 30}
# For the command line: the demo, made quick.
QUICK = [
    "arms-race",
    *("--set", "data.synthetic={people: 400, items: 400, likes: 30}"),
    *("--set", "steps=3", "--set", "attackers.0.queries=500", "--set", "auditor.sample=20"),
    *("--set", "targeter.response.delay=1"),
]
CLOAKERS = [{"kind": "minimal", "share": 0.6}]


@cache
def _loaded(data):
    return load(Data.model_validate_json(data))


def population(**data):
    if "dataset" in data and not DATASETS[data["dataset"]].folder():
        pytest.skip(f"needs {data['dataset']}: set CLOAKSIM_DATA, or run `cloaksim fetch`")
    return _loaded(Data(**(data or {"synthetic": SMALL})).model_dump_json(exclude={"history"}))


def from_ratings(rows, categories=None):
    """A population from (person, item, rating) rows, whose ids should count up from 0."""
    frame = pd.DataFrame(rows, columns=["person", "item", "rating"])
    frame[["person", "item"]] = frame[["person", "item"]].astype(str).astype("category")
    items = categories and pd.DataFrame(
        {"item": [str(item) for item in range(len(categories))], "categories": categories}
    )
    return assemble(Tables(frame, None, items, ""), Data(synthetic={}))


def start(world=None, **settings):
    """A run at step 0."""
    data = settings.setdefault("data", {"synthetic": SMALL})
    settings = {"steps": 3, "auditor": {"sample": 20}} | settings
    return Run(Scenario.model_validate(settings), world or population(**data))


def play(world=None, **settings):
    return start(world, **settings).finish()


def columns(result, metrics):
    names = [getattr(metric, "name", metric) for metric in metrics]
    return [[row[name] for name in names] for row in result.steps]
