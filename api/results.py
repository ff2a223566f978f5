"""A result, for a program or a notebook."""

import html
import io
from pathlib import Path

import pandas as pd

from ..reports import store, terminal
from ..reports.kinds import KINDS
from ..simulator.results import Document


class Report:
    """Each table that `--out` saves is an attribute, such as `steps`, as a data frame."""

    def __init__(self, result: Document) -> None:
        self.result = result
        self._kind = kind = KINDS[result.kind]
        self.findings = kind.findings(result)
        tables = {name.removesuffix(".csv"): table(result) for name, table in kind.tables.items()}
        self.tables = {
            name: pd.DataFrame(table.rows, columns=pd.Index(table.columns))
            for name, table in tables.items()
        }
        vars(self).update(self.tables)

    @property
    def passed(self) -> bool:
        """Whether the command would have exited with 0."""
        return self.result.succeeded

    def save(self, folder: str | Path, overwrite: bool = False) -> None:
        store.save(Path(folder), self.result, overwrite)

    def __str__(self) -> str:
        screen = terminal.console(file=io.StringIO(), width=80, force_jupyter=False)
        return terminal.rendered(self._kind.report(self.result), screen)

    def __repr__(self) -> str:
        return f"<Report {self.findings[0]!r}; tables: {', '.join(self.tables)}>"

    def _repr_html_(self) -> str:
        page = html.escape(self._kind.page(self.result))
        return f'<iframe sandbox srcdoc="{page}" style="width:100%;height:40rem;border:0"></iframe>'
