import numpy as np
from pydantic import Field

from ...simulator.moves import Claim, Wait
from ...simulator.roles import AttackStrategy, Play
from ...simulator.views import AttackerView
from .discovery import Discovery
from .masquerade import Masquerade
from .memory import Memory
from .suspect import Suspect
from .width import find_width

_PATIENCE = 1000  # fruitless attempts in a row before it waits for new ratings


class WeakTie(AttackStrategy):
    """Finds a surprising answer, shrinks the probe to one person, and reads them.

    This is the attack that opens "When being Weak is Brave" (Ramakrishnan et al. 2001). It
    needs only the public catalogue and predicted ratings.
    """

    kind: str = "weak-tie"
    depth: float = Field(default=0.7, gt=0, le=1)
    """Move on when this share of a person's items seems read."""

    def play(self, view: AttackerView) -> Play[None]:
        mask = Masquerade(view)
        while (width := (yield from find_width(mask))) is None:
            yield Wait()
            yield from mask.look()
        memory = Memory(mask.candidates, len(mask.popularity))
        discovery, fruitless = Discovery(mask, memory, width), 0
        while True:
            yield from mask.look()
            if probe := (yield from discovery.next_probe()):
                fruitless = 0
                yield from self._read(Suspect(mask, memory, probe))
            elif (fruitless := fruitless + 1) % _PATIENCE == 0:
                yield Wait()

    def _read(self, suspect: Suspect) -> Play[None]:
        """Claim the suspect's items, unless they are several people's, or nobody new's."""
        yield from suspect.first_look()
        alone = not suspect.seems_familiar() and (yield from suspect.confirm(2))
        if not alone or suspect.seems_familiar():
            return
        while not suspect.recognised():
            if not (yield from suspect.read_on(self.depth)):
                if (yield from suspect.confirm(1)) and not suspect.recognised():
                    suspect.remember()
                    yield Claim(np.array(list(suspect.has)), suspect.receipts)
                return
