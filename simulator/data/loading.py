"""From a scenario's `data` block to a population: join the tables, filter, number."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..arrays import Bools, Ints, Matrix, Texts, fits_single
from ..errors import InputError, SettingError
from .cells import occur
from .datasets import DATASETS, NamedDataset
from .files import read_files
from .population import UNKNOWN, Population
from .settings import Data
from .tables import Tables

# From so many ratings on, they are held in single precision if that is exact. Fewer are not worth
# compiling the recommender's loops twice for.
COMPACT_FROM = 5_000_000
_SHARED = 0.05  # of the ids, for items and people to be numbered alike
_VALUES_SHOWN = 10  # a column with more is not a set of spellings, and may hold personal details


def load(data: Data) -> Population:
    if data.interactions:
        tables = read_files(data)
    elif invented := data.invented:
        tables = invented.generate()
    else:
        tables = _published(DATASETS[str(data.dataset)])
    return assemble(tables, data)


def _published(dataset: NamedDataset) -> Tables:
    """Read as anyone's files are, but with no notes on a layout that is known."""
    files = Data.model_validate(dataset.as_files())
    try:
        tables = read_files(files)
    except InputError as error:
        raise InputError(
            f"{dataset.folder()} is not {dataset.name} as it was published. Remove the folder and "
            f"run `cloaksim fetch {dataset.name}`.\n{error}"
        ) from error
    return replace(tables, people_source=dataset.name, traits=dataset.traits, notes=())


def assemble(tables: Tables, data: Data) -> Population:
    rows: Any = tables.interactions
    notes = list(tables.notes)
    data = data.model_copy(update={"like_at": None}) if tables.counted else data
    if data.traits and tables.people is None:
        raise SettingError("data.traits", "traits are read from a `people` file. Add one.")

    def note(count: Any, text: str) -> None:
        if count:
            notes.append(f"{text}: {count:,}.")

    listed = [] if tables.people is None else tables.people["person"].tolist()
    person_ids, person = _number(rows["person"], [*listed, *tables.idle])
    item_ids, item = _number(rows["item"], [])
    rating, time = (rows[c].to_numpy(float) if c in rows else None for c in ("rating", "time"))
    if time is not None:
        note(np.isnan(time).sum(), "Interactions without a time, taken as the oldest")
        time = np.where(np.isnan(time), -np.inf, time)
    read = len(item)
    person, item, rating, time = _only(_latest(person, item, time), person, item, rating, time)
    note(read - len(item), "Repeated pairs, of which the latest was kept")

    liked = None if data.like_at is None else _likes(rating, data.like_at)
    liker, liked = _only(liked, person, item)
    people, items = _enough(liker, liked, len(person_ids), len(item_ids), data)
    del liker, liked
    if not (kept := people[person] & items[item]).all():
        person, item, rating, time = _only(kept, person, item, rating, time)
    items &= np.bincount(item, minlength=len(items)) > 0
    note((~people).sum(), "People dropped by the minimum-Likes filters")
    note((~items).sum(), "Items dropped by the minimum-Likes filters")
    note(people.sum() - np.count_nonzero(np.bincount(person)), "People with no interactions, kept")
    if rating is not None and np.ptp(rating) == 0:
        notes.append("Every rating is the same, so the data is read as plain Likes.")
        rating = None
    if rating is not None and data.like_at is None:
        note((rating <= 0).sum(), "Ratings of 0 or less, which are Likes without `like_at`")

    if rating is not None and len(rating) >= COMPACT_FROM and fits_single(rating):
        rating = rating.astype(np.float32)

    traits, details = {}, {}
    if tables.people is not None:
        row = pd.Index(listed).get_indexer(pd.Index(person_ids[people]))
        note((row < 0).sum(), "People missing from the people file, whose traits are unknown")
        for name, trait in (data.traits or tables.traits).items():
            values = trait.read(name, tables.people, tables.people_source, bool(data.traits))
            traits[name] = np.where(row < 0, UNKNOWN, values[row]).astype(np.int8)
            if data.traits and 1 < len(others := trait.others(tables.people)) <= _VALUES_SHOWN:
                notes.append(f"Values that count as not '{name}': {', '.join(others)}.")
        for name in tables.people.columns.drop("person"):
            details[name] = np.where(row < 0, "", tables.people[name].to_numpy(object)[row])
    follows = None
    if tables.follows is not None:
        follows, strangers = _graph(tables.follows, person_ids[people], tables.mutual)
        note(strangers, "Follows of or by someone who is not among the people, left out")
    if tables.items is not None:
        missing = ~occur(item_ids[items], tables.items["item"])
        note(missing.sum(), "Items missing from the items file, which go by their id")
    names, category_names, categories = _describe(item_ids[items], tables.items)
    return Population(
        person_ids=person_ids[people],
        item_ids=item_ids[items],
        item_names=names,
        category_names=category_names,
        categories=categories,
        person=(np.cumsum(people, dtype=np.int32) - 1)[person],
        item=(np.cumsum(items, dtype=np.int32) - 1)[item],
        rating=rating,
        time=time,
        like_at=data.like_at,
        traits=traits,
        details=details,
        follows=follows,
        notes=tuple(notes),
        items_may_be_people=_may_be_people(item_ids, person_ids, (names != item_ids[items]).any()),
    )


