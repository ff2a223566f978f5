"""How every report ends."""

from collections.abc import Iterable, Sequence

from ..simulator.results import Document
from .terminal import Parts, bullets, heading, paragraph

_INVENTED = "These people are invented: this shows how the game works, not how real people fare."


def ending(result: Document, findings: Sequence[str], caveats: Iterable[str]) -> Parts:
    if findings:
        yield heading("Findings")
        yield bullets(findings)
    if small_print := " ".join([*caveats, *[_INVENTED] * result.data.synthetic]):
        yield ""
        yield paragraph(small_print, "dim")
