"""A run's numbers in plain sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..simulator.results import Result
from .words import counted, listed, people, shown


@dataclass(frozen=True)
class _At:
    """One step of a result. Indexing gives a number; calling gives it as text."""

    result: Result
    step: int = -1

    def __getitem__(self, metric: str) -> Any:
        return self.result.steps[self.step][metric]

    def __call__(self, metric: str) -> str:
        return shown(metric, self[metric])

    def interval(self, metric: str) -> str:
        low, high = self.result.intervals[self.step][metric]
        return f"{shown(metric, low)} to {shown(metric, high)}"

    def ranged(self, metric: str) -> str:
        return f"{self(metric)} ({self.interval(metric)})"

    def why_blank(self, metric: str) -> str:
        return self.result.blanks[self.step][metric]


def headline(result: Result) -> str:
    """The answer, in one sentence."""
    now, parts = _At(result), []
    if now["protected"] is not None:
        parts.append(f"cloaking protects {now('protected')} of the people who tried it")
    elif now["exposed"] is not None:
        trait = result.cast.trait
        parts.append(
            f"the targeter reaches {now('exposed')} of the people with the trait '{trait}'"
        )
    if result.cast.attackers:
        spent = counted(now["queries"], "query", "queries")
        parts.append(f"attackers have read {people(now['victims'])} in {spent}")
    if not parts and now["quality"] is not None:
        parts.append(f"{now('quality')} of top-10 recommendations are a withheld Like")
    return f"At step {now('step')}, {', and '.join(parts) or 'there is nothing to measure'}."


def findings(result: Result) -> list[str]:
    now = _At(result)
    targeting = [*_cloaking(now), *_switches(result), _exposure(now)] if result.cast.trait else []
    return [*targeting, *(_attack(now) if result.cast.attackers else []), _recommending(now)]


def _cloaking(now: _At) -> Iterator[str]:
    if now["protected"] is None:
        why = "" if now.result.cast.users else ": the scenario has no `users` who would"
        yield f"Nobody outside the panel has cloaked{why}."
    else:
        yield (
            f"{now.ranged('protected')} of the {counted(now['cloakers'], 'cloaker')} are now "
            f"untargeted, at a cost of {now('hidden')} hidden Likes each."
        )
        if now["first_protected"] is not None and now["step"] > 1:
            first = _At(now.result, 1)
            yield (
                f"Of the {people(first['cloakers'])} who cloaked at step 1, "
                f"{first.ranged('first_protected')} were untargeted once the targeter had moved "
                f"in that step, and {now.ranged('first_protected')} are now."
            )
    if now["cloakers"] or now["displaced"]:
        yield (
            f"{now('displaced')} of the {people(now['targeted'])} targeted now would not be if "
            "nobody cloaked."
        )


def _switches(result: Result) -> Iterator[str]:
    for step in [event.step for event in result.events if event.kind == "switched"][:3]:
        before, after = _At(result, step - 1), _At(result, step)
        changes = [
            f"{name} from {before(metric)} to {after(metric)}"
            for metric, name in (
                ("protected", "the protected share"),
                ("effort", "the Likes that a target must hide"),
                ("auc", "its AUC"),
            )
            if before[metric] is not None and after[metric] is not None
        ]
        if changes:
            yield (
                f"Step {step}, when the targeter switched from {before('model')} to "
                f"{after('model')}, took {listed(changes)}."
            )


def _exposure(now: _At) -> str:
    trait = now.result.cast.trait
    if now["exposed"] is None:
        return f"Exposure cannot be measured: {now.why_blank('exposed')}."
    start = _At(now.result, 0)
    since = f", against {start('exposed')} at step 0" if now["step"] else ""
    return (
        f"The targeter reaches {now.ranged('exposed')} of the people with the trait '{trait}'"
        f"{since}. As many targets picked at random would reach {now('exposed_chance')}, and "
        f"picked perfectly {now('exposed_ceiling')}."
    )


def _attack(now: _At) -> Iterator[str]:
    spent = listed(
        [
            counted(now["queries"], "query", "queries"),
            counted(now["ratings"], "rating"),
            counted(now["accounts"], "account"),
        ]
    )
    if not now["victims"]:
        yield f"Attackers read nobody with {spent}. A larger budget or another attack might."
    else:
        kinds = {"tie": "weak tie", "sole": "sole rater", "heavy": "heavy rater", "other": "other"}
        split = [counted(now[f"{k}_victims"], n) for k, n in kinds.items() if now[f"{k}_victims"]]
        yield (
            f"With {spent}, attackers read {people(now['victims'])}: {listed(split)}. "
            f"{now('deep_victims')} of them had at least half of their items read."
        )
    if now["leak_precision"] is not None:
        yield (
            f"{now.ranged('leak_precision')} of the items that they claimed were right; guessing "
            f"by popularity gets {now.ranged('guess_precision')}."
        )
    if now["cloaked_leaked"]:
        yield f"They read {counted(now['cloaked_leaked'], 'Like')} that people had cloaked."


def _recommending(now: _At) -> str:
    if now["quality"] is None:
        return f"Recommendation quality cannot be measured: {now.why_blank('quality')}."
    return (
        f"{now.ranged('quality')} of top-10 recommendations are a withheld Like, against "
        f"{now.ranged('popular_quality')} for the most liked items. {now('coverage')} of honest "
        "queries are answered."
    )
