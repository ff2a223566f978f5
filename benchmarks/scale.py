"""How time and memory grow: `paper-scale` and a large file, each against a tenth of itself."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from timing import Process, Row, cloaksim

ROWS = 10_000_000


def rows(sizes: Sequence[str]) -> Iterator[Row]:
    cloaksim("run", "arms-race")  # compiles
    tenth = cloaksim("run", "paper-scale", "--set", "data.synthetic.people=16488")
    whole = cloaksim("run", "paper-scale")
    yield Row("paper-scale, peak", whole.gigabytes, "the limit", 2.5, at_most=1, unit="GB")
    yield from _growth("paper-scale", whole, tenth)

    audits = []
    for count in (ROWS, ROWS // 10):
        with TemporaryDirectory() as folder:
            likes, people = _write(Path(folder), count)
            given = likes, "--people", people, "--trait", "member=yes"
            audits.append(cloaksim("audit", *given, "--no-policies"))
    yield from _growth("audit of 10 million rows", *audits)


def _growth(work: str, whole: Process, tenth: Process) -> Iterator[Row]:
    yield Row(f"{work}, time", whole.seconds, "a tenth", tenth.seconds, at_most=10)
    yield Row(f"{work}, memory", whole.gigabytes, "a tenth", tenth.gigabytes, at_most=10, unit="GB")


def _write(folder: Path, count: int) -> tuple[str, str]:
    """100 rows a person and 10 an item: each item once, and the rest with a long tail."""
    rng, people, items = np.random.default_rng(0), count // 100, count // 10
    person, member = rng.integers(people, size=count), rng.random(people) < 0.3
    item = (items ** rng.random(count)).astype(int) - 1
    item += member[person] & (item % 4 == 0)
    item[:items] = np.arange(items)
    likes, traits = folder / "likes.csv", folder / "people.csv"
    rating = rng.integers(1, 6, count)
    pd.DataFrame({"user": person, "item": item, "rating": rating}).to_csv(likes, index=False)
    answers = {"user": range(people), "member": np.where(member, "yes", "no")}
    pd.DataFrame(answers).to_csv(traits, index=False)
    return str(likes), str(traits)
