"""The three populations that work is timed on."""

from functools import cache

from cloaksim.scenarios.running import Run
from cloaksim.scenarios.schema import Scenario
from cloaksim.simulator.data.loading import load
from cloaksim.simulator.data.population import Population
from cloaksim.simulator.data.settings import Data

DATA = {
    "ml-100k": {"dataset": "ml-100k"},
    "million": {"synthetic": {"people": 6_040, "items": 3_700, "likes": 165}},
    "full": {"synthetic": {"people": 164_883, "items": 50_000, "likes": 210}},
}


@cache
def population(size: str) -> Population:
    return load(Data.model_validate(DATA[size]))


def start(size: str, history: float, **settings: object) -> Run:
    scenario = {"data": DATA[size] | {"history": history}, **settings}
    return Run(Scenario.model_validate(scenario), population(size))
