"""The user's own CSV files."""

import csv
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError, SettingError, suggest
from . import cells
from .merger import merged
from .settings import Data, Table
from .tables import Tables
from .traits import plain_name

SEPARATORS = ",;\t|"
HEADER_SEARCH_LINES = 50
_FOOTER = r"(?i)(grand |sub)?(totals?|sum|mean|average):?|`{3}"
_SPARE = "\0"  # an extra column, which stays empty unless a row has too many cells

_PERSON = ("userid", "user", "personid", "person", "customerid", "customer", "memberid", "uid")
_ITEM = ("itemid", "item", "movieid", "likeid", "productid", "bookid", "artistid", "pageid", "iid")
_ITEM_BY_NAME = ("movie", "film", "like", "product", "book", "artist", "page")


@dataclass(frozen=True)
class Layout:
    """The parts that columns can play in one file, each with its usual names, best first."""

    key: str
    parts: Mapping[str, tuple[str, ...]]
    required: tuple[str, ...]


INTERACTIONS = Layout(
    "interactions",
    {
        "person": _PERSON,
        "item": _ITEM + _ITEM_BY_NAME,
        "rating": ("rating", "ratings", "stars", "score"),
        "time": ("timestamp", "time", "datetime", "date", "createdat", "ratedat"),
    },
    ("person", "item"),
)
PEOPLE = Layout("people", {"person": (*_PERSON, "id")}, ("person",))
ITEMS = Layout(
    "items",
    {
        "item": (*_ITEM, "id", *_ITEM_BY_NAME),
        "name": ("name", "title"),
        "categories": ("categories", "category", "genres", "genre"),
    },
    ("item",),
)
FOLLOWS = Layout(
    "follows",
    {
        "follower": ("follower", "followerid", "from", "source", "node1", *_PERSON),
        "followed": ("followed", "followedid", "followee", "follows", "to", "target", "node2"),
    },
    ("follower", "followed"),
)


def read_files(data: Data) -> Tables:
    read = {name: _interactions(table) for name, table in _by_name(data.files).items()}
    (frame, notes), homes = next(iter(read.values())), None
    if len(read) > 1:
        frame, homes, notes = merged(
            {name: one for name, (one, _) in read.items()}, data.shared_ids
        )
        notes += [f"{name}: {note}" for name, (_, own) in read.items() for note in own]
    items = _lookup(data.items, ITEMS, frame) if data.items else None
    if homes is not None and (items is None or "categories" not in items):
        items = homes if items is None else homes.merge(items, "left", on="item")
        notes.append("Each file's items are taken as a category.")
    return Tables(
        frame,
        _lookup(data.people, PEOPLE, frame) if data.people else None,
        items,
        str(data.people.file) if data.people else "",
        follows=_follows(data.follows, frame) if data.follows else None,
        mutual=bool(data.follows and data.follows.mutual),
        notes=tuple(notes),
    )


def _by_name(tables: Sequence[Table]) -> dict[str, Table]:
    """By the file's name without its ending or, where two share one, by their places."""
    named = {table.file.stem: table for table in tables}
    if len(named) == len(tables):
        return named
    return {f"{table.file.stem}{place}": table for place, table in enumerate(tables, start=1)}


def _interactions(interactions: Table) -> tuple[pd.DataFrame, list[str]]:
    rows, parts = _read(interactions, INTERACTIONS)
    source = str(interactions.file)
    frame = pd.DataFrame({part: rows[parts[part]] for part in INTERACTIONS.required})
    if "rating" in parts:
        frame["rating"] = ratings = cells.numbers(rows[parts["rating"]], source)
        if (blank := np.isnan(ratings)).any():
            problem = "is blank. Fill it in, or ignore ratings with `columns: {rating: null}`."
            cells.refuse(rows[parts["rating"]][blank], source, problem)
    if "time" in parts:
        frame["time"] = cells.times(rows[parts["time"]], source, interactions.date_format)
    unused = [column for column in rows.columns if column not in parts.values()]
    notes = [f"Columns of the interactions that were not used: {', '.join(unused)}."] * bool(unused)
    for column in unused:
        if swallowed := cells.by_spelling(rows[column], lambda text: text.str.count("\n")).sum():
            notes.append(f"Lines inside quotes in '{column}', not read as rows: {swallowed:,}.")
    for part in INTERACTIONS.required:
        if count := cells.by_spelling(frame[part], cells.is_blank).sum():
            notes.append(f"Rows whose {part} looks blank, as NULL does, but is an id: {count:,}.")
    return frame, notes


def _follows(table: Table, interactions: pd.DataFrame) -> pd.DataFrame:
    rows, parts = _read(table, FOLLOWS)
    for part, column in parts.items():
        _joined(rows[column], interactions, "person", part, table)
    return pd.DataFrame({part: rows[column] for part, column in parts.items()})


def _joined(ids: Any, interactions: pd.DataFrame, key: str, part: str, table: Table) -> Any:
    """Which of the ids the interactions have."""
    if not (used := ids.isin(interactions[key].cat.categories)).any():
        problem = (
            f"matches no {key} in the interactions, and nor does any other. Ids are compared as "
            f"text. If another column has them, name it with `columns: {{{part}: NAME}}`."
        )
        cells.refuse(ids, str(table.file), problem)
    if len(odd := cells.respelt(ids, pd.Series(interactions[key].cat.categories, dtype=str))):
        problem = (
            f"is not in the interactions, but one that looks the same is. {len(odd):,} ids "
            "differ like this in case, leading zeros or a '.0'. Write them alike in both files."
        )
        cells.refuse(odd, str(table.file), problem)
    return used


