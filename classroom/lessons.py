"""The lessons' guides, and their export as handouts."""

from dataclasses import dataclass
from pathlib import Path

from ..scenarios.bundled import bundled

_GUIDES = Path(__file__).with_name("guides")
_SEATS = ("user", "targeter", "user", "user", "attacker", "platform")


@dataclass(frozen=True)
class Lesson:
    name: str  # its scenario's too
    seat: str  # that `play` gives the learner

    @property
    def guide(self) -> Path:
        return _GUIDES / f"{self.name}.md"

    @property
    def title(self) -> str:
        return self.guide.read_text(encoding="utf-8").partition("\n")[0].partition(": ")[2]


LESSONS = {f"lesson-{n}": Lesson(f"lesson-{n}", seat) for n, seat in enumerate(_SEATS, start=1)}


def handouts(folder: Path, answers: bool) -> dict[Path, Path]:
    """Where each file goes, and where it comes from."""
    if answers:
        return {folder / "answers.md": _GUIDES / "answers.md"}
    files = [file for name, lesson in LESSONS.items() for file in (lesson.guide, bundled()[name])]
    return {folder / file.name: file for file in files}
