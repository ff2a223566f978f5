"""An audit in plain sentences."""

from collections.abc import Iterator

from ...studies.audit.records import MOST_TELLTALES, Audit, Inferred
from ...studies.compare.choice import PRIVACY
from ...studies.compare.records import BASELINE
from ...studies.estimates import Estimate
from ..compare.findings import move, named, recommendation
from ..limits import attack_basis, gate, told
from ..run.findings import recommending, shut_out
from ..run.moment import At
from ..words import counted, listed, people, percent, ranged, shown

FEW = 100  # people
_TELLTALES = 5


def auc(one: Estimate | None) -> str:
    return ranged(one, "{:.2f}".format)


def findings(audit: Audit) -> list[str]:
    """The verdict, then the rest."""
    return [
        _verdict(audit),
        *(
            f"A run failed, so figures are missing: {one[:300]}"
            for one in dict.fromkeys(audit.failures)
        ),
        *(f"T{told(check)[1:]}." for check in audit.limits),
        *(sentence for trait in audit.traits for sentence in _trait(audit, trait)),
        _ties(audit),
        *_attack(audit),
        recommending(At(audit.run)),
        *_policies(audit),
    ]


def _verdict(audit: Audit) -> str:
    parts = []
    for risk, words in (
        ("can be inferred", "{} can be inferred"),
        ("no risk found", "no risk of inferring {} was found"),
        ("too little data", "there is too little data to judge {}"),
        ("run failed", "a run on {} failed"),
    ):
        if names := [one.trait for one in audit.traits if one.risk == risk]:
            parts.append(words.format(named(names)))
    if audit.victims and audit.victims.value:
        many = audit.scenario["replicates"] > 1
        read = (
            f"{audit.victims.value:,.1f} people on average"
            if many
            else people(round(audit.victims.value))
        )
        parts.append(f"a prober reads {read}")
    elif audit.victims:
        blind = ", but it also misses a planted canary, so that shows nothing" * (not audit.canary)
        parts.append(f"a prober read nobody{blind}")
    answer = listed(parts, ", and ") or "nothing was measured"
    basis = attack_basis(audit.scenario, audit.run.cast.stand_in)
    spent, scenario = At(audit.run)["queries"] or 0, audit.scenario
    if 2 * spent < scenario["steps"] * sum(one["queries"] for one in scenario["attackers"]):
        basis += f" It made only {spent:,} of those queries: "
        basis += "the rules stopped it, or it ran out of probes."
    chosen = not audit.passed and audit.policies and audit.policies.recommended
    remedy = (
        f" The cheapest policy that meets them is '{chosen}'."
        if chosen and chosen != BASELINE
        else ""
    )
    few = f" With {people(audit.data.people)} there is too little data to go by."
    return (
        f"{answer[0].upper()}{answer[1:]}.{few * (audit.data.people < FEW)}"
        f"{gate(audit.limits)}{remedy}{shut_out(At(audit.run))}{basis}"
    )


def _trait(audit: Audit, one: Inferred) -> Iterator[str]:
    counts = audit.data.traits[one.trait]
    if one.risk == "run failed":
        return
    if one.auc is None:
        yield (
            f"'{one.trait}' has too little data to train and test on: {counts.positive:,} have it, "
            f"of {counts.known:,} known."
        )
        return
    said = f"'{one.trait}': {one.risk}. The AUC is {auc(one.auc)}, where 0.5 is chance."
    if one.risk != "can be inferred":
        yield said
        return
    yield (
        f"{said} Of those targeted {ranged(one.precision)} have it, against "
        f"{percent(counts.positive / counts.known)} of everyone."
    ) + " Under 0.5, scores give it away upside down." * ((one.auc.high or 0) < 0.5)
    if one.telltales:
        names = [f'"{name}"' for name in one.telltale_items[:_TELLTALES]]
        said = f"Liking any one of {counted(one.telltales, 'item')} makes it far more likely"
        if names:
            said += f", such as {listed(names, ' or ')}. traits.csv lists {len(one.telltale_items)}"
        if audit.ties.masked and len(one.telltale_items) < min(one.telltales, MOST_TELLTALES):
            said += ". --reveal names those that are rare, or whose id could be a person's"
        yield f"{said}."
    stuck = f", and {one.uncloakable:,} cannot escape at all" if one.uncloakable else ""
    effort = f"A target must hide {shown('effort', one.effort)} Likes on average{stuck}."
    worst = [o for o in audit.outcomes if (o.trait, o.response) == (one.trait, one.worst)]
    if one.effort is None:
        effort = f"No way out was found for any of the {people(one.targeted)} targeted."
    yield effort + "".join(
        f" At worst, if the targeter {o.response}, cloaking protects {ranged(o.lowest)}."
        for o in worst
    )


def _ties(audit: Audit) -> str:
    count = counted(audit.ties.weak_ties, "weak tie")
    sort = "clusters of co-Likes" if audit.ties.inferred else "categories"
    who = f"people who almost alone bridge two {sort}"
    return f"At width {audit.ties.width} the data has {count}: {who}."


def _attack(audit: Audit) -> Iterator[str]:
    if not audit.victims:
        return
    now = At(audit.run)
    yield (
        f"Over {counted(audit.scenario['replicates'], 'replicate')}, attackers read "
        f"{ranged(audit.victims, '{:,.1f}'.format)} people. In the first they read "
        f"{now('victims')} with {counted(now['queries'], 'query', 'queries')}, which is "
        f"{ranged(audit.read)} of everyone."
    )
    if audit.canary is not None:
        yield (
            "They do read a planted canary when no policy protects it."
            if audit.canary
            else "They miss a planted canary even when no policy protects it. This attack or "
            "budget is too weak here for its failure to mean that people are safe."
        )


def _policies(audit: Audit) -> Iterator[str]:
    if not (study := audit.policies):
        return

    def moves(name: str, metrics: tuple[str, ...], *verdicts: str) -> str:
        own = (one for one in study.effects if one.what_if == name and one.metric in metrics)
        return listed([f"`{one.metric}` {move(one)}" for one in own if one.verdict in verdicts])

    for option in study.options[1:]:
        effects = [
            f"{verb}, taking {found}"
            for verb, verdicts in (("helps", ["better"]), ("backfires", ["backfires", "worse"]))
            if (found := moves(option.name, PRIVACY, *verdicts))
        ]
        if option.cost is not None:
            clear = moves(option.name, tuple(study.service), "worse", "lower")
            unsure = moves(option.name, PRIVACY, "no clear difference", "perhaps too small")
            price = f": {clear}" if clear else ", with no one clear loss" * bool(option.cost)
            if unsure and not effects:
                effects = [f"takes {unsure}, which these replicates cannot tell from chance"]
            yield (
                f"'{option.name}' {'; and '.join(effects) or 'does nothing for privacy'}. Its cost "
                f"is {percent(option.cost)}{price}."
            )
    if audit.limits:
        yield recommendation(study)
    else:
        yield "To have one recommended, add a limit: --limit 'victims<=5'. Finished runs are kept."
