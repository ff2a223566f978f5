"""Follows one inferred trait through a run, beside a shadow run in which nobody cloaks."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools, Floats, Ints, descending
from ..cloaking import Cloaking
from ..data.cells import occur
from ..data.population import UNKNOWN, Population
from ..inference.cutoffs import quota, quota_cutoff
from ..inference.scorer import UNCLOAKABLE
from ..platform import Platform
from ..results import Event
from ..targeting import Targeting
from .standing import CAUSES, Standing
from .survival import Lifetimes

# An item with fewer Likes than this is never named: its weight would speak of one person.
NAMED_FROM = 10


def nameable(population: Population, likes: Bools) -> Bools:
    """The items that a report may name. Where people follow people, a name is someone's id."""
    counts = np.zeros(population.items, np.int64)
    np.add.at(counts, population.item[likes], 1)
    personal = occur(population.item_names, population.person_ids) | population.items_may_be_people
    return (counts >= NAMED_FROM) & ~personal


class InferenceAudit:
    def __init__(self, platform: Platform, cloaking: Cloaking, targeting: Targeting) -> None:
        self.targeting = targeting
        self.shadow = targeting.fork()
        self.lifetimes = Lifetimes(len(targeting.audience))
        self._platform = platform
        self._cloaking = cloaking

    def standing(self, payoff: Floats, payoff_shadow: Floats) -> Standing:
        """The payoffs are everyone's."""
        platform, targeting = self._platform, self.targeting
        audience = targeting.audience
        standing = Standing(
            truth=self._truth,
            scores=targeting.campaign.scores[audience],
            scores_shadow=self.shadow.campaign.scores[audience],
            targeted=targeting.targeted,
            targeted_shadow=self.shadow.targeted,
            effort=self._efforts(),
            cause=self._causes(),
            adopted=self._cloaking.crowd.adopted[audience],
            first=self._cloaking.first[targeting.trait][audience],
            hidden=platform.hidden[audience],
            decoys=platform.faked[audience],
            payoff=payoff[audience],
            payoff_shadow=payoff_shadow[audience],
            takings=self._takings(targeting),
            takings_shadow=self._takings(self.shadow),
        )
        self.lifetimes.watch(standing, platform.step)
        return standing

    def events(self) -> Iterator[Event]:
        step, targeting = self._platform.step, self.targeting
        name, before = (
            campaign.published.model.name.upper()
            for campaign in (targeting.campaign, targeting.before)
        )
        if order := targeting.trained:
            why = f", because {order.reason}" if order.reason else ""
            if step == 0:
                yield Event(step=0, kind="trained", text=f"trained {name}{self._telling_likes()}")
            elif targeting.switched:
                text = f"switched from {before} to {name}{why}{self._telling_likes()}"
                yield Event(step=step, kind="switched", text=text)
            else:
                yield Event(step=step, kind="retrained", text=f"retrained {name}{why}")
        first = self._cloaking.first[targeting.trait][targeting.audience]
        if first.min() == step:
            count = int((first == step).sum())
            who = "the first person" if count == 1 else f"the first {count:,} people"
            yield Event(step=step, kind="cloaked", text=f"{who} cloaked")

    @property
    def _truth(self) -> Ints:
        return self._platform.population.traits[self.targeting.trait][self.targeting.audience]

    def _efforts(self) -> Ints:
        campaign, targeted = self.targeting.campaign, self.targeting.targeted
        efforts = np.full(len(targeted), UNCLOAKABLE)
        if not campaign.remembers:  # or else hiding a Like that it has seen changes nothing
            targets = self.targeting.seen.of(self.targeting.audience[targeted])
            efforts[targeted] = campaign.published.scorer.efforts(
                targets, campaign.published.goal()
            )
        return efforts

    def _causes(self) -> Ints:
        """Users acted against the campaign before this one. Why was that not enough?"""
        targeting, audience = self.targeting, self.targeting.audience
        now, before = targeting.campaign.published, targeting.before.published
        scores = targeting.seen.scores(now.scorer)[audience]
        old, cutoff = scores, now.cutoff
        if targeting.trained:
            old = targeting.seen.scores(before.scorer)[audience]
            reranks = targeting.campaign.reranks
            cutoff = quota_cutoff(old, targeting.targeter.top) if reranks else before.cutoff
        tests: dict[str, Bools] = {
            "countered": scores <= now.cutoff,
            "unfinished": old > before.cutoff,
            "reranked": old > cutoff,
        }
        places = [CAUSES.index(cause) for cause in tests]
        return np.select(list(tests.values()), places, CAUSES.index("retrained"))

    def _takings(self, targeting: Targeting) -> Floats:
        """A target whose trait is unknown is worth as much as the mean of the others."""
        payoffs, truth, targeted = self._cloaking.payoffs, self._truth, targeting.targeted
        worth, known = payoffs.takings(truth == 1), truth != UNKNOWN
        worth[~known] = worth[targeted & known].mean() if (targeted & known).any() else np.nan
        cost = 0.0
        if targeting.trained and self._platform.step:
            cost = payoffs.switch if targeting.switched else payoffs.retrain
        places = max(quota(len(truth), targeting.targeter.top), 1)
        return np.where(targeted, worth, 0) / places - cost / len(truth)

    def _telling_likes(self) -> str:
        population = self._platform.population
        weights = self.targeting.campaign.published.scorer.weights
        weights = weights * nameable(population, self._platform.visible)
        names = [f'"{population.item_names[i]}"' for i in descending(weights, 3) if weights[i] > 0]
        return f"; the most telling Likes are {', '.join(names)}" if names else ""
