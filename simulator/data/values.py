"""What the values in a table of interactions mean: ratings, counts, choices or presence."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError, SettingError
from . import cells
from .layouts import MEANINGS
from .settings import Interactions
from .sheets import Sheet
from .traits import plain_name

_YES = {"1", "true", "yes", "y", "t", "x", "like", "liked"}
_NO = {"0", "-1", "false", "no", "n", "f", "dislike", "disliked"}
_HIGHEST_RATING = 100
_MANY_ANSWERS = 20
# Columns of a wide table that describe a person, whether or not they are audited.
_ABOUT_PEOPLE = {
    *("name", "email", "age", "gender", "sex", "occupation", "income", "education", "religion"),
    *("ethnicity", "race", "party", "country", "city", "zip", "postcode", "timestamp", "date"),
}


def lengthened(
    sheet: Sheet, table: Interactions, traits: Collection[str]
) -> tuple[Sheet, Any, list[str]]:
    """A wide table as a row for each cell that is filled; its table of people; and notes."""
    rows, own = sheet.rows, sheet.parts.get("person")
    if own:
        rows = rows[~rows[own].astype(str).str.fullmatch(cells.FOOTER)]
    ids = (
        rows[own]
        if own
        else pd.Series(pd.Categorical(np.arange(1, len(rows) + 1).astype(str)), rows.index)
    )
    if (again := ids.duplicated()).any():
        problem = (
            "has more than one row, so this is no table with a column for each item. If one column "
            "holds the items, name it with `columns: {item: NAME}`."
        )
        cells.refuse(ids[again], str(table.file), problem)
    apart = _ABOUT_PEOPLE | {plain_name(name) for name in (*traits, *table.not_items)}
    details = [
        name
        for name in rows.columns
        if name != own and (plain_name(name) in apart or _is_personal(rows[name]))
    ]
    if not (items := [name for name in rows.columns if name != own and name not in details]):
        raise InputError(f"{table.file}: no column is left to be an item.")
    filled = [rows[name][rows[name] != ""] for name in items]
    lines = np.concatenate([column.index for column in filled])
    values = pd.api.types.union_categoricals(filled).remove_unused_categories()
    long = {
        "person": ids.loc[lines].array,
        "item": pd.Categorical.from_codes(
            np.repeat(np.arange(len(items)), [len(one) for one in filled]), pd.Index(items)
        ),
        "value": values,
    }
    notes = [f"Read as a wide table, with {len(items):,} columns of items."]
    notes += [f"Columns that are not items: {', '.join(details)}."] * bool(details)
    parts = {"person": "person", "item": "item", "rating": "value"}
    return (
        Sheet(pd.DataFrame(long, lines), parts, wide=True),
        rows[details].assign(person=ids),
        notes,
    )


def _is_personal(column: Any) -> bool:
    """Words that are different for nearly everyone, such as addresses."""
    words = column.cat.categories.to_series()
    if len(words) < max(_MANY_ANSWERS, 0.9 * (column != "").sum()):
        return False
    return cells.as_numbers(words).isna().mean() > 0.5


def interpreted(
    sheet: Sheet, table: Interactions, like_at: float | None
) -> tuple[Any, str, list[str]]:
    """Person, item and perhaps rating and time; what the values were taken to mean; and notes."""
    rows, parts, source, notes = sheet.rows, sheet.parts, str(table.file), []
    if "rating" not in parts and table.values not in (None, "presence"):
        problem = (
            f"{source} has no column of {table.values}. Name it with `columns: {{rating: NAME}}`."
        )
        raise SettingError("data.interactions.values", problem)
    frame = pd.DataFrame({part: rows[parts[part]] for part in ("person", "item")})
    if "time" in parts:
        frame["time"] = cells.times(rows[parts["time"]], source, table.date_format)
    if "rating" not in parts:
        return frame, "presence", notes
    column = rows[parts["rating"]]
    absent = cells.by_spelling(
        column,
        lambda texts: cells.among(texts, table.missing) | (cells.is_blank(texts) & sheet.wide),
    )
    frame, column = frame[~absent], column[~absent]
    if not len(column):
        raise InputError(f"{source}: every value is missing.")
    meaning, kept = table.values or _guess(column, sheet, source), np.ones(len(column), bool)
    if meaning == "choices":
        kept = ~cells.by_spelling(column, cells.is_blank)
        answers = cells.by_spelling(column, lambda texts: texts.str.casefold())
        frame = frame.assign(item=pd.Categorical(frame["item"].astype(str) + " = " + answers))
    elif meaning == "presence":
        kept = cells.by_spelling(
            column, lambda texts: ~(cells.among(texts, tuple(_NO)) | cells.is_blank(texts))
        )
    else:
        numbers = cells.numbers(column, source)
        if (blank := np.isnan(numbers)).any():
            problem = (
                "is blank. Fill it in, drop such rows with `missing`, or ignore the column with "
                "`columns: {rating: null}`."
            )
            cells.refuse(column[blank], source, problem)
        if meaning == "ratings":
            frame = frame.assign(rating=numbers)
        else:
            totals: Any = (
                frame.assign(n=numbers)
                .groupby(["person", "item"], observed=True)["n"]
                .transform("sum")
            )
            kept = (totals > 0 if like_at is None else totals >= like_at).to_numpy()
    if meaning != "ratings":
        notes.append(f"The values are read as {meaning}, which gives plain Likes.")
    if dropped := int(absent.sum() + (~kept).sum()):
        notes.append(f"Values that are missing, or make no Like: {dropped:,}.")
    if not kept.any():
        raise InputError(
            f"{source}: no value in column '{column.name}' makes a Like, read as {meaning}. "
            "To ignore the column, add `columns: {rating: null}`."
        )
    return frame[kept], meaning, notes


def _guess(column: Any, sheet: Sheet, source: str) -> str:
    """By the column's name where its values bear that out. Otherwise the user must say."""
    spellings = pd.Series(column.unique(), dtype=str)
    spellings = spellings[~cells.is_blank(spellings)]
    named = next((one for one, names in MEANINGS.items() if plain_name(column.name) in names), None)
    if named != "choices" and cells.among(spellings, (*_YES, *_NO)).all():
        words = not cells.among(spellings, ("0", "1", "x", "true", "false")).all()
        if not (sheet.wide and words):  # a "no" in a survey is an answer
            return "presence"
    levels = np.unique(cells.as_numbers(spellings).dropna())
    gaps = np.diff(levels)
    # A value far from all the others, such as 99, is likelier a code than a rating.
    stray = len(levels) > 3 and 2 * max(gaps[0], gaps[-1]) > np.ptp(levels)
    odd = stray or levels.max(initial=0) > _HIGHEST_RATING
    if named in ("counts", "choices") or (named == "ratings" and not odd):
        return named
    examples = list(dict.fromkeys([*spellings[:5], *map(cells.text, levels[-1:].tolist())]))
    what = "the cells" if sheet.wide else f"the values in '{column.name}'"
    raise InputError(
        f"{source}: cannot tell what {what} mean ({', '.join(one[:20] for one in examples)}). "
        "Say so with `values`, or --values: ratings, counts, choices or presence. If some value, "
        "such as 0, stands for none, give it as `missing`, or --missing."
    )
