"""The reproduction in plain sentences."""

from ...studies.cloaking.records import Reproduction
from ..scorecard import tally
from ..words import listed, percent


def findings(study: Reproduction) -> list[str]:
    where = "invented people" if study.data.synthetic else study.data.source
    told = [f"On {where}, {tally(study.scorecard)}."]
    if study.data.synthetic:
        told.append(
            "Synthetic data cannot confirm the paper, or refute it. How traits shape these "
            "people's Likes is our invention, and every effort and AUC follows from that. It shows "
            "the method at work; --data ml-100k and --data deezer-europe test it on real people."
        )
    else:
        told.append(
            "These are not the paper's people, whose Facebook data was withdrawn. A claim that "
            "fails here does not carry over to this data; it may still have been true of theirs."
        )
    first = [
        f"{percent(row.protected.value)} if it {'is ' * (row.targeter == 'frozen')}{row.targeter}"
        for row in study.race
        if (row.margin, row.step) == (0, 1) and row.protected
    ]
    if first:
        told.append(
            "The paper freezes the targeter. One step after a minimal cloak of "
            f"'{study.race_trait}', the share of cloakers who are safe is {listed(first)}."
        )
    return told
