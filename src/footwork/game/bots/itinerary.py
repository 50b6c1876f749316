"""A bot's place in a tour."""

from collections.abc import Sequence
from math import dist

from footwork.geometry.vector import Vec, clamp, dot, lerp, sub
from footwork.levels.guide import Stage


class Itinerary:
    def __init__(self, tour: Sequence[Stage]) -> None:
        self._tour = tour
        self._index = 0
        self.seconds = 0.0  # on this stage

    @property
    def stage(self) -> Stage:
        return self._tour[self._index]

    @property
    def start(self) -> Vec:
        return self._tour[self._index - 1].to

    @property
    def following(self) -> Stage:
        return self._tour[(self._index + 1) % len(self._tour)]

    def advance(self) -> None:
        self._index, self.seconds = (self._index + 1) % len(self._tour), 0.0

    def rejoin(self, position: Vec) -> None:
        """At the nearest walk. So a feat that fell short is tried again, and one that went far is not undone."""
        walks = [index for index, stage in enumerate(self._tour) if stage.feat == "walk"]
        self._index, self.seconds = min(walks, key=lambda index: self._distance(index, position)), 0.0

    def _distance(self, index: int, position: Vec) -> float:
        start, end = self._tour[max(index - 1, 0)].to, self._tour[index].to
        span = sub(end, start)
        share = clamp(dot(sub(position, start), span) / dot(span, span), 0.0, 1.0) if any(span) else 0.0
        return dist(lerp(start, end, share), position)
