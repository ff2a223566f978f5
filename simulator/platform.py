"""The platform: who has liked and cloaked what, and what users and the public are shown."""

from collections.abc import Mapping

import numpy as np

from .arrays import Bools, Ints
from .data.population import Population
from .data.timeline import NEVER, Timeline
from .moves import Cloak
from .recommender.interface import Recommender
from .roles import Campaign
from .rules import CloakRequest, Rules
from .service import Service
from .views import Catalogue, Disclosure, UserView


class Platform:
    """State is kept in arrays with one entry for each of the population's interactions."""

    def __init__(
        self, population: Population, timeline: Timeline, recommender: Recommender, rules: Rules
    ) -> None:
        self.population = population
        self.timeline = timeline
        self.rules = rules
        self.service = Service(population, recommender, rules)
        size = len(population.item)
        self.present = np.zeros(size, bool)  # has arrived
        self.visible = np.zeros(size, bool)  # a present Like that the targeter sees
        self.served = np.zeros(size, bool)  # present, and feeding the recommender
        self.cloaked_at = np.full(size, NEVER, np.int16)
        self.popularity = np.zeros(population.items, np.int64)  # among the served
        # By trait, the step at which each person first cloaked.
        self.first_cloak = {trait: np.full(population.people, NEVER) for trait in population.traits}

    @property
    def step(self) -> int:
        return self.service.step

    def arrive(self, step: int) -> None:
        self.service.step = step
        population = self.population
        new = np.flatnonzero(self.timeline.arrival == step)
        self.present[new] = self.served[new] = True
        self.visible[new] = population.is_like[new]
        ratings = np.ones(len(new)) if population.rating is None else population.rating[new]
        self.service.engine.rate(population.person[new], population.item[new], ratings)
        self.popularity += np.bincount(population.item[new], minlength=population.items)

    def would_be_targeted(self, campaign: Campaign) -> Ints:
        """Who scores above the last published cutoff with today's Likes, panel included."""
        scores = campaign.scorer.scores(self.population.matrix(self.visible))
        return np.flatnonzero(scores > campaign.cutoff)

    def user_view(self, person: int, campaigns: Mapping[str, Campaign]) -> UserView:
        likes = self.population.item[self.population.among(person, self.visible)]
        disclosures = {}
        for trait, campaign in campaigns.items():
            weights = campaign.scorer.weights[likes]
            targeted = bool(weights.sum() > campaign.cutoff)
            told = Disclosure(targeted, weights, campaign.cutoff, campaign.spread)
            disclosures[trait] = self.rules.apply("disclosure", told, self.step)
        return UserView(self.step, likes, disclosures)

    def cloak(self, person: int, move: Cloak) -> None:
        """Hide those of the items that are among the person's uncloaked Likes."""
        request = self.rules.apply("cloaks", CloakRequest(person, move.items), self.step)
        own = self.population.among(person, self.visible)
        hidden = own[np.isin(self.population.item[own], request.items)]
        if not len(hidden):
            return
        self.visible[hidden] = False
        self.cloaked_at[hidden] = self.step
        first = self.first_cloak[move.trait]
        first[person] = min(first[person], self.step)
        if request.everywhere:
            items = self.population.item[hidden]
            self.served[hidden] = False
            self.service.engine.forget(self.population.person[hidden], items)
            self.popularity[items] -= 1

    def without_cloaks(self) -> Bools:
        """What the targeter would see if nobody cloaked."""
        return self.present & self.population.is_like

    def catalogue(self) -> Catalogue:
        population = self.population
        return Catalogue(
            population.item_names, population.categories, self.popularity.copy(), population.scale
        )