def _may_be_people(items: Texts, people: Texts, named: bool) -> bool:
    """By their ids, before any filter. Numbers overlap by chance, so there names are trusted."""
    shared = items[occur(items, people)].tolist()
    many = len(shared) >= _SHARED * min(len(items), len(people))
    return many and not (named and all(map(str.isdecimal, shared)))


def _number(column: Any, others: list[str]) -> tuple[Texts, Ints]:
    """Number ids in an order of their own (2 before 10), so the order of rows changes nothing."""
    spellings, codes = column.cat.categories, column.cat.codes.to_numpy()
    used = spellings[np.bincount(codes, minlength=len(spellings)) > 0]
    ids = sorted(sorted({*used.tolist(), *others}), key=len)
    return np.array(ids, object), pd.Index(ids).get_indexer(spellings).astype(np.int32)[codes]


def _latest(person: Ints, item: Ints, time: Any) -> Ints | None:
    """One row for each pair, sorted by pair: the latest, or the last where times don't tell.

    None if the rows are like that already.
    """
    pairs = person.astype(np.int64)
    pairs <<= 32
    pairs += item
    if (pairs[1:] > pairs[:-1]).all():
        return None
    order = np.argsort(pairs, kind="stable") if time is None else np.lexsort((time, pairs))
    pairs = pairs[order]
    return order[np.append(pairs[1:] != pairs[:-1], True)]


def _only(rows: Ints | Bools | None, *columns: Any) -> Any:
    """These rows of each column that there is, or all of them."""
    return [column if rows is None or column is None else column[rows] for column in columns]


def _likes(rating: Any, like_at: float) -> Bools:
    if rating is None:
        raise SettingError("data.like_at", "the data has no ratings. Remove this key.")
    if like_at > rating.max():
        raise SettingError("data.like_at", f"no rating is above {rating.max():g}. Lower it.")
    return rating >= like_at


def _enough(person: Ints, item: Ints, people: int, items: int, data: Data) -> tuple[Bools, Bools]:
    """The largest set of people and items in which both minimums hold."""
    while len(item):
        active = np.bincount(person, minlength=people) >= data.min_likes
        popular = np.bincount(item, minlength=items) >= data.min_item_likes
        if (kept := active[person] & popular[item]).all():
            return active, popular
        person, item = person[kept], item[kept]
    raise SettingError("data", "no Likes are left after `min_likes` and `min_item_likes`.")


def _graph(follows: Any, ids: Texts, mutual: bool) -> tuple[Matrix, int]:
    """Who follows whom, and how many rows name someone else."""
    ends = np.array([pd.Index(ids).get_indexer(follows[end]) for end in ("follower", "followed")])
    known = (ends >= 0).all(axis=0)
    ends = ends[:, known & (ends[0] != ends[1])]
    graph: Matrix = sparse.csr_array((np.ones(ends.shape[1]), ends), shape=(len(ids),) * 2)
    return (graph + graph.T if mutual else graph).sign(), int((~known).sum())


def _describe(ids: Texts, items: Any) -> tuple[Texts, tuple[str, ...], Matrix]:
    """The items' names, the categories' names, and which item is in which category."""
    table: Any = pd.DataFrame({"item": []}) if items is None else items
    table = (
        table.astype(object).set_index("item").reindex(index=ids, columns=["name", "categories"])
    )
    table = table.astype(object).fillna("").reset_index(drop=True)
    names = np.where(table["name"] == "", ids, table["name"].to_numpy(object))
    labels = table["categories"].str.split("|").explode().str.strip()
    labels = labels[(labels != "") & (labels != "(no genres listed)")]
    codes, distinct = pd.factorize(labels.str.casefold(), sort=True)
    shape = (len(ids), len(distinct))
    members: Matrix = sparse.csr_array((np.ones(len(codes)), (labels.index, codes)), shape=shape)
    return names, tuple(labels.groupby(codes).min()), members.sign()
