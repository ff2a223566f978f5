"""Commands for a class."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ..classroom.lessons import LESSONS, handouts
from ..scenarios.bundled import copy_new
from ..simulator.errors import InputError, suggest
from .interrupts import interruptible
from .options import FAILED, INTERRUPTED, Changes, Plugins, Reveal, Seed, named_folder


def _named(lesson: str) -> str:
    return f"lesson-{lesson}" if lesson.isdecimal() else lesson


def lessons(
    lesson: Annotated[str | None, typer.Argument(metavar="[N]", help="Show this guide.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", parser=named_folder, help="Copy handouts here. It replaces no file."
        ),
    ] = None,
    answers: Annotated[bool, typer.Option("--answers", help="The answers, and no guides.")] = False,
) -> None:
    """List the six lessons, show one's guide, or export them as handouts with --out."""
    from rich.markdown import Markdown

    from ..reports import terminal

    files = handouts(out or Path(), answers)
    if lesson and _named(lesson) not in LESSONS:
        raise InputError(f"there is no lesson '{lesson[:40]}'. They run from 1 to 6.")
    if lesson and not answers:
        files = {copy: file for copy, file in files.items() if file.stem == _named(lesson)}
    if out:
        copy_new(files)
        terminal.show([terminal.paragraph(f"Wrote {len(files)} files in {out}")])
    elif lesson or answers:
        terminal.show([Markdown(next(iter(files.values())).read_text(encoding="utf-8"))])
    else:
        rows = [(name, f"{one.title} (you play the {one.seat})") for name, one in LESSONS.items()]
        hint = "Read one with `cloaksim lessons 1`, and play it with `cloaksim play 1`."
        terminal.show([terminal.pairs(rows), terminal.paragraph(hint, "dim")])


def play(
    lesson: Annotated[
        str, typer.Argument(metavar="[LESSON]", help="A lesson's number, or any scenario.")
    ] = "1",
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="user, targeter, attacker or platform."),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the moves in this new file.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play saved moves again, to check them.")
    ] = None,
    reveal: Reveal = False,
    changes: Changes = None,
    _: Plugins = None,
    seed: Seed = None,
) -> None:
    """Take a seat in the simulation, turn by turn."""
    from ..classroom.dialogue import Dialogue
    from ..classroom.sitting import SEATS, Saved, Sitting
    from ..reports import terminal
    from ..scenarios.document import of_values
    from ..scenarios.loading import open_scenario, validated

    if replay and (lesson != "1" or seat or save or changes or seed is not None):
        raise InputError(
            "--replay takes the scenario, seat and seed from its file. Give only that."
        )
    if save and save.exists():
        raise InputError(f"--save {save}: File exists. Choose another name.")
    if saved := replay and Saved.read(replay):
        source, seat = validated(of_values(saved.scenario, str(replay))), saved.seat
    else:
        source = open_scenario(name := _named(lesson), changes or (), seed)
        usual = "attacker" if source.scenario.attackers and not source.scenario.users else "user"
        seat = (seat or (LESSONS[name].seat if name in LESSONS else usual)).lower()
    if seat not in SEATS:
        raise InputError(f"--as: there is no seat '{seat[:40]}'. {suggest(seat, SEATS)}")

    def keep() -> None:
        if save:
            sitting.saved().write(save)

    dialogue = Dialogue(_reader(saved.moves if saved else None, keep), terminal.show)
    sitting = Sitting(source, seat, dialogue, reveal)
    with interruptible() as interrupt:
        sitting.play()
        keep()
        sitting.compare()
    if save and save.exists():
        dialogue.say(f"Saved. To watch it again: cloaksim play --replay {save}", "dim")
    if interrupt.came:
        raise typer.Exit(INTERRUPTED)
    if saved:
        scores = [None if one is None else round(one, 6) for one in (saved.score, sitting.score)]
        if scores[0] != scores[1] or dialogue.moves != saved.moves:
            other = " It was made with other versions." * (
                saved.versions != sitting.saved().versions
            )
            dialogue.say(f"These moves do NOT give the file's score, {scores[0]}.{other}", "bold")
            raise typer.Exit(FAILED)
        dialogue.say("The replay agrees with the file.", "bold")


def _reader(saved: list[str] | None, keep: Callable[[], None]) -> Callable[[], str | None]:
    from ..reports.terminal import write
    from ..reports.words import harmless

    moves = iter(saved or ())
    with suppress(ImportError):  # Windows has none, and edits lines by itself
        if saved is None and sys.stdin.isatty():
            import readline  # noqa: F401

    def read() -> str | None:
        keep()
        if saved is None and sys.stdin.isatty():
            with suppress(EOFError):
                return input("> ")
            return None
        if (line := next(sys.stdin if saved is None else moves, None)) is not None:
            write(f"> {harmless(line.rstrip())}\n")
        return line

    return read
