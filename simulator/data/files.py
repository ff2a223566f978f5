"""The user's own files, as tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import cells, joins, sheets
from .layouts import INTERACTIONS, ITEMS, PEOPLE
from .merger import merged
from .settings import Data, Interactions
from .tables import Tables
from .values import interpreted, lengthened


@dataclass(frozen=True, eq=False)
class _Read:
    rows: Any
    meaning: str
    people: Any  # of a wide table
    idle: tuple[str, ...]
    notes: list[str]


def read_files(data: Data) -> Tables:
    read = {name: _interactions(table, data) for name, table in _by_name(data.files).items()}
    first, homes = next(iter(read.values())), None
    frame, notes, people, idle = first.rows, first.notes, first.people, first.idle
    if len(read) > 1:
        frame, homes, notes = merged(
            {name: one.rows for name, one in read.items()}, data.shared_ids
        )
        notes += [f"{name}: {note}" for name, one in read.items() for note in one.notes]
        people, idle = None, ()
    items = joins.lookup(data.items, ITEMS, frame) if data.items else None
    if homes is not None and (items is None or "categories" not in items):
        items = homes if items is None else homes.merge(items, "left", on="item")
        notes.append("Each file's items are taken as a category.")
    return Tables(
        frame,
        joins.lookup(data.people, PEOPLE, frame) if data.people else people,
        items,
        str((data.people or data.files[0]).file),
        follows=joins.follows(data.follows, frame) if data.follows else None,
        mutual=bool(data.follows and data.follows.mutual),
        idle=idle,
        counted=any(one.meaning == "counts" for one in read.values()),
        notes=tuple(notes),
    )


def _by_name(tables: Sequence[Interactions]) -> dict[str, Interactions]:
    """By the file's name without its ending or, where two share one, by their places."""
    named = {table.file.stem: table for table in tables}
    if len(named) == len(tables):
        return named
    return {f"{table.file.stem}{place}": table for place, table in enumerate(tables, start=1)}


def _interactions(table: Interactions, data: Data) -> _Read:
    sheet, people = sheets.read(table, INTERACTIONS), None
    traits = [trait.column for trait in data.traits.values()]
    if sheet.wide:
        sheet, people, notes = lengthened(sheet, table, traits)
    else:
        notes = _notes(sheet)
        if traits and not data.people:
            people = sheet.rows.drop(columns=[sheet.parts[p] for p in sheet.parts if p != "person"])
            people = joins.of_rows(people, sheet.parts["person"], traits, table)
    rows, meaning, more = interpreted(sheet, table, data.like_at)
    return _Read(rows, meaning, people, sheet.idle, notes + more)


def _notes(sheet: sheets.Sheet) -> list[str]:
    rows, parts = sheet.rows, sheet.parts
    roles = (f"{name!r} is the {part.replace('rating', 'value')}" for part, name in parts.items())
    notes = [f"Columns: {', '.join(roles)}."] * (list(parts.values()) != ["user", "item"])
    if unused := [column for column in rows.columns if column not in parts.values()]:
        notes.append(f"Columns of the interactions that were not used: {', '.join(unused)}.")
    for column in unused:
        if swallowed := cells.by_spelling(rows[column], lambda text: text.str.count("\n")).sum():
            notes.append(f"Lines inside quotes in '{column}', not read as rows: {swallowed:,}.")
    for part in INTERACTIONS.required:
        if count := cells.by_spelling(rows[parts[part]], cells.is_blank).sum():
            notes.append(f"Rows whose {part} looks blank, as NULL does, but is an id: {count:,}.")
    return notes
