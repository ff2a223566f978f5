"""Files of every format that is not delimited text with a header, as data frames."""

import csv
import gzip
import io
import json
import re
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from ..errors import InputError

MAX_BYTES = 2 * 2**30  # once unpacked
MAX_CELLS = 500_000_000
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")

_GENRES = (
    "unknown Action Adventure Animation Children's Comedy Crime Documentary Drama Fantasy "
    "Film-Noir Horror Musical Mystery Romance Sci-Fi Thriller War Western"
)
# MovieLens files have no header, and are known by their names.
_MOVIELENS = {
    r"u\.data|u[1-5ab]\.(base|test)": ("\t", "user item rating time"),
    r"u\.user": ("|", "user age gender occupation zip"),
    r"u\.item": ("|", f"item name released video url {_GENRES}"),
    r"ratings\.dat": ("::", "user item rating time"),
    r"users\.dat": ("::", "user gender age occupation zip"),
    r"movies\.dat": ("::", "item name categories"),
}


def plain_path(path: Path) -> Path:
    """Its name in lower case, less any `.gz`."""
    return Path(path.name.lower().removesuffix(".gz"))


def opened(path: Path) -> IO[bytes]:
    """The file's bytes, unpacked, once it is known that there are not too many."""
    packed = path.suffix.lower() == ".gz"
    file: Any = gzip.open(path) if packed else path.open("rb")  # noqa: SIM115
    try:
        size = file.seek(MAX_BYTES + 1) if packed else path.stat().st_size
        if path.suffix.lower() in SPREADSHEETS and zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                size = sum(part.file_size for part in archive.infolist())
        if size > MAX_BYTES:
            raise InputError(f"{path}: a file can hold {MAX_BYTES >> 30} GiB, unpacked. Sample it.")
        file.seek(0)
    except BaseException:
        file.close()
        raise
    return file


def check_cells(count: int, source: object) -> None:
    if count > MAX_CELLS:
        raise InputError(f"{source}: a table can have {MAX_CELLS:,} cells. Sample it.")


def movielens(path: Path) -> pd.DataFrame | None:
    """None unless the file has one of MovieLens's names, and its separator."""
    named = (one for name, one in _MOVIELENS.items() if re.fullmatch(name, plain_path(path).name))
    if (layout := next(named, None)) is None:
        return None
    separator, names = layout[0].encode(), layout[1].split()
    with opened(path) as file:
        content = file.read()
    if separator not in content[:1000] or not content[:1].isdigit():
        return None
    # With a one-character separator pandas uses its fast parser.
    options: dict[str, Any] = {"dtype": object, "quoting": csv.QUOTE_NONE, "index_col": False}
    text = io.BytesIO(content.replace(separator, b"\t"))
    frame = pd.read_csv(text, sep="\t", names=names, encoding="latin-1", na_filter=False, **options)
    if "Western" in names:
        genres = np.array(_GENRES.split()[1:])
        labels = ["|".join(genres[flags]) for flags in frame[genres].to_numpy() == "1"]
        return pd.DataFrame({"item": frame["item"], "name": frame["name"], "categories": labels})
    return frame


def parquet(path: Path) -> pd.DataFrame:
    from pyarrow.parquet import ParquetFile

    with opened(path) as file:
        table = ParquetFile(file)
        check_cells(table.metadata.num_rows * table.metadata.num_columns, path)
        return table.read().to_pandas(integer_object_nulls=True)


def spreadsheet(path: Path, sheet: str | None) -> pd.DataFrame:
    """Every row of one sheet, the header among them."""
    with opened(path) as file, pd.ExcelFile(file, engine="calamine") as book:
        names = [str(name) for name in book.sheet_names]
        read: Any = pd.read_excel(
            book, sheet if sheet in names else None, header=None, dtype=object, na_filter=False
        )
    if sheet in names:
        return read
    if sheet or len(filled := [one for one in read.values() if len(one)]) != 1:
        raise InputError(f"{path}: say which sheet to read, with `sheet`: {', '.join(names)}.")
    return filled[0]


def from_json(path: Path, encoding: str) -> pd.DataFrame:
    """Each person's list of Likes, by their id; or a list, or lines, of records."""
    with opened(path) as file:
        text = file.read().decode(encoding)
    # Numbers are kept as written, so that a long id is not rounded.
    load = json.JSONDecoder(parse_int=str, parse_float=str).decode
    if plain_path(path).suffix != ".json":
        return pd.DataFrame(
            [load(line) for line in text.splitlines() if line.strip()], dtype=object
        )
    document = load(text)
    if isinstance(document, list) and all(isinstance(one, dict) for one in document):
        return pd.DataFrame(document, dtype=object)
    if isinstance(document, dict) and all(isinstance(one, list) for one in document.values()):
        if any(isinstance(like, dict | list) for one in document.values() for like in one[:1]):
            rows = [{"user": person} | like for person, one in document.items() for like in one]
            return pd.DataFrame(rows, dtype=object)
        return pd.DataFrame({"user": list(document), "item": list(document.values())})
    raise ValueError('it is neither {"user": [item, ...]} nor a list of records')
