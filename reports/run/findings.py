"""A run's numbers in plain sentences."""

from collections.abc import Iterator

from ...simulator.results import Result
from ..words import counted, listed, people
from .cloaking import cloaking_findings
from .moment import At
from .targeting import targeting_findings


def findings(result: Result) -> list[str]:
    """The answer in one sentence, then the rest."""
    now, found = At(result), [_headline(result)]
    if result.cast.trait:
        found += [*cloaking_findings(result), *targeting_findings(result)]
    return [*found, *(_attack(now) if result.cast.attackers else []), _recommending(now)]


def _headline(result: Result) -> str:
    now, parts = At(result), []
    if now["protected"] is not None:
        parts.append(
            f"{now('protected')} of the {people(now['cloakers'])} who cloaked are untargeted "
            f"({now('protected_shadow')} would be if nobody had)"
        )
    elif now["exposed"] is not None:
        trait = result.cast.trait
        parts.append(
            f"the targeter reaches {now('exposed')} of the people with the trait '{trait}'"
        )
    if now["uncloakable"] and result.cast.users:
        parts.append(f"{now('uncloakable')} of {now('targeted')} targets cannot hide their way out")
    if now.inverted:
        parts.append(f"the trait leaks through an inverted AUC of {now('auc')}")
    if result.cast.attackers:
        spent = counted(now["queries"], "query", "queries")
        parts.append(f"attackers have read {people(now['victims'])} in {spent}")
    if not parts and now["quality"] is not None:
        parts.append(f"{now('quality')} of top-10 recommendations are a withheld Like")
    return f"At step {now('step')}, {listed(parts, ', and ') or 'there is nothing to measure'}."


def _attack(now: At) -> Iterator[str]:
    spent = listed(
        [
            counted(now["queries"], "query", "queries"),
            counted(now["ratings"], "rating"),
            counted(now["accounts"], "account"),
        ]
    )
    if not now["victims"]:
        yield f"Attackers read nobody with {spent}. Another budget or attack might."
    else:
        kinds = {"tie": "weak tie", "sole": "sole rater", "heavy": "heavy rater", "other": "other"}
        split = [counted(now[f"{k}_victims"], n) for k, n in kinds.items() if now[f"{k}_victims"]]
        yield (
            f"With {spent}, attackers read {people(now['victims'])}: {listed(split)}. "
            f"{now('deep_victims')} of them had at least half of their items read."
        )
    if now["leak_precision"] is not None:
        yield (
            f"Over {counted(now['claims'], 'claim')}, {now.ranged('leak_precision')} of the items "
            f"were right; guessing by popularity gets {now.ranged('guess_precision')}."
        )
    if now["cloaked_leaked"]:
        yield f"They read {counted(now['cloaked_leaked'], 'Like')} that people had cloaked."


def _recommending(now: At) -> str:
    if now["quality"] is None:
        return f"Recommendation quality cannot be measured: {now.why_blank('quality')}."
    return (
        f"{now.ranged('quality')} of top-10 recommendations are a withheld Like, against "
        f"{now.ranged('popular_quality')} for the most liked items. {now('coverage')} of honest "
        "queries are answered."
    )
