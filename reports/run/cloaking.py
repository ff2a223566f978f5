"""Findings about the users' side: what cloaking got them, and whom it cost."""

from collections.abc import Iterator

from ...simulator.results import TRUTH, Result
from ..words import counted, listed, people, percent
from .moment import At
from .parts import FEWEST

_CAUSES = {
    "unfinished": "for not hiding enough",
    "reranked": "by re-ranking",
    "retrained": "by a newly trained model",
    "countered": "by the targeter's memory or cloak signal",
}


def cloaking_findings(result: Result) -> Iterator[str]:
    now = At(result)
    if now["protected"] is None:
        why = "" if result.cast.users else ": the scenario has no `users` who would"
        yield f"Nobody outside the panel has cloaked '{result.cast.trait}'{why}."
    else:
        yield from _protection(result)
        yield from _lasting(result)
        yield from _true_and_false(result)
    yield from _stuck(now)
    yield from _adoption(result)
    if now["cloakers"] or now["displaced"]:
        yield from _displaced(result)
        yield from _payoffs(result)


def _protection(result: Result) -> Iterator[str]:
    now = At(result)
    cost = [f"{now('hidden')} hidden Likes"] if now["hidden"] or not now["decoys"] else []
    cost += [f"{now('decoys')} decoys"] if now["decoys"] else []
    yield (
        f"Of {counted(now['cloakers'], 'cloaker')}, {now.ranged('protected')} are now untargeted, "
        f"at a cost of {listed(cost)} each."
    )
    if gone := now["cloakers"] - now["cloaking"]:
        held = now["hidden"] * now["cloakers"] / max(now["cloaking"], 1)
        yield f"That counts {people(gone)} who took their cloak off." + (
            f" Of the other {now('cloaking')}, {now.ranged('still_protected')} are untargeted, "
            f"with {held:,.1f} hidden Likes each."
            if now["cloaking"]
            else ""
        )
    if now["first_protected"] is not None:
        first = At(result, 1)
        later = f", and {now.ranged('first_protected')} are now" if now["step"] > 1 else ""
        yield (
            f"Of the {people(first['cloakers'])} who cloaked at step 1, "
            f"{first.ranged('first_protected')} were untargeted once the targeter had moved in "
            f"that step{later}."
        )
    rows = [At(result, step) for step in range(len(result.steps))]
    totals = {text: sum(row[f"caught_{cause}"] for row in rows) for cause, text in _CAUSES.items()}
    if caught := sum(totals.values()):
        causes = listed([f"{count:,} {text}" for text, count in totals.items() if count])
        yield f"Over the steps, cloakers were targeted {counted(caught, 'time')}: {causes}."


def _lasting(result: Result) -> Iterator[str]:
    curve = result.survival
    if len(curve) == 1 and not curve[0].share and len(result.steps) > 2:
        yield "No cloak lasted a step: everyone was targeted in the step of their first cloak."
    if len(curve) < 2:
        return
    half = next((point for point in curve if point.share <= 0.5), None)
    last = [curve[0], *(point for point in curve if point.watched >= FEWEST)][-1]
    end = (
        f"{percent(last.share)} ({percent(last.low)} to {percent(last.high)}) of cloaks last "
        f"{counted(last.steps, 'step')} with their owner never targeted"
    )
    yield f"{end}; half fail within {counted(half.steps, 'step')}." if half else f"{end}."


def _true_and_false(result: Result) -> Iterator[str]:
    sides = [part for part in result.groups if part.by == TRUTH][:2]
    if [part.name for part in sides] != ["true positives", "false positives"]:
        return
    (true, false), (true_first, false_first) = ([At(p, step) for p in sides] for step in (-1, 0))
    if true["protected"] is not None and false["protected"] is not None:
        efforts = (
            f" At step 0 they had to hide {true_first('effort')} and {false_first('effort')} Likes."
            if None not in (true_first["effort"], false_first["effort"])
            else ""
        )
        yield (
            f"Cloaking protects {true.ranged('protected')} of true positives and "
            f"{false.ranged('protected')} of false positives.{efforts}"
        )


def _stuck(now: At) -> Iterator[str]:
    if now["uncloakable"]:
        yield (
            f"{now('uncloakable')} of the {people(now['targeted'])} targeted now cannot escape by "
            "hiding Likes. They are not in `effort`, nor in `protected` unless they have cloaked."
        )
    if now["gave_up"]:
        yield (
            f"For {people(now['gave_up'])} targeted now, the search gave up without finding what "
            "to hide. A larger `search` in the model's settings may find it."
        )


def _adoption(result: Result) -> Iterator[str]:
    start, now = At(result, 0), At(result)
    if now["adopters"] > start["adopters"]:
        yield f"By imitation, adopters grew from {start('adopters')} to {now('adopters')}."


def _displaced(result: Result) -> Iterator[str]:
    now = At(result)
    if not now["displaced"]:
        yield "Nobody is targeted now who would not be if nobody cloaked."
        return
    wrongly = [At(p) for p in result.groups if (p.by, p.name) == (TRUTH, "false positives")]
    lacking = f", and {wrongly[0]('displaced')} lacked the trait" if wrongly else ""
    yield (
        f"{now('displaced')} of the {people(now['targeted'])} targeted now would not be if nobody "
        f"cloaked. Of those, {now('bystanders')} never cloaked{lacking}."
    )
    for column in dict.fromkeys(part.by for part in result.groups if part.by != TRUTH):
        parts = [part for part in result.groups if part.by == column]
        if len(parts) < 2:
            continue
        part = max(parts, key=lambda part: At(part)["displaced"])
        yield (
            f"By {column}, the most displaced are in '{part.name}': "
            f"{percent(At(part)['displaced'] / now['displaced'])} of them, from "
            f"{percent(part.people / result.cast.audience)} of the people."
        )


def _payoffs(result: Result) -> Iterator[str]:
    now = At(result)
    firm = (
        f" The targeter's is {now('targeter_payoff')}, against {now('targeter_payoff_shadow')}."
        if None not in (now["targeter_payoff"], now["targeter_payoff_shadow"])
        else ""
    )
    gain = f"; for a cloaker the difference is {now('cloaker_gain')}" if now["cloakers"] else ""
    yield (
        f"With the scenario's `payoffs`, a person's mean payoff at this step is "
        f"{now('user_payoff')}, against {now('user_payoff_shadow')} if nobody cloaked{gain}.{firm}"
    )
