"""How a result was made, for a reader who has only the page."""

import shlex
from typing import Any

from ...simulator.auditor.claims import MIN_ITEMS, MIN_PRECISION
from ...simulator.data.datasets import DATASETS
from ...simulator.data.survey import PEOPLE

_TARGETING = (
    "A targeter learns a trait from the Likes of a labelled panel, and targets the top scorers "
    "among everyone else. People cloak by hiding Likes; effort is the fewest that they must hide "
    "to escape, with the model fixed (Chen et al. 2017). Figures are for people outside the panel."
)
_ATTACKING = (
    "Attackers open accounts, rate items and query the recommender, within a budget, and claim "
    f"that one person has certain items. A victim is a person with a claim of {MIN_ITEMS} items or "
    f"more, {MIN_PRECISION:.0%} right and clearly better than guessing popular items, who supplied "
    "at least half of the answers behind it. Everything is simulated: no live service is probed."
)
_TIES = (
    "Two people are joined if they have at least the width's number of items in common. A weak tie "
    "is one of few people who bridge two communities of items (Ramakrishnan et al. 2001)."
)
_COMPARING = (
    "Every setting is run on the same seeds. Differences are paired, with Student's 95% interval, "
    "and verdicts allow for the number of comparisons. Attackers play once ignoring the policies "
    "and once knowing them, and the worse result counts."
)
_LIMITS = (
    "A limit is tested at the worst step of every run, on the bad end of a rate's 95% interval. "
    "One on leakage passes only if the same attackers read a planted canary without any policy."
)
_GAME = (
    "Every pair of strategies is run on the same seeds, and a payoff is a weighted sum of metrics. "
    "The table of means is solved exactly, and again for each resample of the seeds."
)
_PAPER = "The paper's method is run again on this data, and each of its claims is tested."


def method(result: Any) -> list[str]:
    scenario, kind = getattr(result, "scenario", {}), result.kind
    played = kind in ("run", "compare", "audit")
    applies = {
        _PAPER: kind.startswith("reproduce"),
        _TARGETING: kind == "reproduce-cloaking" or (kind != "ties" and scenario.get("targeter")),
        _TIES: kind != "reproduce-cloaking",
        _ATTACKING: (played or kind == "game") and scenario["attackers"],
        _COMPARING: kind == "compare" or getattr(result, "policies", None),
        _GAME: kind == "game",
        _LIMITS: played and scenario["limits"],
    }
    return [text for text, does in applies.items() if does]


def rerun(result: Any) -> str:
    words = [result.kind, "scenario.yaml"]
    match result.kind:
        case "audit":
            words += ["--no-policies"] * (result.policies is None)
        case "compare":
            words += ["--stress"] * bool(result.stresses)
        case "game":
            words += [word for sweep in result.swept for word in ("--sweep", sweep)]
        case "ties":
            words += ["--width", result.width]
        case "explain":
            words += ["--step", result.step]
            words += ["--user", result.person.removeprefix("user ")] * (not result.typical)
            words += ["--item", result.item.item] if result.item else []
        case "reproduce-weak-ties":
            words = ["reproduce", "weak-ties", "--seed", result.seed]
            words += ["--data", "synthetic"] * (result.real is None)
        case "reproduce-cloaking":
            source = result.data.source
            source = source if source in (*DATASETS, "synthetic") else "YOUR-SCENARIO.yaml"
            words = ["reproduce", "cloaking", "--seed", result.seed, "--data", source]
            words += ["--full"] * (result.data.synthetic and result.data.people == PEOPLE)
    return shlex.join(["cloaksim", *map(str, words)])
