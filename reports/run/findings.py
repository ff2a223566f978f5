"""A run's numbers in plain sentences."""

from ...simulator.results import Result
from ..limits import attack_basis, gate, told
from ..words import counted, listed, people
from .attacks import attack_findings
from .cloaking import cloaking_findings
from .moment import At
from .targeting import targeting_findings


def findings(result: Result) -> list[str]:
    """The answer in one sentence, then the rest."""
    now, found = At(result), [_headline(result)]
    found += [f"T{told(check)[1:]}." for check in result.limits]
    if result.cast.trait:
        found += [*cloaking_findings(result), *targeting_findings(result)]
    return [*found, *(attack_findings(result) if result.cast.attackers else []), recommending(now)]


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
    answer = f"At step {now('step')}, {listed(parts, ', and ') or 'there is nothing to measure'}."
    basis = shut_out(now) + attack_basis(result.scenario, result.cast.stand_in)
    return answer + gate(result.limits) + basis * bool(result.limits)


def recommending(now: At) -> str:
    if now["quality"] is None:
        return f"Recommendation quality cannot be measured: {now.why_blank('quality')}."
    answered = f" {now('coverage')} of honest queries are answered." * (now["coverage"] is not None)
    return (
        f"{now.ranged('quality')} of top-10 recommendations are a withheld Like, against "
        f"{now.ranged('popular_quality')} for the most liked items.{answered}{shut_out(now)}"
    )


def shut_out(now: At) -> str:
    if not now["blocked"]:
        return ""
    return f" The rules leave {now.ranged('blocked')} of honest people with nothing."
