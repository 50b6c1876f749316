"""Health and score. Only the true simulation changes them, so they stay out of the state that a client predicts."""

from dataclasses import dataclass
from typing import Final, final

MAX_SCORE: Final = 1_000_000_000


@final
@dataclass
class Vitals:
    health: float = 0.0
    score: int = 0
    deaths: int = 0
