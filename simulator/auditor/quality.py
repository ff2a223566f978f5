"""How good honest people's recommendations are, judged on their withheld Likes."""

import numpy as np

from ..arrays import descending
from ..platform import Platform
from .readings import Readings, pooled_share

AT = 10


class QualityAudit:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        population, withheld = platform.population, platform.timeline.withheld
        self.sample = {
            person: population.item[population.among(person, withheld)]
            for person in np.unique(population.person[withheld]).tolist()
        }

    def measure(self) -> Readings:
        platform, population = self._platform, self._platform.population
        service = platform.service
        liked = population.item[platform.served & population.is_like]
        ranking = descending(np.bincount(liked, minlength=population.items))
        hits, popular_hits, answered, asked = np.zeros((4, len(self.sample)), np.int64)
        for row, (person, withheld) in enumerate(self.sample.items()):
            wanted = set(withheld.tolist())
            own = set(population.item[population.among(person, platform.served)].tolist())
            popular = [item for item in ranking[: AT + len(own)].tolist() if item not in own]
            popular_hits[row] = len(wanted.intersection(popular[:AT]))
            neighbours = service.neighbours(person)
            listed = service.top(neighbours, AT)
            hits[row] = len(wanted.intersection(listed.items[listed.given].tolist()))
            answered[row] = service.predict(neighbours, withheld).given.sum()
            asked[row] = len(withheld)
        places, none = np.full(len(hits), AT), "no Likes are withheld"
        return {
            "quality": pooled_share(hits, places, none),
            "popular_quality": pooled_share(popular_hits, places, none),
            "coverage": pooled_share(answered, asked, none),
        }