def _lookup(table: Table, layout: Layout, interactions: pd.DataFrame) -> pd.DataFrame:
    """A file with one row for each id of the interactions."""
    rows, parts = _read(table, layout)
    (part,) = layout.required
    rows = rows.drop_duplicates()
    ids = rows[parts[part]]
    used = _joined(ids, interactions, part, part, table)
    rows = rows[used | ~ids.astype(str).str.fullmatch(_FOOTER)]
    if (again := rows[parts[part]].duplicated()).any():
        problem = "is listed again with other details. Keep one of its rows."
        cells.refuse(rows[parts[part]][again], str(table.file), problem)
    if layout is PEOPLE:
        return rows.drop(columns=parts[part]).assign(person=rows[parts[part]])
    return pd.DataFrame({part: rows[column] for part, column in parts.items()})


def _read(table: Table, layout: Layout) -> tuple[Any, dict[str, str]]:
    """The file's rows as trimmed text, labelled by line, and the column that plays each part."""
    for part in table.columns.keys() - layout.parts.keys():
        problem = f"unknown key. {suggest(part, layout.parts)}"
        raise SettingError(f"data.{layout.key}.columns.{part}", problem)
    try:
        with table.file.open(encoding=table.encoding) as text, warnings.catch_warnings():
            top = list(islice(text, HEADER_SEARCH_LINES))
            line, separator, header, parts = _find_header(top, table, layout)
            text.seek(0)
            for _ in range(line):
                text.readline()
            warnings.simplefilter("error", pd.errors.ParserWarning)
            rows: Any = pd.read_csv(
                text,
                sep=separator,
                names=[*range(len(header)), _SPARE],
                index_col=False,
                dtype=object,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=separator != "\t",
            )
    except OSError as error:
        problem = f"cannot read {table.file}: {error.strerror}. Check the path."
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
    rows.index += line + 1
    return _tidy(rows, header, table, [parts[part] for part in layout.required]), parts


def _tidy(rows: Any, header: list[str], table: Table, required: list[str]) -> Any:
    rows = pd.DataFrame({column: _trimmed(rows[column]) for column in rows}, index=rows.index)
    if (overlong := rows.pop(_SPARE) != "").any():
        raise InputError(
            f"{table.file}, line {overlong.idxmax()}: more cells than the header has names. "
            "Put quotes round any value that contains the separator."
        )
    repeats_header = (rows == header).all(axis=1)
    rows = rows[(rows != "").any(axis=1) & ~repeats_header]
    rows = rows.set_axis(header, axis=1).drop(columns="", errors="ignore")
    if rows.empty:
        raise InputError(f"{table.file}: there are no rows under the header.")
    for column in required:
        if (blank := rows[column] == "").any():
            cells.refuse(rows[column][blank], str(table.file), "is blank. Every row needs an id.")
        if (torn := cells.by_spelling(rows[column], lambda ids: ids.str.contains("\n"))).any():
            problem = "runs over several lines, and swallows them. Look for a stray quote."
            cells.refuse(rows[column][torn], str(table.file), problem)
    return rows


def _trimmed(column: Any) -> pd.Categorical:
    rows, untrimmed = pd.factorize(column)
    codes, spellings = pd.factorize(pd.Index(untrimmed).astype(str).str.strip())
    return pd.Categorical.from_codes(codes[rows], spellings)


def _find_header(
    lines: list[str], table: Table, layout: Layout
) -> tuple[int, str, list[str], dict[str, str]]:
    """The first line that names the required columns, under whichever separator does it."""
    splits = [
        (number, separator, _split(line, separator))
        for number, line in enumerate(lines, start=1)
        for separator in SEPARATORS
    ]
    for number, separator, header in splits:
        parts = _match(header, table, layout)
        names = [plain_name(name) for name in header if name]
        if len(names) > 1 and all(part in parts for part in layout.required):
            if twice := {name for name in names if names.count(name) > 1}:
                raise InputError(
                    f"{table.file}, line {number}: two columns are called '{min(twice)}'. "
                    "Rename one."
                )
            _require(header, parts, number, table, layout)
            return number, separator, header, parts
    if any(len(header) > 1 for _, _, header in splits):
        number, _, header = max(splits, key=lambda split: sum(map(bool, split[2])))
        _require(header, _match(header, table, layout), number, table, layout)
    raise InputError(
        f"{table.file}: found no header. It needs a row of two or more column names, separated "
        "by commas, semicolons, tabs or bars."
    )


def _split(line: str, separator: str) -> list[str]:
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return [name.strip() for name in next(reader, [])]


def _match(header: list[str], table: Table, layout: Layout) -> dict[str, str]:
    columns = {plain_name(name): name for name in header}
    taken = {plain_name(name) for name in table.columns.values() if name}
    parts = {}
    for part, usual in layout.parts.items():
        if part in table.columns:
            wanted = [plain_name(name)] if (name := table.columns[part]) else []
        else:
            wanted = [name for name in usual if name not in taken]
        if found := [columns[name] for name in wanted if name in columns]:
            parts[part] = found[0]
    return parts


def _require(
    header: list[str], parts: dict[str, str], line: int, table: Table, layout: Layout
) -> None:
    for part in layout.parts:
        if part not in parts and (name := table.columns.get(part)):
            raise InputError(
                f"{table.file}, line {line}: no column is called '{name}'. {suggest(name, header)}"
            )
        if part not in parts and part in layout.required:
            raise InputError(
                f"{table.file}, line {line}: cannot tell which column is the {part}, among: "
                f"{', '.join(header[:15])}. Give the file a header with a column called "
                f"'{part}', or write `{layout.key}: {{file: ..., columns: {{{part}: NAME}}}}`."
            )
