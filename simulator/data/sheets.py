"""Any table as rows of trimmed text under a header. A row's label is its line, for messages."""

import csv
import io
import re
import warnings
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError, SettingError, suggest
from . import cells, formats
from .layouts import INTERACTIONS, WIDE, Layout
from .settings import Table
from .traits import plain_name

SEPARATORS = ",;\t|"
HEADER_SEARCH_LINES = 50
_LONGEST_LINE = 2**24
_SPARE = "\0"  # an extra column, which stays empty unless a row has too many cells
_RECBOLE = re.compile(r":(token|float)(_seq)?$")
_WIDE_FROM = 6  # columns, for a table with people and no items to be taken as wide


@dataclass(frozen=True, eq=False)
class Sheet:
    rows: Any
    parts: dict[str, str]  # the column that plays each
    wide: bool = False
    idle: tuple[str, ...] = ()  # people whose list of Likes is empty


@dataclass(frozen=True)
class _Header:
    line: int
    names: list[str]
    layout: Layout
    separator: str = ""


def read(table: Table, layout: Layout) -> Sheet:
    for part in table.columns.keys() - layout.parts.keys():
        problem = f"unknown key. {suggest(part, layout.parts)}"
        raise SettingError(f"data.{layout.key}.columns.{part}", problem)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", pd.errors.ParserWarning)
            rows, header = _cells(table, layout)
    except OSError as error:
        problem = f"cannot read {table.file}: {error.strerror or error}. Check the path."
        raise SettingError(f"data.{layout.key}", problem) from error
    except (UnicodeError, LookupError) as error:
        problem = (
            f"{table.file} cannot be read as {table.encoding} text. Save it as CSV in UTF-8, or "
            "name its encoding: `{file: ..., encoding: cp1252}`, or `utf-16`."
        )
        raise SettingError(f"data.{layout.key}", problem) from error
    except (csv.Error, pd.errors.ParserError, pd.errors.ParserWarning) as error:
        raise InputError(
            f"{table.file}: some rows have more cells than the header, or a quote that never "
            "closes. Put quotes round any value that contains the separator. The reader, counting "
            f"lines from under the header and one spare cell, says: {str(error).strip()}"
        ) from error
    return _tidy(rows, header, table)


def _cells(table: Table, layout: Layout) -> tuple[Any, _Header]:
    """The rows under the header, with their columns numbered."""
    suffix = formats.plain_path(table.file).suffix
    if table.frame is not None:
        frame = table.frame
    elif suffix in formats.SPREADSHEETS:
        grid = _parsed(lambda: formats.spreadsheet(table.file, table.sheet), table)
        top = [[cells.text(cell) for cell in row] for row in grid[:HEADER_SEARCH_LINES].to_numpy()]
        found = _header([(n, "", names) for n, names in enumerate(top, 1)], table, layout)
        return grid[found.line :].set_axis(grid.index[found.line :] + 1), found
    elif suffix in (".parquet", ".pq"):
        frame = _parsed(lambda: formats.parquet(table.file), table)
    elif suffix in (".json", ".jsonl", ".ndjson"):
        frame = _parsed(lambda: formats.from_json(table.file, table.encoding), table)
    elif (frame := formats.movielens(table.file)) is None:
        return _delimited(table, layout)
    if any(frame.index.names) or not layout.match(list(map(str, frame.columns)), table):
        frame = frame.rename_axis(
            frame.index.names if any(frame.index.names) else "id"
        ).reset_index()
    formats.check_cells(frame.size, table.file)
    found = _header([(0, "", [cells.text(name) for name in frame.columns])], table, layout)
    return frame.set_axis(range(frame.shape[1]), axis=1).set_axis(range(1, len(frame) + 1)), found


def _parsed(parse: Callable[[], pd.DataFrame], table: Table) -> Any:
    try:
        return parse()
    except InputError, FileNotFoundError, UnicodeError:
        raise
    except Exception as error:  # each reader has errors of its own
        raise InputError(f"{table.file} cannot be read: {str(error)[:200]}.") from error


