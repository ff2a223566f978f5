"""The hammock graphs of a whole data set, and the people whom they rest on."""

from collections.abc import Sequence

import numpy as np

from ...scenarios.running import summarise, versions
from ...scenarios.schema import Scenario
from ...simulator.arrays import Matrix, descending
from ...simulator.data.population import Population
from ...simulator.streams import Streams
from ...simulator.ties.network import Network, levels, network
from ..progress import Progress, unseen
from .positions import Positions
from .records import Profile, Ties

_EVERY_WIDTH_UP_TO = 12
_GROWTH = 1.25  # of the widths beyond that
_FADED = 0.1  # the share of people with a tie at which the widths end
_RANKED, _WEAK_TIES = 10, 10  # people to list, and weak ties to list beside them


def survey(
    scenario: Scenario,
    population: Population,
    width: int | None = None,
    reveal: bool = False,
    progress: Progress = unseen,
) -> Ties:
    """At `width`, or else at the recommender's. It uses every interaction."""
    width, data = width or scenario.recommender.width, summarise(scenario.data, population)
    rated = population.everything()
    progress("Counting items in common", 0, 1)
    positions = Positions(population, rated, width, scenario)
    found = profile(data.source, rated, positions.network, [width, width + 1], progress)
    ranking, weak = descending(positions.carried), positions.bridging.weak_ties
    top = ranking[:_RANKED][positions.carried[ranking[:_RANKED]] > 0]
    chosen = ranking[np.isin(ranking, [*top, *ranking[weak[ranking]][:_WEAK_TIES]])].tolist()
    masked, bridging = not (reveal or data.synthetic), []
    for place, person in enumerate(chosen):
        progress("Taking out each bridging person", place, len(chosen))
        name = f"person {place + 1}" if masked else f"user {population.person_ids[person]}"
        bridging.append(positions.of(person, name))
    return Ties(
        **next(level for level in found.levels if level.width == width).model_dump(),
        name=scenario.name,
        seed=scenario.seed,
        data=data,
        versions=versions(),
        profile=found,
        communities=len(positions.names),
        inferred=len(population.category_names) < 2,
        weak_ties=int(weak.sum()),
        bridging=bridging,
        masked=masked,
        scenario=scenario.model_dump(mode="json"),
    )


def whole_profile(name: str, population: Population, seed: int) -> tuple[Profile, Network]:
    rated = population.everything()
    graphs = network(rated, Streams(seed)("ties"))
    return profile(name, rated, graphs, [], unseen), graphs


def profile(
    name: str, rated: Matrix, graphs: Network, also: Sequence[int], progress: Progress
) -> Profile:
    widths = sorted({*_widths(graphs), *also})
    found = levels(graphs, widths, lambda done: progress("Widening", done, len(widths)))
    people, items = rated.shape
    split = next((level.width for level in found if level.islands > 1), None)
    whole = [level for level in found if level.risk and 2 * level.tied >= people]
    return Profile(
        name=name,
        people=people,
        items=items,
        sample=graphs.sample,
        levels=found,
        shape="islands" if split else "clam shells" if found[0].edges else "no ties",
        splits_at=split,
        riskiest=max(whole, key=lambda level: level.risk or 0).width if whole else None,
    )


def _widths(graphs: Network) -> list[int]:
    """Up to the first at which few people have any tie."""
    last = np.quantile(graphs.common.max(axis=1), 1 - _FADED)
    widths = [1]
    while widths[-1] <= last:
        narrow = widths[-1] < _EVERY_WIDTH_UP_TO
        widths.append(widths[-1] + 1 if narrow else round(widths[-1] * _GROWTH))
    return widths
