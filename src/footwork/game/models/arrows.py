"""Where to draw a bow's arrows, in flight and after the simulation has forgotten them, and the dots of its preview."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from footwork.character.event import Event
from footwork.game.scene.queries import Pin, WorldQueries
from footwork.geometry.vector import Vec, add_scaled, dot, lerp, scale, sub, unit
from footwork.view.pose import Pose

MAX_DOTS = 120
LIFE = 20.0  # seconds for which a landed arrow stays
MOST = 32


class ArrowPose(NamedTuple):
    tip: Vec
    direction: Vec


def arrows_of(pose: Pose) -> list[ArrowPose]:
    """Those in flight."""
    return [ArrowPose(each[:3], unit(each[3:])) for each in pose.shown.get("bow.arrows", ())]


def arc_dots(points: Sequence[Vec], spacing: float) -> list[Vec]:
    """Evenly along a preview's points, from the archer's end, so that they stay put as the arc grows."""
    dots: list[Vec] = []
    ahead = spacing  # to the next dot
    for start, end in pairwise(points):
        step = dist(start, end)
        while ahead <= step and len(dots) < MAX_DOTS:
            dots.append(lerp(start, end, ahead / step))
            ahead += spacing
        ahead -= step
    return dots


class Stuck(NamedTuple):
    tip: Pin
    tail: Pin  # a metre behind
    until: float


class StuckArrows:
    def __init__(self, queries: WorldQueries) -> None:
        self._queries = queries
        self._seconds = 0.0
        self._stuck: deque[Stuck] = deque(maxlen=MOST)
        self._flying: dict[int, list[ArrowPose]] = {}  # by archer, in the last frame

    def update(self, dt: float, events: Sequence[Event], poses: Sequence[Pose]) -> None:
        self._seconds += dt
        while self._stuck and self._stuck[0].until <= self._seconds:
            self._stuck.popleft()
        self._stuck += [self._landed(event) for event in events if event.kind == "arrow_land"]
        self._flying = {pose.id: arrows_of(pose) for pose in poses}

    @property
    def arrows(self) -> list[ArrowPose]:
        ends = [(self._queries.place_of(tip), self._queries.place_of(tail)) for tip, tail, _ in self._stuck]
        return [ArrowPose(tip, unit(sub(tip, tail))) for tip, tail in ends if tip and tail]

    def _landed(self, landing: Event) -> Stuck:
        """It points as it last flew, or straight in if no frame showed it."""
        inward = [each for each in self._flying.get(landing.character, ()) if dot(each.direction, landing.normal) < 0.0]
        last = min(inward, key=lambda arrow: dist(arrow.tip, landing.point), default=None)
        direction = scale(landing.normal, -1.0) if last is None else last.direction
        part = self._queries.part_at(landing.point, landing.normal)
        tip, tail = (self._queries.pin(add_scaled(landing.point, direction, -back), part) for back in (0.0, 1.0))
        return Stuck(tip, tail, self._seconds + LIFE)
