"""Tables of people, items and follows, joined to the interactions by id."""

from collections.abc import Collection
from typing import Any

import pandas as pd

from ..errors import SettingError
from . import cells, sheets
from .layouts import FOLLOWS, PEOPLE, Layout
from .settings import Table
from .traits import plain_name

_POOR = 0.5  # of the ids on each side
_BETTER = 0.2  # of the interactions' ids, for another column to be the likelier key


def follows(table: Table, interactions: pd.DataFrame) -> pd.DataFrame:
    sheet = sheets.read(table, FOLLOWS)
    for part, column in sheet.parts.items():
        _joined(sheet.rows[[column]], column, interactions["person"], part, table)
    return pd.DataFrame({part: sheet.rows[column] for part, column in sheet.parts.items()})


def lookup(table: Table, layout: Layout, interactions: pd.DataFrame) -> pd.DataFrame:
    """A file with one row for each id of the interactions."""
    sheet = sheets.read(table, layout)
    (part,), rows = layout.required, sheet.rows.drop_duplicates()
    key = sheet.parts[part]
    used = _joined(rows, key, interactions[part], part, table)
    rows = rows[used | ~rows[key].astype(str).str.fullmatch(cells.FOOTER)]
    if (again := rows[key].duplicated()).any():
        problem = "is listed again with other details. Keep one of its rows."
        cells.refuse(rows[key][again], str(table.file), problem)
    if layout is PEOPLE:
        return rows.drop(columns=key).assign(person=rows[key])
    return pd.DataFrame({part: rows[column] for part, column in sheet.parts.items()})


def of_rows(rows: Any, key: str, columns: Collection[str], table: Table) -> pd.DataFrame:
    """A table of people, from interactions that repeat these columns about them in every row."""
    wanted = {plain_name(column) for column in columns}
    if len(kept := [name for name in rows if plain_name(name) in wanted]) < len(wanted):
        problem = f"{table.file} lacks a column that they name. Add a `people` file, or --people."
        raise SettingError("data.traits", problem)
    rows = rows[[key, *kept]].drop_duplicates()
    if (again := rows[key].duplicated()).any():
        problem = f"has rows that differ in {', '.join(kept)}. Give each person one value."
        cells.refuse(rows[key][again], str(table.file), problem)
    return rows[kept].assign(person=rows[key])


def _joined(rows: Any, key: str, wanted: Any, part: str, table: Table) -> Any:
    """Which of the rows the interactions name. A file may cover some of them, or many more."""
    ids, known = rows[key], pd.Series(wanted.cat.categories, dtype=str)
    if len(odd := cells.respelt(ids, known)):
        problem = (
            f"is not in the interactions, but one that looks the same is. {len(odd):,} ids "
            "differ like this in case, leading zeros or a '.0'. Write them alike in both files."
        )
        cells.refuse(odd, str(table.file), problem)
    used = cells.occur(ids, known)
    covers = {column: float(cells.occur(known, rows[column]).mean()) for column in rows}
    best = max(covers, key=covers.__getitem__)
    rival = (
        covers[best] > covers[key] + _BETTER and rows[best].is_unique and part not in table.columns
    )
    if rival or (used.mean() < _POOR and covers[key] < _POOR):
        known_better = covers[best] > covers[key]
        remedy = (
            f"The column '{best}' has {covers[best]:.0%}:"
            if known_better
            else "Ids are compared as text. If another column has them,"
        )
        problem = (
            f"matches no {wanted.name} in the interactions, and the column has {covers[key]:.0%} "
            f"of theirs. {remedy} name it with `columns: {{{part}: "
            f"{best if known_better else 'NAME'}}}`, or --column."
        )
        cells.refuse(ids if used.all() else ids[~used], str(table.file), problem)
    return used
