"""Whole commands, against what Python takes to start their libraries."""

import json
from collections.abc import Iterator, Sequence
from statistics import median
from tempfile import TemporaryDirectory

from timing import Row, agree, cloaksim, python

WHAT_IFS = ("compare", "defences", "--replicates", "8", "--json")


def rows(sizes: Sequence[str]) -> Iterator[Row]:
    for arguments, imports, most in (
        (["--help"], "pandas", 1),
        (["run", "arms-race"], "mesa, sklearn.linear_model", 5),
    ):
        cloaksim(*arguments)
        pairs = [(cloaksim(*arguments), python("-c", f"import {imports}")) for _ in range(3)]
        ours, theirs = (median(one.seconds for one in side) for side in zip(*pairs, strict=True))
        yield Row(" ".join(arguments), ours, f"import {imports}", theirs, at_most=most)

    with TemporaryDirectory() as empty:
        cold, warm = (cloaksim("run", "arms-race", env={"NUMBA_CACHE_DIR": empty}) for _ in "12")
    yield Row("run arms-race, compiling", cold.seconds, "warm", warm.seconds)

    one, two = (cloaksim(*WHAT_IFS, "--jobs", jobs) for jobs in "12")
    agree(json.loads(one.output) == json.loads(two.output), "compare on one core and on two")
    yield Row("compare defences, two cores", two.seconds, "one", one.seconds, at_least=1.7)
