"""What each side gains and pays in a step."""

from typing import Any

import numpy as np
from pydantic import Field

from .arrays import Bools, Floats, Ints
from .config import Config


class Payoffs(Config):
    """What things are worth. These are assumptions: no data says what privacy is worth.

    For users, 1 is what a step of being targeted costs someone of ordinary concern. For the
    targeter, 1 is a step in which its whole quota has the trait.
    """

    false_alarm: float = Field(default=1.0, ge=0)
    """The share of their concern that someone loses when they are targeted wrongly."""
    effort: float = Field(default=0.02, ge=0)
    """What a user pays, once, to hide a Like or add a decoy by hand."""
    personalisation: float = Field(default=1.0, ge=0)
    """What a user would pay each step if all that the targeter saw of them were hidden or fake."""
    recommendations: float = Field(default=1.0, ge=0)
    """The same for what the recommender sees: decoys, and Likes that are hidden everywhere."""
    miss: float = Field(default=0.0, ge=0)
    """What a target without the trait costs the targeter, where one with it gains 1."""
    retrain: float = Field(default=0.01, ge=0)
    """What the targeter pays to fit its model again."""
    switch: float = Field(default=0.05, ge=0)
    """What the targeter pays to change model."""

    def stakes(self, concern: Floats, truth: Ints) -> Floats:
        """What a step of being targeted costs each person."""
        return concern * np.where(truth == 0, self.false_alarm, 1.0)

    def upkeep(self, likes: Any, hidden: Any, unserved: Any, decoys: Any = 0) -> Any:
        """What a cloak costs each step. `unserved` of the `hidden` are hidden everywhere."""
        lost = self.personalisation * (hidden + decoys) + self.recommendations * (unserved + decoys)
        return lost / np.maximum(likes + decoys, 1)

    def takings(self, holds: Bools) -> Floats:
        """What each target is worth to the targeter."""
        return np.where(holds, 1.0, -self.miss)
