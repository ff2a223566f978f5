"""How good honest people's recommendations are, judged on their withheld Likes."""

import numpy as np

from ..arrays import descending
from ..platform import Platform
from ..rules import Request
from .readings import Blank, Readings, mean, pooled_share, share

AT = 10


class QualityAudit:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        population, withheld = platform.population, platform.timeline.withheld
        self.sample = {
            person: population.among(person, withheld)
            for person in np.unique(population.person[withheld]).tolist()
        }

    def measure(self) -> Readings:
        """In a step each person asks for a list, and then about each of their withheld Likes."""
        platform, population = self._platform, self._platform.population
        service, offers = platform.service, platform.service.terms.offers
        ranking = descending(platform.liked)
        hits, popular_hits, answered, asked, blocked = np.zeros((5, len(self.sample)), np.int64)
        errors = [np.empty(0)]
        for row, (person, withheld) in enumerate(self.sample.items()):
            items = population.item[withheld]
            wanted = set(items.tolist())
            own = set(population.item[population.among(person, platform.served)].tolist())
            popular = [item for item in ranking[: AT + len(own)].tolist() if item not in own]
            popular_hits[row], asked[row] = len(wanted.intersection(popular[:AT])), len(items)
            found = service.books.neighbours(person)
            neighbours, lists = service.ruled(found), "lists" in offers
            rated = len(own) + int(platform.faked[person])
            queries = service.admit(Request("queries", lists + len(items), 0, rated))
            blocked[row] = not queries or len(found.people) > len(neighbours.people) == 0
            if lists and queries:
                hits[row] = len(wanted.intersection(service.top(neighbours, AT).items.tolist()))
            if "ratings" in offers and (count := queries - lists) > 0:
                answers = service.predict(neighbours, items[:count])
                answered[row] = answers.given.sum()
                if population.rating is not None:
                    misses = abs(answers.values - population.rating[withheld[:count]])
                    errors.append(misses[answers.given])
        places, none = np.full(len(hits), AT), "no Likes are withheld"
        readings: Readings = {
            "quality": pooled_share(hits, places, none),
            "popular_quality": pooled_share(popular_hits, places, none),
            "coverage": pooled_share(answered, asked, none),
            "error": mean(np.concatenate(errors), "no withheld rating was predicted"),
            "blocked": share(blocked > 0, none),
        }
        for offer, metric in (("lists", "quality"), ("ratings", "coverage")):
            if offer not in service.unruled.offers:
                readings[metric] = Blank(f"the recommender offers no {offer}")
        return readings
