"""How one kind of result is shown and saved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..simulator.results import Document
from .formats import Tables, as_json, as_yaml
from .terminal import Parts

SCENARIO, PAGE, SUMMARY = "scenario.yaml", "report.html", "summary.json"


@dataclass(frozen=True)
class Kind:
    record: type[Document]
    report: Callable[[Any], Parts]
    findings: Callable[[Any], list[str]]  # the answer first
    tables: Tables[Any]

    @property
    def file_names(self) -> list[str]:
        """The summary comes last, since it vouches for the others."""
        return list(self._writers)

    def summary(self, result: Document) -> str:
        return as_json(result.model_dump(mode="json") | {"findings": self.findings(result)})

    def page(self, result: Document) -> str:
        from .html.page import page  # matplotlib takes a while to import

        return page(result, self.report(result))

    def files(self, result: Document) -> dict[str, str]:
        return {name: str(write(result)) for name, write in self._writers.items()}

    @property
    def _writers(self) -> dict[str, Callable[[Any], object]]:
        writers: dict[str, Callable[[Any], object]] = dict(self.tables)
        if "scenario" in self.record.model_fields:
            writers[SCENARIO] = lambda result: as_yaml(result.scenario)
        return writers | {PAGE: self.page, SUMMARY: self.summary}
