"""Work through the weak-ties paper."""

from ...scenarios.running import summarise, versions
from ...simulator.data.islands import Islands
from ...simulator.data.loading import load
from ...simulator.data.settings import Data
from ...simulator.errors import SettingError
from ...simulator.streams import Streams
from ...simulator.ties.network import Whole
from ..progress import Progress
from . import accuracy, newcomer, scorecard
from .records import Reproduction
from .small_world import rewired
from .survey import whole_profile

DATASET = "ml-100k"


def reproduce(seed: int, progress: Progress, invented_only: bool = False) -> Reproduction:
    streams, data = Streams(seed), Data(islands=Islands())
    population = load(data)
    progress("Joining three communities", 0, 4)
    islands, _ = whole_profile("three communities", population, seed)
    progress("Rewiring rings", 1, 4)
    rings = rewired(streams("rewiring"))
    real, connected, errors, needed, claims = None, None, [], [], []
    missing = f"{DATASET} was not asked for." if invented_only else None
    try:
        if not invented_only:
            population, data = load(wanted := Data(dataset=DATASET)), wanted
    except SettingError as error:
        missing = error.message
    if not missing:
        progress("Adding a 944th person", 2, 4)
        real, graphs = whole_profile("MovieLens 100K", population, seed)
        assert isinstance(graphs, Whole)
        connected = next(w for w in range(population.items) if graphs.graph(w + 1).component.any())
        needed = list(newcomer.needed(population, graphs.common, streams("newcomer")))
        progress("Leaving one out", 3, 4)
        for figure in (accuracy.by_width, accuracy.by_length):
            errors += figure(population, graphs, streams("left out"))
        claims = [*scorecard.on_accuracy(errors), *scorecard.on_movielens(real, connected, needed)]
    return Reproduction(
        name="weak-ties",
        seed=seed,
        data=summarise(data, population),
        versions=versions(),
        missing=missing,
        real=real,
        connected_up_to=connected,
        accuracy=errors,
        needed=needed,
        rewired=rings,
        islands=islands,
        scorecard=[
            *claims,
            *scorecard.on_small_worlds(rings),
            *scorecard.on_islands(islands, real),
        ],
    )
