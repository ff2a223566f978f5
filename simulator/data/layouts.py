"""Which column of a table plays which part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..errors import InputError, suggest
from .settings import Table
from .traits import plain_name

_PERSON = ("userid", "user", "personid", "person", "customerid", "customer", "memberid", "uid")
_ITEM = ("itemid", "item", "movieid", "likeid", "productid", "bookid", "artistid", "pageid", "iid")
_ITEM_BY_NAME = (
    *("movie", "film", "like", "likes", "items", "product", "book", "isbn", "artist", "page"),
    *("songid", "song", "trackid", "track", "questionid", "question"),
)
# What a column of values means, by its usual names.
MEANINGS = {
    "ratings": ("rating", "ratings", "stars", "score", "bookrating"),
    "counts": ("plays", "playcount", "count", "listens", "views", "clicks", "quantity", "weight"),
    "choices": ("answer", "vote", "choice", "response"),
    "presence": ("liked",),
}


@dataclass(frozen=True)
class Layout:
    """The parts that columns can play in one file, each with its usual names, best first."""

    key: str
    parts: Mapping[str, tuple[str, ...]]
    required: tuple[str, ...]

    def match(self, header: Sequence[str], table: Table) -> dict[str, str]:
        columns = {plain_name(name): name for name in header}
        taken = {plain_name(name) for name in table.columns.values() if name}
        parts = {}
        for part, usual in self.parts.items():
            if part in table.columns:
                wanted = [plain_name(name)] if (name := table.columns[part]) else []
            else:
                wanted = [name for name in usual if name not in taken]
            if found := [columns[name] for name in wanted if name in columns]:
                parts[part] = found[0]
        return parts

    def require(self, header: Sequence[str], table: Table, place: str) -> dict[str, str]:
        parts = self.match(header, table)
        for part in self.parts:
            if part not in parts and (name := table.columns.get(part)):
                raise InputError(f"{place}: no column is called '{name}'. {suggest(name, header)}")
            if part not in parts and part in self.required:
                could_be_wide = self is INTERACTIONS and len(header) > 3
                wide = " If it has a column for each item, add --wide or `wide: true`."
                raise InputError(
                    f"{place}: cannot tell which column is the {part}, among: "
                    f"{', '.join(name[:40] for name in header[:15])}. Give the file a header with "
                    f"a column called '{part}', or write `{self.key}: {{file: ..., columns: "
                    f"{{{part}: NAME}}}}`, or --column {self.key}.{part}=NAME."
                    f"{wide * could_be_wide}"
                )
        return parts


INTERACTIONS = Layout(
    "interactions",
    {
        "person": _PERSON,
        "item": _ITEM + _ITEM_BY_NAME,
        "rating": (*(name for names in MEANINGS.values() for name in names), "value"),
        "time": ("timestamp", "time", "datetime", "date", "createdat", "ratedat"),
    },
    ("person", "item"),
)
WIDE = Layout("interactions", {"person": (*_PERSON, "id", "respondent", "respondentid")}, ())
PEOPLE = Layout("people", {"person": (*_PERSON, "id")}, ("person",))
ITEMS = Layout(
    "items",
    {
        "item": (*_ITEM, "id", *_ITEM_BY_NAME),
        "name": ("name", "title", "movietitle", "booktitle"),
        "categories": ("categories", "category", "genres", "genre", "class"),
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
