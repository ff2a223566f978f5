"""A comparison in plain sentences."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from ...studies.compare.records import BASELINE, CLEAR, Comparison, Effect, Option
from ..limits import attack_basis, told
from ..words import counted, listed, percent, shown

_HEADLINES = ("victims", "ties_found", "cloaked_leaked", "protected", "exposed")


def findings(study: Comparison) -> list[str]:
    """The recommendation or, with no limits to choose by, the largest effects; then the rest."""
    answer = [recommendation(study) + attack_basis(study.scenario, study.stand_in)]
    if not study.options[0].limits:
        answer = [_largest(study)] * study.complete + [recommendation(study)]
    return [
        *answer,
        *_failures(study),
        *_choice(study),
        *_backfires(study),
        *_adaptation(study),
        *_stresses(study),
    ]


def _largest(study: Comparison) -> str:
    """Of privacy: one metric for each of a few what-ifs, by how many times what matters it is."""

    def size(one: Effect) -> float:
        return abs(one.difference or 0) / (study.matters[one.metric] or 1e-12)

    clear = [one for one in study.effects if one.verdict in CLEAR]
    clear = [one for one in clear if one.metric in _HEADLINES] or clear
    largest = {one.what_if: one for one in sorted(clear, key=size)}.values()
    told = [
        f"'{one.what_if}' takes `{one.metric}` {move(one)}"
        for one in sorted(largest, key=size, reverse=True)[:3]
    ]
    if not told:
        return f"In {counted(study.replicates, 'replicate')}, no what-if makes a clear difference."
    return f"Against the baseline, {listed(told, ', and ')}."


def named(names: list[str]) -> str:
    quoted = ["the baseline" if name == BASELINE else f"'{name}'" for name in names]
    return listed(quoted[:6] + [f"{len(quoted) - 6} more"] * (len(quoted) > 6))


def recommendation(study: Comparison) -> str:
    if failed := sum(option.failed for option in study.options):
        return f"No recommendation: {counted(failed, 'run')} failed."
    if not study.options[0].limits:
        frontier = [option.name for option in study.options if option.frontier]
        return (
            f"The frontier of privacy against service has {named(frontier)}. Give the scenario "
            "`limits` to have one recommended."
        )
    if study.recommended is None:
        return "No setting meets the limits."
    chosen = next(option for option in study.options if option.name == study.recommended)
    if chosen.name == BASELINE:
        told = "Keep the baseline: it meets the limits, and nothing is cheaper."
    else:
        only = sum(option.meets for option in study.options) == 1
        told = (
            f"Take '{chosen.name}': it is the {'only' if only else 'cheapest'} setting that meets "
            f"the limits, and {_price(study, chosen)}."
        )
    fails = [stress.name for stress in study.stresses if stress.still_meets is False]
    return told + (f" It stops meeting them if {listed(fails, ' or ')}." if fails else "")


def _price(study: Comparison, option: Option) -> str:
    moves = [
        f"`{e.metric}` {move(e)}"
        for e in study.effects
        if e.what_if == option.name
        and e.metric in study.service
        and e.verdict in ("worse", "lower")
    ]
    if moves:
        return f"it takes {listed(moves)}"
    if not option.cost:
        return "it costs the service nothing that is measured"
    return f"its cost is {percent(option.cost)}, with no one clear loss"


def move(effect: Effect) -> str:
    before = effect.baseline or 0.0
    ends = (shown(effect.metric, end) for end in (before, before + (effect.difference or 0)))
    return "from {} to {}".format(*ends)


def _failures(study: Comparison) -> Iterator[str]:
    errors = Counter(one.error for one in study.failures)
    for error, count in errors.most_common(5):
        names = list(dict.fromkeys(one.what_if for one in study.failures if one.error == error))
        yield f"{counted(count, 'run')} of {named(names)} failed: {error[:300]}"
    if errors:
        yield "A setting with a failed run has no figures. The same command tries just those again."


def _shortfall(option: Option) -> float:
    """By how much its limits are missed, each as a share of its bound."""
    return sum(
        inf if check.worst is None else abs(check.worst - check.bound) / (abs(check.bound) or 1)
        for check in option.limits
        if check.outcome != "kept"
    )


def _choice(study: Comparison) -> Iterator[str]:
    nearest = min(study.options, key=_shortfall)
    for option in study.options:
        if option.name == study.recommended and option.assumes:
            yield (
                f"'{option.name}' changes {listed([f'`{key}`' for key in option.assumes])}, which "
                "is an assumption and may not be yours to choose."
            )
        broken = [
            told(check, study.replicates) for check in option.limits if check.outcome != "kept"
        ]
        if broken and not option.failed and option.name == BASELINE:
            yield f"In the baseline, {'; '.join(broken)}."
        elif broken and study.complete and option is nearest:
            yield f"'{option.name}' comes nearest, but {'; '.join(broken)}."
    if study.as_cheap:
        yield f"The limits are also met by {named(study.as_cheap)}, at no clearly higher cost."


def _backfires(study: Comparison) -> Iterator[str]:
    for effect in study.effects:
        if effect.verdict == "backfires":
            yield f"'{effect.what_if}' backfires: `{effect.metric}` goes {move(effect)}."


def _adaptation(study: Comparison) -> Iterator[str]:
    for option in study.options:
        naive, adaptive = (
            option.means.get(f"{n}_victims", [None])[-1] for n in ("naive", "adaptive")
        )
        if naive is not None and adaptive is not None and adaptive >= 2 * naive + 2:
            yield (
                f"Under {named([option.name])}, attackers who ignore the rules read {naive:,.1f} "
                f"people, and those who adapt {adaptive:,.1f}."
            )
        base, own = (one.means.get("victims", [None])[-1] for one in (study.options[0], option))
        halved = base and own is not None and own <= base / 2
        if halved and adaptive is None and "policies" in option.changes:
            yield (
                f"No attacker adapted to {named([option.name])}, whose rules have no `terms`. One "
                "who did might read more people."
            )


def _stresses(study: Comparison) -> Iterator[str]:
    steady = []
    for stress in study.stresses:
        parts = [
            f"the effect of '{name}' on `{metric}` reverses" for name, metric in stress.reversed
        ]
        if stress.failed:
            parts = [f"{counted(stress.failed, 'run')} failed"]
        elif stress.recommended != study.recommended:
            other = stress.recommended and f"{named([stress.recommended])} is the one to take"
            parts.insert(0, other or "no setting meets the limits")
        if parts:
            yield f"If {stress.name}, {listed(parts[:4])}."
        else:
            steady.append(stress.name)
    if steady:
        yield f"Nothing reverses if {listed(steady, ' or ')}."
