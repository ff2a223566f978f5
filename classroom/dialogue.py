"""What a learner types, and what they are told."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches

from rich.console import RenderableType

from ..reports.terminal import pairs, paragraph

# Each command's arguments, and what it does.
Verbs = Mapping[str, tuple[str, str]]
_ALWAYS = {
    "next": ("", "end your turn"),
    "hint": ("", "suggest a move"),
    "help": ("", "list these commands"),
    "quit": ("", "stop playing"),
}
_LONGEST = 2000  # characters in a line


class QuitError(Exception):
    """The learner has left, or their saved moves have run out."""


class MoveError(Exception):
    """A move that cannot be made. It costs nothing."""


def meant(word: str, names: Iterable[str], what: str) -> str:
    """The name that a word is, starts or is part of, or is a slip of the finger from."""
    known, word = {name.casefold(): name for name in names}, word.casefold()
    for matches in (
        [name for name in known if name == word],
        [name for name in known if name.startswith(word)],
        [name for name in known if len(word) > 2 and word in name],
        get_close_matches(word, known, 1, 0.7),
    ):
        if len(matches) == 1:
            return known[matches[0]]
        if matches:
            raise MoveError(f"'{word}' could be {' or '.join(known[one] for one in matches[:4])}.")
    choices = f" Choose from: {', '.join(known.values())}." * (0 < len(known) <= 20)
    raise MoveError(f"There is no {what} like '{word[:40]}'.{choices}")


def picked(text: str, names: Sequence[str], what: str) -> list[int]:
    """Places in a list that is numbered from 1: `2 5 7-9`, or names between commas."""
    places: list[int] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if not re.fullmatch(r"(\s*#?[0-9]{1,9}(-[0-9]{1,9})?(?![0-9]))+", part):
            places.append(names.index(meant(part, names, what)))
            continue
        for first, last in re.findall(r"([0-9]+)(?:-([0-9]+))?", part):
            if not 1 <= int(first) <= int(last or first) <= len(names):
                raise MoveError(f"The numbers run from 1 to {len(names)}, the lower first.")
            places += range(int(first) - 1, int(last or first))
    if not places:
        raise MoveError(f"Say which {what}, by number or by name.")
    return list(dict.fromkeys(places))


class Dialogue:
    def __init__(
        self, read: Callable[[], str | None], show: Callable[[Iterable[RenderableType]], None]
    ) -> None:
        """`read` gives a line, or None when there are no more."""
        self.moves: list[str] = []
        self.show = show
        self._read = read

    def say(self, text: str, style: str = "") -> None:
        self.show([paragraph(text, style)])

    def command(self, verbs: Verbs, hint: Callable[[], str]) -> tuple[str, str]:
        """The next verb that is the seat's to act on, and what follows it."""
        verbs = {**verbs, **_ALWAYS}
        while (line := self._read()) is not None:
            if not (line := line[:_LONGEST].strip()):
                continue
            word, *rest = line.split(maxsplit=1)
            try:
                verb = meant(
                    {"?": "help", "exit": "quit"}.get(word.lower(), word), verbs, "command"
                )
            except MoveError as error:
                self.say(str(error))
                continue
            if verb == "quit":
                break
            if verb == "help":
                self.show([pairs((f"{name} {how}", does) for name, (how, does) in verbs.items())])
                continue
            self.moves.append(" ".join([verb, *rest]))
            if verb != "hint":
                return verb, "".join(rest)
            self.say(f"Hint: {hint()}")
        raise QuitError

    def turn(
        self, verbs: Verbs, hint: Callable[[], str], act: Callable[[str, str], bool | None]
    ) -> None:
        """Acts on commands until `next`, or until one says that it ends the turn."""
        while (command := self.command(verbs, hint))[0] != "next":
            try:
                if act(*command):
                    return
            except MoveError as error:
                self.say(str(error))
