"""Users' dealings with the platform: who looks, what they are shown, and what they may change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from .arrays import Bools, Ints, descending, within, without
from .crowd import Crowd
from .data.timeline import NEVER
from .inference.shared import once
from .inference.topics import topics
from .moves import NOTHING, Cloak
from .payoffs import Payoffs
from .platform import Platform
from .players import UserPlayer
from .roles import Needs
from .rules import CloakRequest
from .streams import Streams
from .targeting import Targeting
from .views import Disclosure, UserView

_ROUNDS = 10  # of mending one trait's cloak after another's has undone it


class Cloaking:
    def __init__(
        self,
        platform: Platform,
        crowd: Crowd,
        users: Sequence[UserPlayer],
        targetings: Mapping[str, Targeting],
        payoffs: Payoffs,
        streams: Streams,
    ) -> None:
        population = platform.population
        self.crowd = crowd
        self.payoffs = payoffs
        self.users = {user.person: user for user in users}
        # By trait, the step at which each person first cloaked.
        self.first = {trait: np.full(population.people, NEVER) for trait in targetings}
        self.by_hand = np.zeros(population.people, np.int64)  # Likes hidden or faked at this step
        self._platform = platform
        self._targetings = targetings
        self._set_stakes()
        self._streams = streams
        self._traits = list(targetings)
        # From 1, the trait that an interaction is hidden for, or will be when it arrives.
        self._purpose = np.zeros(len(population.item), np.min_scalar_type(len(targetings)))
        self._topics: dict[int, Ints] = {}
        self._luck: Ints = np.zeros(population.people, np.int64)

    def enlist(self, user: UserPlayer) -> None:
        """Move one person to the group that has the user's strategy."""
        self.users[user.person] = user
        self.crowd.move(
            user.person, [one is user.strategy for one in self.crowd.groups].index(True)
        )
        self._set_stakes()

    def _set_stakes(self) -> None:
        traits, concern = self._platform.population.traits, self.crowd.concern
        self.stakes = {one: self.payoffs.stakes(concern, traits[one]) for one in self._targetings}

    def play(self) -> None:
        if not (self.users and self._targetings):
            return
        platform = self._platform
        self.by_hand[:] = 0
        self._luck = self._streams("users", platform.step).integers(2**62, size=len(self._luck))
        self.crowd.imitate(platform.step)
        self._hide_arrivals()
        looking = self.crowd.looking(platform.step)
        minding = {trait: looking & self._minding(trait) for trait in self._traits}
        likes = platform.sight()
        eager = self._eager()
        awake = np.zeros(len(looking), bool)
        for trait, minds in minding.items():
            awake |= minds & eager
            if minds.any() and (
                told := self._targetings[trait].campaign_before(platform.law.delay)
            ):
                awake |= minds & told.would_target(likes)
        for person in np.flatnonzero(awake).tolist():
            self._turn(person, [t for t in self._traits if minding[t][person]], eager[person])
        if (margin := platform.law.upkeep) is not None:
            self._keep_up(margin)

    def view(self, person: int, trait: str, needs: Needs) -> UserView:
        platform, population = self._platform, self._platform.population
        targeting, own = self._targetings[trait], population.among(person, platform.present)
        shown = own[platform.visible[own]]
        decoys = platform.decoys.get(person, NOTHING)
        likes = np.concatenate([population.item[shown], decoys])
        told = Disclosure(False, None, NOTHING)
        if campaign := targeting.campaign_before(platform.law.delay):
            scorer, real = campaign.published.scorer, population.item[shown]
            targeted = bool(campaign.passes(scorer.score(likes), campaign.marked[person]))
            real = real[(scorer.weights[real] > 0) & targeted]
            telling = descending(scorer.weights[real])
            rivals = tuple(targeting.rivals(needs.rivals))
            told = Disclosure(targeted, campaign.published, real[telling], rivals)
        return UserView(
            step=platform.step,
            trait=trait,
            likes=likes,
            free=population.item[self._free(person)],
            hidden=population.item[self._hidden_for(person, trait)],
            decoys=decoys,
            rated=population.item[own],
            told=platform.rules.apply("disclosure", told, platform.books),
            topics=self._topics_of_items(needs.topics) if needs.topics else NOTHING,
            budget=float(self.crowd.budget[person] - self.by_hand[person]),
            stake=float(self.stakes[trait][person]),
            payoffs=self.payoffs,
            everywhere=self._allowed(CloakRequest(person, NOTHING)).everywhere,
            luck=int(self._luck[person]),
        )

    def _minding(self, trait: str) -> Bools:
        single = self.crowd.where([group.once for group in self.crowd.groups])
        return self.crowd.minding(trait) & ~(single & (self.first[trait] != NEVER))

    def _eager(self) -> Bools:
        """Who has a decision to make even when they are not targeted."""
        groups = self.crowd.groups
        always = self.crowd.where([group.when == "always" for group in groups])
        revisits = self.crowd.where([group.needs().revisits for group in groups])
        return always | (revisits & (self._platform.hidden > 0))

    def _turn(self, person: int, traits: list[str], eager: bool) -> None:
        user = self.users[person]
        needs = user.strategy.needs()
        for _ in range(_ROUNDS if len(traits) > 1 else 1):
            before, safe = self.by_hand[person], []
            for trait in traits:
                view = self.view(person, trait, needs)
                if eager or view.told.targeted:
                    self._apply(person, view, user.decide(view))
                if len(traits) > 1 and not self.view(person, trait, needs).told.targeted:
                    safe.append(trait)
            if not eager and self.by_hand[person] == before:
                return
            traits, eager = safe, False

    def _apply(self, person: int, view: UserView, move: Cloak) -> None:
        """As much of the move as the person's favourites and budget, and the rules, allow."""
        platform, population = self._platform, self._platform.population
        if len(move.show):
            hidden = self._hidden_for(person, view.trait)
            platform.show(person, hidden[within(population.item[hidden], move.show)])
        room = int(min(view.budget, population.items))
        hide = _distinct(move.hide[within(move.hide, view.free)])[:room]
        taken = np.concatenate([view.rated, view.decoys])
        decoys = _distinct(move.decoys[~within(move.decoys, taken)])[: room - len(hide)]
        changed = self._change(view.trait, CloakRequest(person, hide, decoys))
        self.by_hand[person] += changed
        if move.ahead and changed:
            # Asked of every item, so that the order learns nothing of the Likes to come.
            ordered = move.ahead(np.arange(population.items))
            later = population.among(person)
            later = later[~platform.present[later] & ordered[population.item[later]]]
            self._purpose[later] = self._traits.index(view.trait) + 1

    def _change(self, trait: str, request: CloakRequest) -> int:
        """How many Likes were hidden or faked."""
        if not (len(request.items) or len(request.decoys)):
            return 0
        platform, person = self._platform, request.person
        request = self._allowed(request)
        own = platform.population.among(person, platform.visible)
        hidden = own[within(platform.population.item[own], request.items)]
        platform.hide(person, hidden, request.everywhere)
        self._purpose[hidden] = self._traits.index(trait) + 1
        if len(request.decoys):
            platform.fake(person, request.decoys)
        if changed := len(hidden) + len(request.decoys):
            self.first[trait][person] = min(self.first[trait][person], platform.step)
        return changed

    def _keep_up(self, margin: float) -> None:
        platform = self._platform
        for trait, targeting in self._targetings.items():
            published, likes = targeting.campaign.published, platform.sight()
            cloaking = (self.first[trait] != NEVER) & (platform.hidden + platform.faked > 0)
            near = likes.scores(published.scorer) > published.goal(margin)
            people = np.flatnonzero(cloaking & near)
            rows = likes.of(people)
            for person, own in zip(
                people.tolist(), np.split(rows.indices, rows.indptr[1:]), strict=False
            ):
                free = platform.population.item[self._free(person)]
                hide = published.escape(own, free, margin)
                self._change(trait, CloakRequest(person, hide))

    def _hide_arrivals(self) -> None:
        """Standing orders act before the targeter sees a Like, and take no effort."""
        platform, population = self._platform, self._platform.population
        due = platform.arrived[self._purpose[platform.arrived] > 0]
        for person in np.unique(population.person[due]).tolist():
            own = self._free(person)
            own = own[platform.timeline.arrival[own] == platform.step]
            for number, trait in enumerate(self._traits, start=1):
                items = population.item[own[self._purpose[own] == number]]
                self._change(trait, CloakRequest(person, items))

    def _allowed(self, request: CloakRequest) -> CloakRequest:
        request = replace(request, hidden=int(self._platform.hidden[request.person]))
        return self._platform.rules.apply("cloaks", request, self._platform.books)

    def _free(self, person: int) -> Ints:
        platform = self._platform
        own = platform.population.among(person, platform.present)
        kept = self.crowd.favourites(person, own[platform.population.is_like[own]])
        own = own[platform.visible[own]]
        return without(own, kept) if len(kept) else own

    def _hidden_for(self, person: int, trait: str) -> Ints:
        own = self._platform.population.among(person)
        hidden = own[self._platform.cloaked_at[own] != NEVER]
        return hidden[self._purpose[hidden] == self._traits.index(trait) + 1]

    def _topics_of_items(self, count: int) -> Ints:
        if count not in self._topics:
            population = self._platform.population
            at_first = (self._platform.timeline.arrival == 0) & population.is_like
            likes = population.matrix(at_first)
            self._topics[count] = once(lambda: topics(likes, count), likes, "topics", count)
        return self._topics[count]


def _distinct(items: Ints) -> Ints:
    """In the order given."""
    return np.array(list(dict.fromkeys(items.tolist())), items.dtype)
