"""An invented population with the features that matter in real ones. See docs/reference/data.md."""

from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from ..arrays import Floats, Ints, ranks_within, within
from ..config import Config, complaint
from ..streams import Streams
from . import survey
from .names import community_name, item_names
from .tables import Tables
from .traits import Trait

PREVALENCE = {"smoker": 0.25, "student": 0.2, "parent": 0.4}
MAX_INTERACTIONS = 100_000_000
_STYLES = 4  # hidden dimensions of taste, beside the traits
_POPULARITY_SPREAD = 1.4  # standard deviations of the logarithm
_ACTIVITY_SPREAD = 0.75
_NEIGHBOURING = 0.34  # the share of a person's attention that goes next door
_CHUNK = 500_000  # Likes drawn at a time, to bound memory


class Synthetic(Config):
    """An invented population."""

    people: int = Field(default=2000, ge=1, le=2_000_000)
    """How many people."""
    items: int = Field(default=1500, ge=4, le=2_000_000)
    """How many items. Any that nobody likes is left out."""
    likes: int = Field(default=80, ge=1)
    """The mean number of Likes a person, up to a quarter of `items`."""
    communities: int = Field(default=8, ge=1, le=100)
    """How many taste communities. They form a ring, and neighbours share tastes."""
    eclectic: int = Field(default=6, ge=0)
    """How many people split their Likes between opposite sides of the ring."""
    traits: Literal["everyday", "paper"] = "everyday"
    """`smoker`, `student` and `parent`; or the 23 of the cloaking paper's Table 1."""
    tilt: float = Field(default=0.7, ge=0, le=10)
    """How strongly traits tilt taste. At 0 they cannot be inferred."""
    ratings: bool = True
    """Whether Likes come with ratings from 1 to 5."""
    seed: int = Field(default=0, ge=0)
    """Picks the population. The scenario's own seed leaves it alone."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.likes * 4 > self.items:
            raise complaint(f"can be at most a quarter of `items`, {self.items // 4}.", "likes")
        if self.communities > self.items:
            raise complaint("cannot be more than `items`.", "communities")
        if self.eclectic > self.people:
            raise complaint("cannot be more than `people`.", "eclectic")
        if self.people * self.likes > MAX_INTERACTIONS:
            raise complaint(f"`people` × `likes` can be at most {MAX_INTERACTIONS:,}.")
        return self

    @property
    def prevalence(self) -> dict[str, float]:
        paper = {name: question.positive for name, question in survey.TABLE_1.items()}
        return paper if self.traits == "paper" else PREVALENCE

    def generate(self) -> Tables:
        streams = Streams(self.seed)
        world = _World(self, streams)
        rng = streams("likes")
        chunks = np.array_split(np.arange(self.people), 1 + self.people * self.likes // _CHUNK)
        # Filled in place: nobody gets more Likes than their activity.
        person, item = np.empty((2, world.activity.sum()), np.int32)
        rating, count, moods = np.empty(len(item) * self.ratings), 0, streams("ratings")
        for chunk in filter(len, chunks):
            pairs = np.divmod(world.draw_likes(chunk, rng), self.items)
            drawn = slice(count, count := count + len(pairs[0]))
            person[drawn], item[drawn] = pairs
            if self.ratings:
                rating[drawn] = world.rate(*pairs, moods)
        person, item = person[:count], item[:count]
        person_ids = [str(number + 1) for number in range(self.people)]
        item_ids = [str(number + 1) for number in range(self.items)]
        columns = {
            "person": pd.Categorical.from_codes(person, pd.Index(person_ids)),
            "item": pd.Categorical.from_codes(item, pd.Index(item_ids)),
        }
        rated = {"rating": rating[:count]} if self.ratings else {}
        interactions = pd.DataFrame(columns | rated, copy=False)
        answers = dict(zip(self.prevalence, np.where(world.holds.T, "yes", "no"), strict=True))
        if self.traits == "paper":
            likes = np.bincount(person, minlength=self.people)
            for name, question in survey.TABLE_1.items():
                asked = survey.respondents(question, answers[name] == "yes", likes, streams(name))
                answers[name][~asked] = ""
        homes = [community_name(home) for home in world.home.tolist()]
        communities = world.community.tolist()
        items = {
            "item": item_ids,
            "name": item_names(communities, streams("names")),
            "categories": [community_name(community) for community in communities],
        }
        return Tables(
            interactions,
            pd.DataFrame({"person": person_ids, **answers, "community": homes}),
            pd.DataFrame(items),
            people_source="the synthetic population",
            traits={name: Trait(column=name, equals="yes") for name in self.prevalence},
        )


class _World:
    """What lies behind the Likes: each person's attention and taste, each item's appeal."""

    def __init__(self, settings: Synthetic, streams: Streams) -> None:
        people, items, ring = settings.people, settings.items, settings.communities
        self.items = items
        rng = streams("items")
        self.community = np.arange(items) * ring // items
        popularity = rng.lognormal(0, _POPULARITY_SPREAD, items)
        # Rises by 1 across each community: c + a uniform draw finds an item of community c.
        self.ladder = np.cumsum(
            popularity / np.bincount(self.community, popularity)[self.community]
        )
        self._notches = 2 ** (min(16 * items, _CHUNK) // ring).bit_length()  # to a community
        self._guide = np.searchsorted(
            self.ladder, np.arange(ring * self._notches + 2) / self._notches
        )
        self.merit = rng.normal(0, 0.4, items)
        self.appeal = rng.normal(size=(items, _STYLES + len(settings.prevalence))).astype(
            np.float32
        )

        rng = streams("people")
        shares = np.array(list(settings.prevalence.values()))
        luck = rng.random((people, len(shares)))
        if settings.traits == "paper":  # its rarest traits would stray far from their shares
            luck = luck.argsort(axis=0).argsort(axis=0) / people
        self.holds = luck < shares
        style = rng.normal(0, 0.7, (people, _STYLES))
        self.taste = np.hstack([style, settings.tilt * (self.holds - shares)]).astype(np.float32)
        self.generosity = rng.normal(3.2, 0.4, people)
        activity = rng.lognormal(0, _ACTIVITY_SPREAD, people)
        # Up to this many Likes fit in a home community and its two neighbours.
        self.room = items * min(3, ring) // ring * 3 // 4
        most = max(self.room, 2 * settings.likes)
        for _ in range(8):
            activity = np.clip(activity * settings.likes / activity.mean(), 1, most)
        self.activity = np.rint(activity).astype(np.int64)
        self.ring = ring
        # Taste draws people to some communities too, which is what makes their Likes correlated.
        pull = self.taste @ streams("communities").normal(size=(self.taste.shape[1], ring))
        self.home = (pull + rng.gumbel(size=pull.shape)).argmax(axis=1)
        self.eclectic = np.zeros(people, bool)
        chosen = rng.permutation(people)[: settings.eclectic]
        self.eclectic[chosen] = True
        self.home[chosen] = np.arange(len(chosen)) % ring
        self.activity[chosen] = settings.likes

    def affinity(self, person: Ints, item: Ints) -> Floats:
        return np.einsum("ij,ij->i", self.taste.take(person, 0), self.appeal.take(item, 0))

    def draw_likes(self, people: Ints, rng: np.random.Generator) -> Ints:
        """Sorted `person × items + item` keys. People meet items until they have liked enough."""
        pairs = np.empty(0, np.int64)
        missing = self.activity[people]
        for attempt in range(12):
            person = np.repeat(people, missing * (4 + attempt**2))
            if not len(person):
                break
            spot = self._attend(person, attempt, rng) + rng.random(len(person))
            item = self._items_at(spot)
            liked = rng.logistic(0.5, 1, len(person)) < self.affinity(person, item)
            met = pd.unique(person[liked] * self.items + item[liked])
            met = met[~within(met, pairs[missing[pairs // self.items - people[0]] > 0])]
            owner = met // self.items - people[0]
            taken = ranks_within(owner) < missing[owner]
            pairs = np.concatenate([pairs, met[taken]])
            missing = missing - np.bincount(owner[taken], minlength=len(people))
        return np.sort(pairs)

    def _items_at(self, spots: Floats) -> Ints:
        """On the ladder. Most lie between two notches with the same item, and need no search."""
        notch = (spots * self._notches).astype(np.int64)
        items = self._guide[notch]
        unsure = np.flatnonzero(items != self._guide[1:][notch])
        items[unsure] = np.searchsorted(self.ladder, spots[unsure])
        return np.minimum(items, self.items - 1)

    def _attend(self, person: Ints, attempt: int, rng: np.random.Generator) -> Ints:
        """The community that each person looks at next.

        A person strays anywhere for about one Like, too few to bridge, unless they need the room.
        """
        draw, activity = rng.random(len(person)), self.activity[person]
        aside = np.where(draw < _NEIGHBOURING / 2, 1, -1) * (draw < _NEIGHBOURING)
        across = (draw < 0.5) * (self.ring // 2)
        usual = self.home[person] + np.where(self.eclectic[person], across, aside)
        stray = np.where(activity > self.room, 0.05 * attempt, 0) + (attempt == 0) / (activity + 20)
        anywhere = rng.integers(self.ring, size=len(draw))
        return np.where(draw > 1 - stray, anywhere, usual % self.ring)

    def rate(self, person: Ints, item: Ints, rng: np.random.Generator) -> Floats:
        mood = self.generosity[person] + self.merit[item] + 0.4 * self.affinity(person, item)
        return np.clip(np.rint(rng.normal(mood, 0.7)), 1, 5)
