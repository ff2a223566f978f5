"""Who is a weak tie."""

import numpy as np

from ..arrays import Bools, Matrix


def weak_ties(rated: Matrix, communities: Matrix, width: int, few: int) -> Bools:
    """People who are one of at most `few` to have `width` items in each of two communities."""
    members = ((rated @ communities) >= width).astype(np.int64)
    bridges = (members.T @ members).tocoo()
    bridges.data = ((bridges.row != bridges.col) & (bridges.data <= few)).astype(np.int64)
    return (members @ bridges.tocsr()).multiply(members).sum(axis=1) > 0
