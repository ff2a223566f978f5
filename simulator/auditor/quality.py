"""How good honest people's recommendations are, and whom the rules leave without any."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, descending
from ..platform import Platform
from ..recommender.interface import Neighbours
from ..rules import Request
from .readings import Blank, Readings, mean, pooled_share, share

AT = 10


@dataclass(frozen=True, eq=False)
class _Visit:
    """A person asks for a list, and then about some items."""

    listed: list[int]
    predicted: Floats  # NaN for no answer
    popular: list[int]  # the most liked items that they lack
    blocked: bool  # whether they get nothing, and would get something but for the rules

    @property
    def served(self) -> bool:
        return bool(self.listed) or not np.isnan(self.predicted).all()


class QualityAudit:
    def __init__(self, platform: Platform, size: int) -> None:
        self._platform = platform
        population, withheld = platform.population, platform.timeline.withheld
        self.sample = {
            person: population.among(person, withheld)
            for person in np.unique(population.person[withheld]).tolist()
        }
        # Rules fall hardest on people with too few Likes to withhold one, so these include them.
        order = platform.books.streams("sample").permutation(population.people)
        self._anyone = order[np.diff(population.starts)[order] > 0][:size].tolist()

    def measure(self) -> Readings:
        ranking = descending(self._platform.liked)
        visits = {person: self._visit(person, ranking) for person in {*self.sample, *self._anyone}}
        anyone = (visits[person] for person in self._anyone)
        blocked = np.array([one.blocked for one in anyone if one.served or one.blocked], bool)
        none = "nobody gets an answer, even with no rules" if self._anyone else "nobody is sampled"
        return self._accuracy(visits) | {"blocked": share(blocked, none)}

    def _accuracy(self, visits: dict[int, _Visit]) -> Readings:
        population, offers = self._platform.population, self._platform.service.unruled.offers
        hits, popular_hits, answered, asked = np.zeros((4, len(self.sample)), np.int64)
        errors = [np.empty(0)]
        for row, (person, withheld) in enumerate(self.sample.items()):
            visit, wanted = visits[person], set(population.item[withheld].tolist())
            hits[row] = len(wanted.intersection(visit.listed))
            popular_hits[row] = len(wanted.intersection(visit.popular))
            given = ~np.isnan(visit.predicted)
            answered[row], asked[row] = given.sum(), len(given)
            if population.rating is not None:
                errors.append(abs(visit.predicted - population.rating[withheld])[given])
        places, none = np.full(len(hits), AT), "no Likes are withheld"
        readings: Readings = {
            "quality": pooled_share(hits, places, none),
            "popular_quality": pooled_share(popular_hits, places, none),
            "coverage": pooled_share(answered, asked, none),
            "error": mean(np.concatenate(errors), "no withheld rating was predicted"),
        }
        for offer, metric in (("lists", "quality"), ("ratings", "coverage")):
            if offer not in offers:
                readings[metric] = Blank(f"the recommender offers no {offer}")
        return readings

    def _visit(self, person: int, ranking: Ints) -> _Visit:
        """They ask about their withheld Likes or, with none, about the most liked items."""
        platform, population = self._platform, self._platform.population
        service, offers = platform.service, platform.service.terms.offers
        own = set(population.item[population.among(person, platform.served)].tolist())
        popular = [item for item in ranking[: AT + len(own)].tolist() if item not in own][:AT]
        withheld = self.sample.get(person)
        items = np.array(popular, np.int64) if withheld is None else population.item[withheld]
        found = service.books.neighbours(person)
        neighbours, lists = service.ruled(found), "lists" in offers
        rated = len(own) + int(platform.faked[person])
        queries = service.admit(Request("queries", lists + len(items), 0, rated))
        listed = service.top(neighbours, AT).items.tolist() if lists and queries else []
        predicted = np.full(len(items), np.nan)
        if "ratings" in offers and (count := queries - lists) > 0:
            predicted[:count] = service.predict(neighbours, items[:count]).values
        visit = _Visit(listed, predicted, popular, blocked=False)
        if visit.served or not platform.rules.policies:
            return visit
        return replace(visit, blocked=self._served_without_rules(found, items))

    def _served_without_rules(self, found: Neighbours, items: Ints) -> bool:
        engine, offers = self._platform.service.engine, self._platform.service.unruled.offers
        listed = "lists" in offers and len(engine.top(found, AT).items) > 0
        return listed or ("ratings" in offers and bool(engine.predict(found, items).given.any()))
