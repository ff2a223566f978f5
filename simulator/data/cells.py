"""Numbers and times as people write them. Each column is labelled by line number."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from ..errors import InputError

BLANKS = frozenset({"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "unknown", "\\n"})
FOOTER = r"(?i)(grand |sub)?(totals?|sum|mean|average):?|`{3}"
_THOUSANDS = r"[+-]?[1-9]\d{0,2},\d{3}"
_DAY_AND_MONTH = r"(?<![\d./:-])(\d{1,2})([./-])(\d{1,2})[./-](\d{2,4})\b"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_CLOCK = r"\d\d?:[\d:.]+(\s*[+-]\d\d:?\d\d)?"
# Dates that can be read one way only, less their clock. At others pandas would guess, row by row.
_PLAIN = rf"(?i)^\D*\d{{4}}(?!q)|^\d\d?\W\d{{4}}$|^(?=.*{_MONTH}).*(\d{{4}}|\d\D+\d\d)"


def by_spelling(column: Any, convert: Callable[[Any], Any]) -> Any:
    """Convert each distinct spelling once. `convert` gets them labelled by their first line."""
    codes, spellings = pd.factorize(column)
    lines = column.index[~pd.Series(codes).duplicated().to_numpy()]
    distinct = pd.Series(np.asarray(spellings), index=lines, name=column.name).astype(str)
    return np.asarray(convert(distinct))[codes]


def text(value: Any) -> str:
    """A typed cell, as it would have been written."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | np.ndarray):
        return "|".join(map(text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if pd.isna(value) is True else str(value)


def among(spellings: Any, values: Sequence[Any]) -> Any:
    """Which spellings are one of the values, in any letter case or as the same number."""
    wanted = pd.Series([str(value).strip().casefold() for value in values], dtype=str)
    numbers = as_numbers(wanted).dropna()
    return spellings.str.casefold().isin(wanted) | as_numbers(spellings).isin(numbers)


def is_blank(spellings: Any) -> Any:
    return spellings.str.casefold().isin(BLANKS)


def as_numbers(spellings: Any) -> Any:
    """NaN where a spelling is no finite number. A comma is a decimal mark."""
    plain = spellings.str.replace(",", ".").str.replace("−", "-")
    values: Any = pd.to_numeric(plain, errors="coerce")
    return values.where(np.isfinite(values)).astype(float)


def refuse(spellings: Any, source: str, problem: str) -> NoReturn:
    raise InputError(
        f"{source}, line {spellings.index[0]}: {spellings.iloc[0][:60]!r} in column "
        f"'{spellings.name}' {problem}"
    )


def numbers(column: Any, source: str) -> Floats:
    """The column's numbers, NaN where it is blank."""

    def convert(spellings: Any) -> Any:
        if (unclear := spellings.str.fullmatch(_THOUSANDS)).any():
            problem = "could have a decimal comma or a thousands mark. Use a point or no mark."
            refuse(spellings[unclear], source, problem)
        values = as_numbers(spellings)
        if (bad := values.isna() & ~is_blank(spellings)).any():
            refuse(spellings[bad], source, "is not a number. Correct it or remove the row.")
        return values

    return by_spelling(column, convert)


def times(column: Any, source: str, date_format: str | None) -> Floats:
    """Numbers that sort as the column's times do, NaN where it is blank."""

    def convert(spellings: Any) -> Any:
        known = spellings[~is_blank(spellings)]
        values = as_numbers(known)
        if date_format or values.isna().any():
            if not date_format and values.notna().mean() > 0.5:
                refuse(known[values.isna()], source, "is not a number, as the other times are.")
            dates = _dates(known, source, date_format)
            if dates.isna().any():
                problem = "is not a time. Correct it, or say how to read it with `date_format`."
                refuse(known[dates.isna()], source, problem)
            values = (dates - pd.Timestamp("1970-01-01", tz="UTC")).dt.total_seconds()
        elif values.between(1e8, 1e10).any() and (fine := values.between(1e11, 1e13)).any():
            problem = "looks like milliseconds, and other times like seconds. Use one unit."
            refuse(known[fine], source, problem)
        return values.reindex(spellings.index)

    return by_spelling(column, convert)


def _dates(spellings: Any, source: str, date_format: str | None) -> Any:
    def parse(texts: Any, layout: str, day_first: bool = False) -> Any:
        dates = pd.to_datetime(texts, format=layout, dayfirst=day_first, utc=True, errors="coerce")
        return dates.dt.as_unit("us")

    if date_format:
        try:
            return parse(spellings, date_format)
        except (ValueError, re.error) as error:
            raise InputError(f"{source}: `date_format` cannot be used: {error}.") from error
    parts = spellings.str.extract(_DAY_AND_MONTH).dropna()
    first, second = parts[0].astype(int), parts[2].astype(int)
    day_first = bool(((first > 12) | (parts[1] == ".")).any())
    if day_first == (second > 12).any() and (first != second).any():
        problem = (
            "could have the day or the month first, and the file does not settle which. Set "
            "`date_format` for this file, such as '%d/%m/%Y' or '%m/%d/%Y'."
        )
        refuse(spellings[parts.index[first != second]], source, problem)
    # Years vary less than days do.
    last = parts[3].astype(int)
    if ((second <= 12) & (last <= 31)).all() and first.nunique() < last.nunique():
        problem = "could have the year first or last. Set `date_format`, such as '%y/%m/%d'."
        refuse(spellings[parts.index], source, problem)
    # Told that days come first, pandas would swap them in year-first dates as well.
    others = spellings.drop(parts.index)
    others = others[[bool(re.search(_PLAIN, re.sub(_CLOCK, "", text))) for text in others]]
    dates = [parse(spellings[parts.index], "mixed", day_first), parse(others, "mixed")]
    return pd.concat(dates).reindex(spellings.index)


def occur(ids: Any, known: Any) -> Bools:
    """As `isin`, which for Arrow's text takes the known ids one at a time, in Python."""
    return pd.Index(ids, dtype=object).isin(pd.Index(known, dtype=object))


def respelt(ids: Any, known: Any) -> Any:
    """The `ids` that are not `known`, but look like a known one that they lack."""
    strays, unlisted = ids[~occur(ids, known)].astype(str), known[~occur(known, ids)]
    return strays[occur(_loosely(strays), _loosely(unlisted))]


def _loosely(ids: Any) -> Any:
    return ids.str.casefold().str.replace(r"^0+(?=.)|[.,]0+$", "", regex=True)
