"""Time cloaksim against its peers, in one run on the same cores. See docs/speed.md."""

import os
import platform
from argparse import ArgumentParser
from importlib import import_module
from importlib.metadata import version

from rich.console import Console
from rich.live import Live
from rich.table import Table

from timing import THREADS

GROUPS = ("recommender", "graphs", "inference", "commands", "kinds", "scale")
SIZES = ("ml-100k", "million", "full")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", choices=GROUPS, help="all, unless some are named")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    given = parser.parse_args()
    os.environ.update(dict.fromkeys(THREADS, "1"))  # before any library starts its threads
    console, table = Console(), Table("work", "ours", "against", "ratio", "target", box=None)
    with Live(table, console=console, vertical_overflow="visible"):
        for group in given.groups or GROUPS:
            table.caption = f"Timing {group}"
            for row in import_module(group).rows(given.sizes):
                table.add_row(*row.cells())
        table.caption = None
    peers = [f"{name} {version(name)}" for name in ("lenskit", "igraph", "scikit-learn")]
    machine = f"{os.process_cpu_count()} cores, Python {platform.python_version()}"
    console.print(", ".join([machine, *peers]), highlight=False)


if __name__ == "__main__":
    main()
