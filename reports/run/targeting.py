"""Findings about the targeter's side: what it can still infer, and what its moves did."""

from collections.abc import Iterator

from ...simulator.results import Result, Series
from ..words import listed, people
from .moment import At


def targeting_findings(result: Result) -> Iterator[str]:
    yield from _switches(result)
    yield _exposure(result)
    if not result.cast.quota:
        yield "The top share is less than one person, so nobody is targeted. Raise `targeter.top`."
    yield from inverted(result, str(result.cast.trait))
    for part in result.other_traits:
        yield from _spillover(part, part.name)
        yield from inverted(part, part.name)


def inverted(series: Series, trait: str) -> Iterator[str]:
    """The last step, if any, at which AUC is clearly under chance."""
    steps = [At(series, step) for step in range(len(series.steps))]
    low = [at for at in steps if at.inverted]
    if low:
        yield (
            f"At step {low[-1]('step')} the AUC for '{trait}' is {low[-1].ranged('auc')}, clearly "
            "under 0.5. That is leakage, not privacy: read upside down, the same scores have an "
            f"AUC of {low[-1]('leakage')}."
        )


def _switches(result: Result) -> Iterator[str]:
    for step in [event.step for event in result.events if event.kind == "switched"][:3]:
        before, after = At(result, step - 1), At(result, step)
        changes = [
            f"{name} from {before(metric)} to {after(metric)}"
            for metric, name in (
                ("protected", "the protected share"),
                ("effort", "the Likes that a target must hide"),
                ("uncloakable", "the targets who cannot escape"),
                ("auc", "its AUC"),
            )
            if None not in (before[metric], after[metric]) and (before[metric] or after[metric])
        ]
        if changes:
            yield (
                f"Step {step}, when the targeter switched from {before('model')} to "
                f"{after('model')}, took {listed(changes)}."
            )


def _exposure(result: Result) -> str:
    now, start = At(result), At(result, 0)
    if now["exposed"] is None:
        return f"Exposure cannot be measured: {now.why_blank('exposed')}."
    then = f" with {start('targeted')}" if start["targeted"] != now["targeted"] else ""
    return (
        f"With {now('targeted')} targets, the targeter reaches {now.ranged('exposed')} of the "
        f"people with the trait '{result.cast.trait}'; picked at random they would reach "
        f"{now('exposed_chance')}, and picked perfectly {now('exposed_ceiling')}."
        + (f" At step 0 it reached {start('exposed')}{then}." if now["step"] else "")
    )


def _spillover(series: Series, trait: str) -> Iterator[str]:
    now = At(series)
    if now["auc"] is None:
        return
    own = (
        f"{now.ranged('protected')} of the {people(now['cloakers'])} who cloaked '{trait}' are "
        "untargeted for it. Cloaking"
        if now["cloakers"]
        else f"Nobody hid anything for '{trait}' itself, and cloaking other traits"
    )
    yield (
        f"{own} took its AUC from {now('auc_shadow')} to {now('auc')}, and the holders reached "
        f"from {now('exposed_shadow')} to {now('exposed')}: {now('escaped')} of its targets "
        f"dropped out, and {now('displaced')} came in."
    )
