"""The `cloaksim` command."""

import gc
import sys
from importlib.metadata import version
from typing import Annotated, Any, NoReturn, cast

import typer

from ..simulator.errors import InputError, RunError
from . import auditing, comparing, data, results, scenarios, studies, teaching
from .options import BAD_INPUT, FAILED

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(results.run)
app.command()(comparing.compare)
app.command()(auditing.audit)
app.command()(comparing.game)
app.command()(studies.explain)
app.command()(studies.ties)
app.command()(studies.reproduce)
app.command()(teaching.lessons)
app.command()(teaching.play)
app.command()(results.report)
app.command("list")(scenarios.list_)
app.command()(scenarios.new)
app.command()(scenarios.check)
app.command()(scenarios.verify)
app.command()(scenarios.schema)
app.command()(data.fetch)


def _version(asked: bool) -> None:
    if asked:
        print(f"cloaksim {version('cloaksim')}")
        raise typer.Exit


@app.callback()
def cloaksim(
    _: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A privacy-audit simulator: cloaking users, adaptive targeters and recommender probes.

    Start with: cloaksim run arms-race
    """


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(100_000)  # At the default, a sixth of start-up goes on collecting.
    if sys.stdout:
        cast(Any, sys.stdout).reconfigure(encoding="utf-8", errors="replace")
    try:
        app(arguments, prog_name="cloaksim")
    except InputError as error:
        _fail(str(error), BAD_INPUT)
    except (RunError, OSError) as error:
        _fail(str(error), FAILED)
    except MemoryError:
        _fail("there is not enough memory. Use fewer --jobs, or a sample of the data.", FAILED)


def _fail(message: str, status: int) -> NoReturn:
    from ..reports import terminal

    for line in message.split("\n"):
        terminal.note(f"error: {line}")
    sys.exit(status)
