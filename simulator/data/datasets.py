"""Public datasets that a scenario can name: their files, and where those live."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pooch

from ..errors import SettingError
from .traits import Trait

_GROUPLENS_TERMS = (
    "From GroupLens, University of Minnesota. For research: no redistribution and no commercial "
    "use without their permission, and no claim that they endorse your work. Publications must "
    "cite Harper & Konstan 2015, 'The MovieLens Datasets: History and Context'."
)


@dataclass(frozen=True)
class NamedDataset:
    name: str
    summary: str
    terms: str
    url: str
    sha256: str | None  # of the archive; None where copies of it differ
    files: dict[str, str | None]  # with their sha256 where it is pinned
    tables: tuple[str, ...]  # the key of a `data` block that each of them goes under
    traits: dict[str, Trait]

    def folder(self) -> Path | None:
        """Where the dataset is, if this machine has it."""
        folders = (home / self.name for home in homes())
        return next((f for f in folders if all((f / name).is_file() for name in self.files)), None)

    def as_files(self) -> dict[str, Any]:
        """The `data` block that would name its files as one's own."""
        if (folder := self.folder()) is None:
            raise SettingError(
                "data.dataset",
                f"{self.name} is not on this machine. Run `cloaksim fetch {self.name}`, or set "
                f"CLOAKSIM_DATA to a folder that has {self.name}/{next(iter(self.files))}.",
            )
        return {
            table: {"file": folder / name} | ({"mutual": True} if table == "follows" else {})
            for table, name in zip(self.tables, self.files, strict=True)
        }


def homes() -> list[Path]:
    """The folders that datasets are looked for in, in order."""
    chosen = os.environ.get("CLOAKSIM_DATA")
    return [*([Path(chosen).expanduser()] if chosen else []), pooch.os_cache("cloaksim")]


_FEMALE = Trait(column="gender", equals="F")

DATASETS = {
    dataset.name: dataset
    for dataset in (
        NamedDataset(
            name="ml-100k",
            summary="MovieLens 100K: 943 people rate 1,682 films",
            terms=_GROUPLENS_TERMS,
            url="https://files.grouplens.org/datasets/movielens/ml-100k.zip",
            sha256="50d2a982c66986937beb9ffb3aa76efe955bf3d5c6b761f4e3a7cd717c6a3229",
            files=dict.fromkeys(["u.data", "u.user", "u.item"]),
            tables=("interactions", "people", "items"),
            traits={
                "female": _FEMALE,
                "older": Trait(column="age", at_least=37),
                "student": Trait(column="occupation", equals="student"),
            },
        ),
        NamedDataset(
            name="ml-1m",
            summary="MovieLens 1M: 6,040 people give a million ratings",
            terms=_GROUPLENS_TERMS,
            url="https://files.grouplens.org/datasets/movielens/ml-1m.zip",
            sha256="a6898adb50b9ca05aa231689da44c217cb524e7ebd39d264c56e2832f2c54e20",
            files=dict.fromkeys(["ratings.dat", "users.dat", "movies.dat"]),
            tables=("interactions", "people", "items"),
            # Ages come in bands named by their lowest year, and occupations as codes.
            traits={
                "female": _FEMALE,
                "older": Trait(column="age", at_least=35),
                "student": Trait(column="occupation", equals=4),
            },
        ),
        NamedDataset(
            name="deezer-europe",
            summary="Deezer Europe: 28,281 people like 30,978 artists; no ratings",
            terms=(
                "From Rozemberczki & Sarkar 2020, 'Characteristic Functions on Graphs', through "
                "Stanford's SNAP collection; cite them. The gender label was derived from names, "
                "and its authors do not say which value is which."
            ),
            url="https://snap.stanford.edu/data/deezer_europe.zip",
            sha256=None,
            files={
                "deezer_europe_features.json": (
                    "8d2526372b903f45bf0d1bf6df33416769b99cbb38ba89cdac54848a3143b2db"
                ),
                "deezer_europe_target.csv": (
                    "9d5c5736e1d55361e9caa5ae4f96ea5f40c3a70a8cfaad332defac9d84c6b2c6"
                ),
                "deezer_europe_edges.csv": (
                    "a4aabf57e3eb20d40d5df7c7d15142b20656d9ca8f77a083106c1ee81226e530"
                ),
            },
            tables=("interactions", "people", "follows"),
            traits={"gender": Trait(column="target", equals=1)},
        ),
    )
}
