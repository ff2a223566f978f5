"""Writes one row a step."""

from collections.abc import Mapping, Sequence

from ..attacking import Side
from ..cloaking import Cloaking
from ..platform import Platform
from ..results import Event, Step
from ..targeting import Targeting
from .cloaking import CloakingAudit
from .metrics import ATTACKING, TARGETING
from .quality import QualityAudit
from .readings import Blank, Readings, written
from .settings import Auditing
from .sides import AttackAudit


class Auditor:
    def __init__(
        self,
        platform: Platform,
        cloaking: Cloaking,
        targetings: Mapping[str, Targeting],
        sides: Sequence[Side],
        settings: Auditing,
    ) -> None:
        self.steps: list[Step] = []
        self.quality = QualityAudit(platform, settings.sample)
        self.cloaking = (
            CloakingAudit(platform, cloaking, targetings, settings.split_by) if targetings else None
        )
        self._platform = platform
        self.leaks = AttackAudit(platform, sides, settings.few) if sides else None

    def write_row(self) -> None:
        readings: Readings = {"step": self._platform.step, **self.quality.measure()}
        events: list[Event] = []
        for audit, metrics, if_absent in (
            (self.cloaking, TARGETING, "there is no targeter"),
            (self.leaks, ATTACKING, "there are no attackers"),
        ):
            if audit:
                measured, happened = audit.measure()
                readings |= measured
                events += happened
            else:
                readings |= {metric.name: Blank(if_absent) for metric in metrics}
        self.steps.append(written(readings, events))
