"""Common random numbers: one stream for each seed, purpose and step."""

from dataclasses import dataclass
from hashlib import sha256

import numpy as np


@dataclass(frozen=True)
class Streams:
    seed: int

    def __call__(self, purpose: str, step: int = 0) -> np.random.Generator:
        """A fresh generator that no other purpose or step shares, so no player shifts another."""
        label = int.from_bytes(sha256(purpose.encode()).digest()[:8])
        return np.random.default_rng([self.seed, label, step])