def _delimited(table: Table, layout: Layout) -> tuple[Any, _Header]:
    try:
        with io.TextIOWrapper(formats.opened(table.file), table.encoding) as text:
            top = [text.readline(_LONGEST_LINE) for _ in range(HEADER_SEARCH_LINES)]
            lines = [
                (n, mark, _split(line, mark))
                for n, line in enumerate(top, 1)
                for mark in SEPARATORS
            ]
            found = _header(lines, table, layout)
            text.seek(0)
            for _ in range(found.line):
                text.readline()
            rows: Any = pd.read_csv(
                text,
                sep=found.separator,
                names=[*range(len(found.names)), _SPARE],
                index_col=False,
                dtype=object,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=found.separator != "\t",
                quoting=csv.QUOTE_NONE if _RECBOLE.search(found.names[0]) else csv.QUOTE_MINIMAL,
            )
    except (EOFError, zlib.error) as error:
        raise InputError(f"{table.file} is damaged or cut short: {error}.") from error
    rows.index += found.line + 1
    if (overlong := pd.Series(_trimmed(rows.pop(_SPARE)), rows.index) != "").any():
        raise InputError(
            f"{table.file}, line {overlong.idxmax()}: more cells than the header has names. "
            "Put quotes round any value that contains the separator."
        )
    return rows, found


def _split(line: str, separator: str) -> list[str]:
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return [name.strip() for name in next(reader, [])]


def _header(lines: Sequence[tuple[int, str, list[str]]], table: Table, layout: Layout) -> _Header:
    """The first line that names the required columns, under whichever separator does it."""
    lines = [line for line in lines if sum(map(bool, line[2])) > 1]
    if not lines:
        raise InputError(
            f"{table.file}: found no header. It needs a row of two or more column names, separated "
            "by commas, semicolons, tabs or bars."
        )
    wide = getattr(table, "wide", False)
    named = (
        one for one in lines if layout.match(_bare(one[2]), table).keys() >= {*layout.required}
    )
    if wide or (line := next(named, None)) is None:
        # A wide table may leave the corner over its ids empty.
        line = max(lines, key=lambda one: sum(map(bool, one[2][1:])))
        seems_wide = len(line[2]) >= _WIDE_FROM and "item" not in table.columns
        if wide or (
            layout is INTERACTIONS and wide is None and seems_wide and WIDE.match(line[2], table)
        ):
            layout = WIDE
    number, separator, names = line
    place = f"{table.file}, line {number}" if number else str(table.file)
    plain: Any = pd.Series([name if layout is WIDE else plain_name(name) for name in names if name])
    if len(twice := plain[plain.duplicated()]):
        raise InputError(f"{place}: two columns are called '{twice.iloc[0]}'. Rename one.")
    if layout is WIDE and not (names[0] or WIDE.match(names, table)):
        names = ["id", *names[1:]]
    layout.require(_bare(names), table, place)
    return _Header(number, names, layout, separator)


def _bare(names: Sequence[str]) -> list[str]:
    """RecBole writes a column's type after its name."""
    return [_RECBOLE.sub("", name) for name in names]


def _tidy(rows: Any, header: _Header, table: Table) -> Sheet:
    names, idle = _bare(header.names), ()
    parts = header.layout.match(names, table)
    place = {part: names.index(column) for part, column in parts.items()}
    if header.layout is INTERACTIONS and isinstance(
        next(iter(rows[place["item"]]), 0), list | np.ndarray
    ):
        rows = rows.explode(place["item"])
        idle = tuple(_trimmed(rows[place["person"]][rows[place["item"]].isna()]))
        rows = rows[rows[place["item"]].notna()]
    rows = pd.DataFrame({column: _trimmed(rows[column]) for column in rows}, index=rows.index)
    if "categories" in place and header.names[place["categories"]].endswith("_seq"):
        rows[place["categories"]] = rows[place["categories"]].astype(str).str.replace(" ", "|")
    repeats_header = np.logical_and.reduce(
        [rows[column] == name for column, name in zip(rows, header.names, strict=True)]
    )
    rows = rows[(rows != "").any(axis=1) & ~repeats_header]
    rows = rows.set_axis(names, axis=1).drop(columns="", errors="ignore")
    if rows.empty:
        raise InputError(f"{table.file}: there are no rows under the header.")
    for column in (parts[part] for part in header.layout.required or parts):
        if (blank := rows[column] == "").any():
            cells.refuse(rows[column][blank], str(table.file), "is blank. Every row needs an id.")
        if (torn := cells.by_spelling(rows[column], lambda ids: ids.str.contains("\n"))).any():
            problem = "runs over several lines, and swallows them. Look for a stray quote."
            cells.refuse(rows[column][torn], str(table.file), problem)
    return Sheet(rows, parts, header.layout is WIDE, idle)


def _trimmed(column: Any) -> pd.Categorical:
    try:
        rows, values = pd.factorize(column)
    except TypeError:  # lists, as of genres
        rows, values = pd.factorize(column.map(cells.text))
    texts = [*map(cells.text, values.tolist()), *[""] * bool((rows < 0).any())]
    codes, spellings = pd.factorize(pd.Index(texts, dtype=str))
    return pd.Categorical.from_codes(codes[rows], spellings)
