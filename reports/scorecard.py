"""A paper's claims, and how they fared."""

from collections.abc import Sequence

from ..studies.claims import Claim
from .terminal import Parts, heading, pairs, paragraph
from .words import listed


def tally(claims: Sequence[Claim]) -> str:
    verdicts = [claim.verdict for claim in claims]
    held = verdicts.count("holds")
    counts = [f"{held} of the paper's {len(verdicts)} claims hold{'s' * (held == 1)}"]
    counts += [f"{n} do{'es' * (n == 1)} not" for n in [verdicts.count("does not hold")] if n]
    counts += [f"{n} cannot be told" for n in [verdicts.count("cannot tell")] if n]
    return listed(counts)


def scorecard(claims: Sequence[Claim]) -> Parts:
    yield heading("Scorecard")
    for claim in claims:
        yield paragraph(f"{claim.claim}: {claim.verdict.upper()}", "bold")
        yield pairs([("  paper", claim.paper), ("  ours", claim.ours), ("  test", claim.test)])
