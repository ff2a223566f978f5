"""Paired differences, and what can be said of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy import stats

from ...simulator.arrays import Floats
from ...simulator.auditor.metrics import NUMBERS
from ..estimates import estimate
from ..runs.trace import PLACE
from .records import BASELINE, Effect, Verdict

JUDGED = (
    *("victims", "deep_victims", "ties_found", "cloaked_leaked", "identified", "rating_error"),
    *("protected", "exposed", "displaced", "user_payoff", "targeter_payoff"),
    *("quality", "coverage", "error", "blocked"),
)
_MATTERS = {"share": 0.01, "auc": 0.01, "payoff": 0.01, "rating": 0.05}
_OF_A_COUNT = 0.05
_ALIKE = 5  # pairs that must differ by just the same, before that is taken for no spread
_POWER = 0.8
_MOST_NEEDED = 100_000


@dataclass(frozen=True)
class Finals:
    last: Floats  # replicates × metrics, at the last step; all NaN if any run failed
    protects: frozenset[str]  # metrics that the policies it adds are there for


def smallest_effects(
    given: Mapping[str, float], metrics: list[str], base: Floats
) -> dict[str, float]:
    """Unless it is given: a point of a share, or a twentieth of a count, and at least 1."""

    def usual(metric: str) -> float:
        size = float(np.nan_to_num(base[:, PLACE[metric]]).mean())
        return _MATTERS.get(NUMBERS[metric].unit) or max(round(_OF_A_COUNT * size, 1), 1.0)

    return {metric: given[metric] if metric in given else usual(metric) for metric in metrics}


def effects(sides: Mapping[str, Finals], matters: Mapping[str, float]) -> tuple[list[Effect], int]:
    """For every what-if and metric; and how many tests the verdicts allow for (Bonferroni)."""
    base = sides[BASELINE].last
    gaps = {name: side.last - base for name, side in sides.items() if name != BASELINE}
    judged = [PLACE[metric] for metric in matters]
    tests = max(
        sum(int(np.nan_to_num(gap[:, judged]).any(axis=0).sum()) for gap in gaps.values()), 1
    )

    def rows() -> Iterator[Effect]:
        for name, gap in gaps.items():
            for metric, place in PLACE.items():
                both = ~np.isnan(gap[:, place])
                found, verdict, needs = estimate(gap[both, place]), None, None
                if metric in matters:
                    verdict, needs = judge(gap[both, place], metric, matters[metric], tests)
                    if verdict == "worse" and _is_luck(metric, sides[name].last, base, tests):
                        verdict = "no clear difference"
                    if verdict == "worse" and metric in sides[name].protects:
                        verdict = "backfires"
                yield Effect(
                    what_if=name,
                    metric=metric,
                    difference=found and found.value,
                    low=found and found.low,
                    high=found and found.high,
                    baseline=float(base[both, place].mean()) if found else None,
                    pairs=int(both.sum()),
                    verdict=verdict,
                    needs=needs,
                )

    return list(rows()), tests


def _is_luck(metric: str, last: Floats, base: Floats, tests: int) -> bool:
    """The worse of two attacks beats one attack by luck alone, so one of the two must by itself."""
    naive, adaptive, victims = (PLACE[f"{side}victims"] for side in ("naive_", "adaptive_", ""))
    if metric != "victims" or np.isnan(last[:, naive]).any() or not np.isnan(base[:, naive]).all():
        return False
    gaps = (last[:, side] - base[:, victims] for side in (naive, adaptive))
    return all(judge(gap, "victims", 0, tests)[0] != "worse" for gap in gaps)


def judge(gaps: Floats, metric: str, matters: float, tests: int) -> tuple[Verdict, int | None]:
    """The verdict and, if it is unclear, how many replicates should settle it."""
    if not len(gaps):
        return "blank", None
    if not gaps.any():
        return "no difference", None
    if np.ptp(gaps) < 1e-12 and len(gaps) < _ALIKE:
        return "no clear difference", _ALIKE
    mean, spread, tail = float(gaps.mean()), float(gaps.std(ddof=1)), 0.025 / tests
    reach = stats.t.isf(tail, len(gaps) - 1) * spread / len(gaps) ** 0.5
    if abs(mean) + reach < matters:
        return "too small to matter", None
    if abs(mean) > reach and abs(mean) >= matters:
        if not (better := NUMBERS[metric].better):
            return "higher" if mean > 0 else "lower", None
        return "better" if (mean > 0) == (better == "higher") else "worse", None
    # If the mean is the truth, this is how far it lies from the edge that it must clear.
    room = abs(mean) if abs(mean) >= matters else matters - abs(mean)
    counts = np.unique(np.geomspace(len(gaps) + 1, _MOST_NEEDED, 200).round())
    widths = (
        (stats.t.isf(tail, counts - 1) + stats.t.ppf(_POWER, counts - 1)) * spread / counts**0.5
    )
    needs = int(counts[widths <= room][0]) if (widths <= room).any() else None
    return "perhaps too small" if abs(mean) > reach else "no clear difference", needs
