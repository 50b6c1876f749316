"""A bot that roams a level's trails, and takes any of them at each junction."""

from collections.abc import Sequence
from math import dist
from random import Random

from footwork.character.input import Input
from footwork.game.bots.guided.freerunner import Segment
from footwork.game.bots.steering import Steering
from footwork.game.bots.terrain import KNEE
from footwork.geometry.vector import Vec, add, add_scaled, cross, flatten, length, sub, unit
from footwork.levels.guide import Trail, Waypoint
from footwork.view.pose import PlatformPose, Pose
from footwork.world.level import Level

# A segment has gone wrong once it has taken these seconds more than it would at this many metres a second.
TIMEOUT, SLOWEST = 1.5, 4.0
# In metres.
WRONG_FLOOR = 1.0
WANDER = 5.0


class Roamer:
    def __init__(self, level: Level, trails: Sequence[Trail], seed: int) -> None:
        self._level = level
        self._trails: dict[Vec, list[Trail]] = {}  # by junction
        for trail in trails:
            self._trails.setdefault(trail.start, []).append(trail)
        self._random = Random(seed)
        self.steering = Steering()
        self._came_from: Vec | None = None
        self._ahead: list[Waypoint] = []
        self._segment: Segment | None = None
        self._allowed = 0.0  # seconds for this segment

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        segment = self._segment
        if self.steering.teleported(pose, dt) or segment is None or segment.seconds > self._allowed:
            segment = self._rejoin(pose)
        elif segment.has_passed(pose):
            segment = self._go_on(pose, segment.waypoint)
        self._segment = segment
        return segment.go(self.steering, pose, dt)

    def _go_on(self, pose: Pose, done: Waypoint) -> Segment:
        if pose.grounded and abs(done.to[1] - pose.position[1]) > WRONG_FLOOR:
            return self._rejoin(pose)
        if not self._ahead:
            trails = self._trails.get(done.to)
            if trails is None:
                return self._rejoin(pose)
            onward = [trail for trail in trails if trail.waypoints[-1].to != self._came_from]
            self._came_from, self._ahead = done.to, list(self._random.choice(onward or trails).waypoints)
        return self._begin(done.to, self._ahead.pop(0))

    def _rejoin(self, pose: Pose) -> Segment:
        """Make for the nearest junction that there is a straight way to, or else leap off somewhere and look again."""
        self._ahead, here = [], pose.position
        for junction in sorted(self._trails, key=lambda junction: dist(junction, here)):
            if junction[1] < here[1] + KNEE and self._is_clear(pose, junction, KNEE):
                upright = self._is_clear(pose, junction, 4.0 * KNEE)
                return self._begin(here, Waypoint(junction, "walk" if upright else "slide"))
        leap = (self._random.uniform(-WANDER, WANDER), 0.0, self._random.uniform(-WANDER, WANDER))
        return self._begin(here, Waypoint(add(here, leap), "jump"))

    def _is_clear(self, pose: Pose, to: Vec, height: float) -> bool:
        way = flatten(sub(to, pose.position), pose.up)
        middle, side = add_scaled(pose.position, pose.up, height), unit(cross(way, pose.up))
        lanes = [add_scaled(middle, side, share * pose.radius) for share in (-0.9, 0.9)]
        return not any(side) or not any(self._level.raycast(lane, way, length(way)) for lane in lanes)

    def _begin(self, start: Vec, waypoint: Waypoint) -> Segment:
        self._allowed = TIMEOUT + dist(start, waypoint.to) / SLOWEST
        return Segment(start, waypoint)
