"""Every kind of result, and how it is shown and saved."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType

from ..simulator.results import Document, Result
from ..studies.audit.records import Audit
from ..studies.cloaking.records import Reproduction
from ..studies.compare.records import Comparison
from ..studies.explain.records import Explanation
from ..studies.game.records import Game
from ..studies.weak_ties import records as weak_ties
from .audit import findings as auditing
from .audit import report as audited
from .cloaking import files as paper_files
from .cloaking import findings as paper_findings
from .cloaking.report import reproduction_report
from .compare import findings as comparing
from .compare import report as compared
from .explain import report as explain
from .formats import File, as_json
from .game import findings as gaming
from .game import report as games
from .run import files, findings, report
from .weak_ties import paper, survey

PAGE, SUMMARY = "report.html", "summary.json"


@dataclass(frozen=True)
class Kind:
    record: type[Document]
    report: Callable[[Any], Iterable[RenderableType]]
    findings: Callable[[Any], list[str]]  # the answer first
    names: Sequence[str]  # of its files, beside the summary
    texts: Callable[[Any], Sequence[File]]  # of those files

    @property
    def file_names(self) -> list[str]:
        return [*self.names, PAGE, SUMMARY]

    def summary(self, result: Document) -> str:
        return as_json(result.model_dump(mode="json") | {"findings": self.findings(result)})

    def page(self, result: Document) -> str:
        from .html.page import page  # matplotlib takes a while to import

        return page(result, self.report(result))

    def files(self, result: Document) -> dict[str, str]:
        texts = [*map(str, self.texts(result)), self.page(result), self.summary(result)]
        return dict(zip(self.file_names, texts, strict=True))


KINDS = {
    "audit": Kind(
        Audit, audited.audit_report, auditing.findings, audited.NAMES, audited.audit_files
    ),
    "run": Kind(Result, report.run_report, findings.findings, files.NAMES, files.run_files),
    "compare": Kind(
        Comparison,
        compared.compare_report,
        comparing.findings,
        compared.NAMES,
        compared.compare_files,
    ),
    "game": Kind(Game, games.game_report, gaming.findings, games.NAMES, games.game_files),
    "explain": Kind(
        Explanation, explain.explain_report, explain.findings, explain.NAMES, explain.explain_files
    ),
    "reproduce-cloaking": Kind(
        Reproduction,
        reproduction_report,
        paper_findings.findings,
        paper_files.NAMES,
        paper_files.reproduction_files,
    ),
    "ties": Kind(
        weak_ties.Ties, survey.ties_report, survey.findings, survey.NAMES, survey.ties_files
    ),
    "reproduce-weak-ties": Kind(
        weak_ties.Reproduction, paper.paper_report, paper.findings, paper.NAMES, paper.paper_files
    ),
}
