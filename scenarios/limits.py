"""The `limits` block of a scenario, and the metrics that it can name."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from ..simulator.auditor.metrics import NUMBERS
from ..simulator.config import Config, complaint
from ..simulator.errors import suggest


class Limit(Config):
    """A bound on a metric. Its worst step must keep it and, for a rate, its whole 95% interval."""

    at_most: float | None = None
    """The highest value allowed. A share runs from 0 to 1."""
    at_least: float | None = None
    """The lowest value allowed."""
    start: int = Field(default=0, ge=0)
    """The first step that counts."""

    @model_validator(mode="after")
    def _one_bound(self) -> Self:
        if self.at_most is None and self.at_least is None:
            raise complaint("needs `at_most` or `at_least`.")
        return self


def _of_metrics(given: Mapping[str, Any]) -> Mapping[str, Any]:
    for name, value in given.items():
        if name not in NUMBERS:
            raise complaint(f"no metric is called this. {suggest(name, NUMBERS)}", name)
        for bound in (value.at_most, value.at_least) if isinstance(value, Limit) else (value,):
            if NUMBERS[name].unit in ("share", "auc") and not 0 <= (bound or 0) <= 1:
                hint = f"For {bound:g}%, write {(bound or 0) / 100:g}."
                raise complaint(f"runs from 0 to 1. {hint}", name)
    return given


Limits = Annotated[dict[str, Limit], AfterValidator(_of_metrics)]
Sizes = Annotated[dict[str, Annotated[float, Field(ge=0)]], AfterValidator(_of_metrics)]
