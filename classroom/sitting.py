"""One game from its first turn to its score, and the file that it is saved as."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from pydantic import Field, ValidationError

from ..reports import tables
from ..reports.game.findings import number
from ..reports.terminal import heading, paragraph
from ..scenarios.building import resolve
from ..scenarios.loading import Source
from ..scenarios.running import versions
from ..simulator.data.loading import load
from ..simulator.errors import InputError
from ..simulator.results import Record
from .attacker import AttackerSeat
from .dialogue import Dialogue, QuitError
from .platform import PlatformSeat
from .targeter import TargeterSeat
from .user import UserSeat

SEATS = {
    "user": UserSeat,
    "targeter": TargeterSeat,
    "attacker": AttackerSeat,
    "platform": PlatformSeat,
}
_LARGEST = 2**22  # bytes in a saved game


class Saved(Record):
    format: Literal[1] = 1
    kind: Literal["play"] = "play"
    seat: Literal["user", "targeter", "attacker", "platform"]
    moves: list[str] = Field(max_length=20_000)
    score: float | None  # None if the game was not finished
    versions: dict[str, str]
    scenario: dict[str, Any]

    def write(self, path: Path) -> None:
        try:
            with TemporaryDirectory(dir=path.absolute().parent) as scratch:
                whole = Path(scratch, path.name)
                whole.write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
                whole.replace(path)
        except OSError as error:
            raise InputError(f"cannot save in {path}: {error.strerror}. Choose another.") from error

    @classmethod
    def read(cls, path: Path) -> Saved:
        try:
            with path.open("rb") as file:
                return cls.model_validate_json(file.read(_LARGEST))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the path.") from error
        except ValidationError as error:
            raise InputError(f"{path} is not a game that this cloaksim's --save wrote.") from error


class Sitting:
    def __init__(self, source: Source, seat: str, dialogue: Dialogue, reveal: bool) -> None:
        data = source.scenario.data
        if not (reveal or data.invented):
            raise InputError("playing shows real people's ids and items. Add --reveal to allow it.")
        if not source.scenario.steps:
            raise InputError("the scenario has no steps to play. Add --set steps=5.")
        with source.located():
            population = load(data)
            self._scenario = resolve(source.scenario, population)
        self._source, self._dialogue, self._name = source, dialogue, seat
        self._seat = SEATS[seat](self._scenario, population, dialogue)
        self.score: float | None = None

    def saved(self) -> Saved:
        return Saved.model_validate(
            {"seat": self._name, "moves": self._dialogue.moves, "score": self.score}
            | {"versions": versions(), "scenario": self._scenario.model_dump(mode="json")}
        )

    def play(self) -> None:
        """To the end, or until the learner quits."""
        seat, dialogue = self._seat, self._dialogue
        with self._source.located():
            seat.sit()
            dialogue.say(f"You are the {self._name} in {self._scenario.name}.", "bold")
            dialogue.say(f"Your score is {seat.aim()}.")
            dialogue.say(f"Commands: {', '.join(seat.verbs)}, next, hint, help, quit.", "dim")
            try:
                self.score = seat.score(seat.run)
            except QuitError:
                dialogue.say("The game stops here, without a score.")

    def compare(self) -> None:
        """Sets the score beside those of the built-in strategies, on the same seed."""
        seat, score = self._seat, self.score
        if score is None:
            return
        self._dialogue.show([heading(f"Your score is {number(score)}")])
        scores = {name: seat.score(seat.start(one)) for name, one in seat.rivals().items()}
        best = max((name for name in scores if name not in seat.unmatched), key=scores.__getitem__)
        lead, table = round(score - scores[best], 9), tables.grid("", "score")
        for name, one in sorted([("you", score), *scores.items()], key=lambda pair: -pair[1]):
            edge = f" ({seat.unmatched[name]})" if name in seat.unmatched else ""
            table.add_row(paragraph(name + edge, "bold" * (name == "you")), f"{one + 0.0:.3f}")
        verb = "beat" if lead > 0 else "trail" if lead else "match"
        rival = "the best built-in strategy" + " that has only your moves" * bool(seat.unmatched)
        said = f"On seed {self._scenario.seed} you {verb} {rival}: {best}."
        self._dialogue.show([table, paragraph(said, "bold")])
