"""Several files of interactions as one."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from pandas.api.types import union_categoricals

from ..errors import SettingError
from .cells import respelt

_PARTS = {"people": "person", "items": "item"}
_OTHER_SCALE = 1.5  # times another file's top rating


def merged(frames: Mapping[str, Any], shared: Sequence[str]) -> tuple[Any, Any, list[str]]:
    """`frames` go by their file's name. Gives the rows, each item's file, and notes.

    Where the files have items in common, they do not sort them, and there is None for that.
    """
    _check_ratings(frames)
    rows = pd.concat([frame.drop(columns=list(_PARTS.values())) for frame in frames.values()])
    ids, notes = {}, []
    for kind, part in _PARTS.items():
        columns = {
            name: frame[part].cat.remove_unused_categories() for name, frame in frames.items()
        }
        if kind in shared:
            _check_spellings(columns, kind)
        else:
            columns = {
                name: column.cat.rename_categories(f"{name}:" + column.cat.categories)
                for name, column in columns.items()
            }
        rows[part] = union_categoricals(list(columns.values()))
        ids[kind] = pd.concat(
            pd.DataFrame({part: column.cat.categories, "categories": name})
            for name, column in columns.items()
        )
        again = ids[kind][part][ids[kind][part].duplicated()].nunique()
        notes += [f"{kind.title()} whose id is in more than one file: {again:,}."] * (
            kind in shared
        )
    homes = None if ids["items"]["item"].duplicated().any() else ids["items"]
    return rows.reset_index(drop=True), homes, notes


def _check_ratings(frames: Mapping[str, Any]) -> None:
    tops = {name: frame["rating"].max() for name, frame in frames.items() if "rating" in frame}
    if not tops:
        return
    highest, lowest = max(tops, key=tops.__getitem__), min(tops, key=tops.__getitem__)
    ignore = "ignore the ratings with `columns: {rating: null}` on each file that has them."
    if without := frames.keys() - tops.keys():
        problem = f"{highest} has ratings and {min(without)} has none. Add some, or {ignore}"
        raise SettingError("data.interactions", problem)
    if tops[highest] > _OTHER_SCALE * abs(tops[lowest]):
        problem = (
            f"ratings go up to {tops[highest]:g} in {highest} and {tops[lowest]:g} in {lowest}. "
            f"Put them on one scale, or {ignore}"
        )
        raise SettingError("data.interactions", problem)


def _check_spellings(columns: Mapping[str, Any], kind: str) -> None:
    known = pd.Series([], dtype=str)
    for name, column in columns.items():
        ids = pd.Series(column.cat.categories, dtype=str)
        if len(odd := respelt(ids, known)):
            raise SettingError(
                "data.interactions",
                f"{name} has the id '{odd.iloc[0][:60]}', and an earlier file one that differs "
                f"only in case, leading zeros or a '.0'. Write them alike, or take `{kind}` out of "
                "`shared_ids`.",
            )
        known = pd.concat([known, ids])
