"""Writes one row a step."""

from collections.abc import Sequence

from ..desk import Desk
from ..platform import Platform
from ..results import Event, Step
from ..targeting import Targeting
from .cloaking import CloakingAudit
from .leaks import LeakAudit
from .metrics import ATTACKING, METRICS, TARGETING
from .quality import QualityAudit
from .readings import Blank, Rate, Readings
from .settings import Auditing


class Auditor:
    def __init__(
        self,
        platform: Platform,
        targeting: Targeting | None,
        desks: Sequence[Desk],
        settings: Auditing,
    ) -> None:
        self.steps: list[Step] = []
        self.quality = QualityAudit(platform)
        self._platform = platform
        self._cloaking = CloakingAudit(platform, targeting) if targeting else None
        self._leaks = LeakAudit(platform, desks, settings.few) if desks else None

    def write_row(self) -> None:
        readings: Readings = {"step": self._platform.step, **self.quality.measure()}
        events: list[Event] = []
        for audit, metrics, if_absent in (
            (self._cloaking, TARGETING, "there is no targeter"),
            (self._leaks, ATTACKING, "there are no attackers"),
        ):
            if audit:
                measured, happened = audit.measure()
                readings |= measured
                events += happened
            else:
                readings |= {metric.name: Blank(if_absent) for metric in metrics}
        self.steps.append(_step(readings, events))


def _step(readings: Readings, events: list[Event]) -> Step:
    row, intervals, blanks = {}, {}, {}
    for name in METRICS:
        match readings[name]:
            case Blank(reason):
                row[name], blanks[name] = None, reason
            case Rate(value, low, high):
                row[name], intervals[name] = value, (low, high)
            case value:
                row[name] = value
    return Step(row=row, intervals=intervals, blanks=blanks, events=events)
