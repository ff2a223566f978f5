"""What `compare` finds."""

from typing import Any, Literal

from ...simulator.results import Check, Document, Record

BASELINE = "baseline"
Verdict = Literal[
    "better",
    "worse",
    "backfires",
    "higher",
    "lower",
    "perhaps too small",
    "too small to matter",
    "no clear difference",
    "no difference",
    "blank",
]
CLEAR = ("better", "worse", "backfires", "higher", "lower")


class Effect(Record):
    """A what-if less the baseline, at the last step, in pairs of runs with the same seed."""

    what_if: str
    metric: str
    difference: float | None
    low: float | None  # of its own 95% interval; the verdict uses a wider one
    high: float | None
    baseline: float | None
    pairs: int  # in which both are measured
    verdict: Verdict | None  # None for the metrics that are not judged
    needs: int | None = None  # replicates, for an unclear verdict to become clear


class Option(Record):
    """The baseline, or one what-if."""

    name: str
    changes: list[str]  # the settings in which it differs from the baseline
    assumes: list[str]  # those of them that are assumptions, and not the platform's to choose
    means: dict[str, list[float | None]]  # of each metric at each step
    limits: list[Check]
    cost: float | None  # the shares of the baseline's service that it loses, summed
    frontier: bool
    failed: int  # runs

    @property
    def meets(self) -> bool:
        return bool(self.limits) and all(check.outcome == "kept" for check in self.limits)


class Failure(Record):
    what_if: str
    stress: str | None
    seed: int
    error: str


class Stress(Record):
    """The whole comparison again, under another assumption."""

    name: str
    recommended: str | None
    still_meets: bool | None  # whether the first recommendation does
    reversed: list[tuple[str, str]]  # what-ifs and metrics whose clear effect changes sign
    failed: int


class Comparison(Document):
    kind: str = "compare"
    replicates: int
    runs: int
    reused: int
    matters: dict[str, float]  # the smallest effect that does, for each judged metric
    tests: int  # that the verdicts allow for
    privacy: list[str]  # the metrics of the frontier
    service: list[str]
    options: list[Option]
    effects: list[Effect]
    recommended: str | None
    as_cheap: list[str]  # others that meet the limits, at no clearly higher cost
    stresses: list[Stress]
    failures: list[Failure]
    stand_in: bool  # whether the baseline's recommender is one of ours
    scenario: dict[str, Any]

    @property
    def complete(self) -> bool:
        return not self.failures

    @property
    def passed(self) -> bool:
        return not self.options[0].limits or self.recommended is not None
