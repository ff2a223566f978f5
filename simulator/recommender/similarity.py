"""How alike two people are, from sums over the items that they have in common."""

from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Floats

Similarity = Literal["centred-cosine", "binary-cosine", "pearson", "cosine"]
NEED_RATINGS = ("centred-cosine", "pearson", "cosine")


class Overlap(NamedTuple):
    """Sums over common items, where x is one person's rating and y each other person's."""

    n: Floats
    x: Floats
    y: Floats
    xx: Floats
    yy: Floats
    xy: Floats


class Profile(NamedTuple):
    """Over all of a person's ratings."""

    size: Floats
    mean: Floats
    length: Floats  # of the ratings less their mean


def similarity(kind: Similarity, common: Overlap, one: Profile, others: Profile) -> Floats:
    """From −1 to 1; 0 where it is undefined, as when ratings do not vary."""
    n, x, y, xx, yy, xy = common
    match kind:
        case "binary-cosine":
            above, below = n, np.sqrt(one.size * others.size)
        case "cosine":
            above, below = xy, np.sqrt(xx * yy)
        case "pearson":
            above = n * xy - x * y
            below = np.sqrt(
                _beyond_noise(n * xx - x * x, n * xx) * _beyond_noise(n * yy - y * y, n * yy)
            )
        case "centred-cosine":
            above = xy - one.mean * y - others.mean * (x - n * one.mean)
            below = _beyond_noise(one.length, one.mean) * _beyond_noise(others.length, others.mean)
    # Rounded, so that noise neither turns a zero into a neighbour nor breaks a tie.
    return np.divide(above, below, out=np.zeros(len(n)), where=below > 0).round(10)


def _beyond_noise(spread: Floats, size: Floats) -> Floats:
    """Ratings such as 0.1 that never vary leave a spread of rounding error, which is none."""
    return spread * (spread > 1e-12 * np.abs(size))
