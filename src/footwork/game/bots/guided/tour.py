"""A bot's place in a loop of waypoints."""

from collections.abc import Sequence
from math import dist

from footwork.geometry.vector import Vec, clamp, dot, lerp, sub
from footwork.levels.guide import Waypoint


class Tour:
    def __init__(self, tour: Sequence[Waypoint]) -> None:
        self._tour = tour
        self._index = 0
        self.seconds = 0.0  # on the way to the target

    @property
    def target(self) -> Waypoint:
        return self._tour[self._index]

    @property
    def start(self) -> Vec:
        return self._tour[self._index - 1].to

    @property
    def following(self) -> Waypoint:
        return self._tour[(self._index + 1) % len(self._tour)]

    def advance(self) -> None:
        self._go_to(self._index + 1)

    def go_to_nearest(self, position: Vec) -> None:
        """Of those that wait for no platform."""
        on_foot = [index for index, waypoint in enumerate(self._tour) if waypoint.wait_for is None]
        self._go_to(min(on_foot, key=lambda index: dist(self._tour[index].to, position)))

    def rejoin(self, position: Vec) -> None:
        """At the nearest walk. So an action that fell short is tried again, and one that went far is not undone."""
        walks = [index for index, waypoint in enumerate(self._tour) if waypoint.action == "walk"]
        self._go_to(min(walks, key=lambda index: self._distance(index, position)))

    def _go_to(self, index: int) -> None:
        self._index, self.seconds = index % len(self._tour), 0.0

    def _distance(self, index: int, position: Vec) -> float:
        start, end = self._tour[max(index - 1, 0)].to, self._tour[index].to
        span = sub(end, start)
        share = clamp(dot(sub(position, start), span) / dot(span, span), 0.0, 1.0) if any(span) else 0.0
        return dist(lerp(start, end, share), position)
