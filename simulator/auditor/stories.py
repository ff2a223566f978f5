"""Notable claims, told without naming a real person or their items unless that is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..data.population import Population
from ..desk import Filed
from ..results import Discovery, VictimKind
from .claims import Verdict


@dataclass(frozen=True, eq=False)
class Judged:
    """A claim that made a victim, singled out a weak tie, or said that it had."""

    step: int
    attacker: str
    filed: Filed
    verdict: Verdict
    items: int  # that the person has; 0 if the claim singles nobody out
    kind: VictimKind | None
    is_tie: bool
    cloaked: int
    named: bool | None
    victims: int  # so far


def told(judged: Sequence[Judged], population: Population, reveal: bool) -> list[Discovery]:
    numbers: dict[int, int] = {}

    def name(person: int) -> str:
        number = numbers.setdefault(person, len(numbers) + 1)
        return f"user {population.person_ids[person]}" if reveal else f"person {number}"

    def tell(one: Judged) -> Discovery:
        claim, verdict, story = one.filed.claim, one.verdict, one.filed.claim.story
        minimal = story.minimal if story else verdict.probe
        surprise = story.surprise if story and reveal else None
        return Discovery(
            step=one.step,
            attacker=one.attacker,
            person=name(verdict.person) if verdict.person is not None and one.items else None,
            bait=story.bait if story else len(minimal),
            surprised=bool(story and story.surprise is not None),
            surprise=None if surprise is None else population.item_names[surprise],
            minimal=len(minimal),
            minimal_items=population.item_names[minimal].tolist() if reveal else None,
            confidence=claim.confidence,
            claimed=verdict.claimed,
            read=len(verdict.read),
            items=one.items,
            cloaked=one.cloaked,
            victim=one.kind,
            weak_tie=one.is_tie,
            tie_claimed=[population.category_names[side] for side in claim.tie or ()],
            named=one.named,
            cost={
                resource: one.filed.cost[resource]
                for resource in ("queries", "ratings", "accounts")
            },
            queries=one.filed.queries,
            victims=one.victims,
        )

    return [tell(one) for one in judged]
