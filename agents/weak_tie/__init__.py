"""The weak-tie attacker. `strategy.py` has the plan; the other modules each do one part of it."""

from .strategy import WeakTie

__all__ = ["WeakTie"]
