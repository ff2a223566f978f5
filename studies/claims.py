"""A line of a scorecard."""

from typing import Literal

from ..simulator.results import Record

Verdict = Literal["holds", "does not hold", "cannot tell"]


class Claim(Record):
    claim: str
    test: str
    paper: str
    ours: str
    verdict: Verdict
    sign_test: float | None = None  # its two-sided p, where the test is one


def verdict(holds: bool | None) -> Verdict:
    return "cannot tell" if holds is None else "holds" if holds else "does not hold"
