"""What an attacker makes of the items that it has read: a name, and a trait."""

from dataclasses import replace

import numpy as np
from scipy.stats import norm

from ..simulator.arrays import Floats, Ints, descending
from ..simulator.moves import NOTHING, Claim
from ..simulator.views import AttackerView

_ODDS = 100  # by which the best entry must lead both the second and having no entry
_WRONG = 0.1  # the share of an entry's items that it expects to be mistaken
# Shares of the scale: how far apart two ratings of an item are, by one person and by two.
_SAME, _DIFFERENT = 0.15, 0.35


def profiled(claim: Claim, view: AttackerView, probe: Ints, lacks: Ints = NOTHING) -> Claim:
    """The claim, with whatever the attacker's side knowledge adds to it."""
    items = np.union1d(claim.items, probe)
    if view.model:
        claim = replace(claim, trait_score=view.model.scorer.score(items) - view.model.cutoff)
    if view.directory and claim.entry is None:
        estimates = np.full(len(view.catalogue.popularity), np.nan)
        estimates[claim.items] = np.nan if claim.ratings is None else claim.ratings
        claim = replace(claim, entry=_standing_out(scoreboard(view, items, lacks, estimates)))
    return claim


def shortlisted(view: AttackerView, has: Ints, lacks: Ints, entries: int) -> Ints:
    """The items of the entries that fit best so far, from the best entry down."""
    if view.directory is None:
        return NOTHING
    best = descending(scoreboard(view, has, lacks), entries)
    return np.concatenate([view.directory.entry(row)[0] for row in best])


def scoreboard(
    view: AttackerView, has: Ints, lacks: Ints, estimates: Floats | None = None
) -> Floats:
    """For each entry (Narayanan & Shmatikov 2008): rare items count most, and close ratings.

    The points are log-likelihood ratios, since a heavy rater has many of anyone's items.
    """
    assert view.directory
    entries, popularity = view.directory.items, view.catalogue.popularity + 0.5
    size = _size(len(has), popularity[np.union1d(has, lacks)], popularity)
    points = np.zeros(len(popularity))
    points[lacks] = np.log(_WRONG)
    points[has] = np.log((1 - _WRONG) / size / (popularity[has] / popularity.sum()) + _WRONG)
    board = entries.copy()
    board.data = points[entries.indices]
    if estimates is not None and (scale := view.catalogue.scale):
        gaps = (estimates[entries.indices] - view.directory.ratings) / scale.span
        closeness = norm.pdf(gaps, scale=_SAME) / norm.pdf(gaps, scale=_DIFFERENT)
        board.data += np.nan_to_num(np.log((1 - _WRONG) * closeness + _WRONG))
    return board.sum(axis=1)


def _standing_out(scores: Floats) -> int | None:
    """One more place stands for all the people without an entry, taken to be as many."""
    places = np.append(scores, np.log(len(scores)))
    best, second = descending(places, 2)
    clear = best < len(scores) and places[best] - places[second] >= np.log(_ODDS)
    return int(best) if clear else None


def _size(found: int, asked: Floats, popularity: Floats) -> float:
    """How many items someone has, if the chance of each is 1 − e^(−appetite × popularity)."""
    appetites = np.geomspace(1e-9, 10, 60)
    expected = (1 - np.exp(-appetites[:, None] * asked)).sum(axis=1)
    appetite = np.interp(found, expected, appetites)
    return max(float((1 - np.exp(-appetite * popularity)).sum()), found)
