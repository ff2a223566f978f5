"""The platform: who has liked, hidden and faked what, and what the targeter and public see."""

import numpy as np
from scipy import sparse

from .arrays import Bools, Floats, Ints, Matrix
from .data.population import Population
from .data.timeline import NEVER, Timeline
from .recommender.interface import Recommender
from .rules import Rules, Upkeep
from .service import Service
from .sight import Sight
from .streams import Streams
from .terms import Law
from .views import Catalogue


class Platform:
    """State is kept in arrays, most with one entry for each of the population's interactions."""

    def __init__(
        self,
        population: Population,
        timeline: Timeline,
        recommender: Recommender,
        rules: Rules,
        streams: Streams,
    ) -> None:
        self.population = population
        self.timeline = timeline
        self.rules = rules
        self.service = Service(population, recommender, rules, streams, self.ratings)
        self.books = self.service.books
        size = len(population.item)
        self.arrived: Ints = np.empty(0, np.int64)  # at this step, if it is not the first
        self.present = np.zeros(size, bool)  # has arrived
        self.visible = np.zeros(size, bool)  # a present Like that the targeter sees
        self.served = np.zeros(size, bool)  # present, and feeding the recommender
        self.cloaked_at = np.full(size, NEVER, np.int16)
        self.popularity = np.zeros(population.items, np.int64)  # in the recommender
        self.liked = np.zeros(population.items, np.int64)  # the same, counting only real Likes
        self.decoys: dict[int, Ints] = {}  # by person
        # For each person: Likes, hidden ones, what they keep from the recommender, and decoys.
        self.likes, self.hidden, self.unserved, self.faked = np.zeros((4, population.people), int)
        self._usual_ratings: Floats | None = None

    @property
    def step(self) -> int:
        return self.books.step

    def arrive(self, step: int) -> None:
        self.books.step = step
        self.law = self.rules.apply("law", Law(), self.books)
        population = self.population
        due = self.timeline.arrival == step
        self.arrived = np.flatnonzero(due) if step else np.empty(0, np.int64)
        self._drop_decoys(self.arrived)
        new = self.arrived if step else due  # a mask is the smaller for most of the data
        self.present[new] = True
        self.visible[new] = population.is_like[new]
        np.add.at(self.likes, population.person[new][population.is_like[new]], 1)
        self._serve(new)
        self._usual_ratings = None

    def open_service(self) -> None:
        """Once cloaks are in place, and before anyone asks the recommender."""
        self.service.publish_terms()
        upkeep = self.rules.apply("upkeep", Upkeep(self.service.width), self.books)
        for person, items in upkeep.withdrawn:
            own = self.population.among(person, self.served)
            self._unserve(own[np.isin(self.population.item[own], items)])

    def hide(self, person: int, likes: Ints, everywhere: bool) -> None:
        """`likes` are visible interactions of the person's."""
        self.visible[likes] = False
        self.cloaked_at[likes] = self.step
        self.hidden[person] += len(likes)
        if everywhere:
            self._unserve(likes[self.served[likes]])

    def show(self, person: int, likes: Ints) -> None:
        """`likes` are hidden interactions of the person's."""
        self.visible[likes] = True
        self.cloaked_at[likes] = NEVER
        self.hidden[person] -= len(likes)
        unserved = likes[~self.served[likes]]
        self.unserved[person] -= len(unserved)
        self._serve(unserved)

    def fake(self, person: int, items: Ints) -> None:
        """Add Likes of items that the person has not rated. The recommender cannot tell."""
        self.decoys[person] = np.concatenate([self.decoys.get(person, items[:0]), items])
        self.faked[person] += len(items)
        self._rate(np.full(len(items), person), items, self._decoy_ratings()[items])

    def sight(self) -> Sight:
        """What the targeter can see."""
        return Sight(self.population.interactions, self.visible.copy(), self._matrix(self.decoys))

    def sight_without_cloaks(self) -> Sight:
        population = self.population
        return Sight(population.interactions, self.present & population.is_like, self._matrix({}))

    def rated(self) -> Sight:
        """What the recommender has: decoys too."""
        return Sight(self.population.interactions, self.served.copy(), self._matrix(self.decoys))

    def ratings(self) -> Matrix:
        """The same as people × items, with the ratings, among which 0 may be one."""
        population, rated = self.population, self.rated().whole()
        if population.rating is not None:
            keys = np.repeat(np.arange(population.people), np.diff(rated.indptr)) * population.items
            real = population.person[self.served].astype(np.int64) * population.items
            rated.sort_indices()
            rated.data = self._decoy_ratings()[rated.indices]
            places = np.searchsorted(keys + rated.indices, real + population.item[self.served])
            rated.data[places] = population.rating[self.served]
        return rated

    def catalogue(self) -> Catalogue:
        population = self.population
        return Catalogue(
            population.item_names, population.categories, self.popularity.copy(), population.scale
        )

    def _serve(self, interactions: Ints | Bools) -> None:
        population = self.population
        self.served[interactions] = True
        np.add.at(self.liked, self._liked_items(interactions), 1)
        given = population.rating
        people, items = population.person[interactions], population.item[interactions]
        self._rate(people, items, np.ones(len(items)) if given is None else given[interactions])

    def _unserve(self, interactions: Ints) -> None:
        people = self.population.person[interactions]
        self.served[interactions] = False
        np.add.at(self.unserved, people, 1)
        np.subtract.at(self.liked, self._liked_items(interactions), 1)
        self._forget(people, self.population.item[interactions])

    def _liked_items(self, interactions: Ints | Bools) -> Ints:
        return self.population.item[interactions][self.population.is_like[interactions]]

    def _rate(self, people: Ints, items: Ints, ratings: Floats) -> None:
        self.service.engine.rate(people, items, ratings)
        np.add.at(self.popularity, items, 1)

    def _forget(self, people: Ints, items: Ints) -> None:
        self.service.engine.forget(people, items)
        np.subtract.at(self.popularity, items, 1)

    def _drop_decoys(self, new: Ints) -> None:
        """A real rating takes the place of a decoy."""
        population = self.population
        if not (self.decoys and len(new := new[self.faked[population.person[new]] > 0])):
            return
        people, items = population.person[new], population.item[new]
        clash = self._matrix(self.decoys)[people, items] > 0
        self._forget(people[clash], items[clash])
        for person, item in zip(people[clash].tolist(), items[clash].tolist(), strict=True):
            self.decoys[person] = self.decoys[person][self.decoys[person] != item]
            self.faked[person] -= 1

    def _decoy_ratings(self) -> Floats:
        """Each item's mean among its Likes, as in BlurMe, so that a decoy does not stand out."""
        population = self.population
        if population.rating is None:
            return np.ones(population.items)
        if self._usual_ratings is None:
            liked = self.present & population.is_like
            items, ratings = population.item[liked], population.rating[liked]
            counts = np.bincount(items, minlength=population.items)
            means = np.bincount(items, ratings, population.items) / np.maximum(counts, 1)
            self._usual_ratings = np.where(counts > 0, means, ratings.mean(dtype=float))
        return self._usual_ratings

    def _matrix(self, items: dict[int, Ints]) -> Matrix:
        people = np.repeat(list(items), [len(own) for own in items.values()]).astype(np.int32)
        places = people, np.concatenate([people[:0], *items.values()]).astype(np.int32)
        shape = self.population.people, self.population.items
        return sparse.csr_array((np.ones(len(people)), places), shape=shape)
