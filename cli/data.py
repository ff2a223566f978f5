"""Commands about datasets."""

from typing import Annotated

import typer

from ..simulator.errors import InputError, suggest


def fetch(
    name: Annotated[str, typer.Argument(metavar="DATASET", help="As `cloaksim list` names it.")],
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="MIRROR", help="A mirror of the archive. The checksums still apply."
        ),
    ] = None,
) -> None:
    """Download a named dataset, and show its terms of use."""
    from ..reports import terminal
    from ..reports.live import DownloadBar
    from ..simulator.data.datasets import DATASETS
    from ..simulator.data.download import download

    if not (dataset := DATASETS.get(name)):
        raise InputError(f"no dataset is called '{name}'. {suggest(name, DATASETS)}")
    terms = terminal.paragraph(f"Terms of use: {dataset.terms}")
    terminal.show([terminal.paragraph(dataset.summary, "bold"), terms])
    if folder := dataset.folder():
        terminal.show([terminal.paragraph(f"It is in {folder} already.")])
        return
    with DownloadBar(name) as bar:
        folder = download(dataset, url or dataset.url, bar)
    terminal.show([terminal.paragraph(f"The checksums match. Saved in {folder}.")])
