"""A capsule, or a cylinder with rounded rims, swept against triangles.

Each is all that lies within a radius of its core, which is a segment or a cylinder. It rests at exactly that radius
from a surface. Triangles are measured from the core, so there is no need for a skin: rounding can't put the core on the
wrong side.
"""

from typing import Final, final

from footwork.geometry.clearance import stays_clear
from footwork.geometry.cylinder import cap_extent, rim, separation
from footwork.geometry.triangle import MISS, Triangle, covers
from footwork.geometry.vector import Vec, add, add_scaled, dot, highest, length, lowest, offset, scale, sub, unit, zero

# How deep a motion may graze a surface without hitting it. It lets a capsule slide over seams and along walls.
SLOP: Final = 1e-7
ROUNDING: Final = 1e-11
NEWTON_STEPS: Final = 32


@final
class Graze:
    """A triangle whose face was missed, and the earliest time at which its edges might be hit."""

    def __init__(self, triangle: Triangle, time: float) -> None:
        self.triangle = triangle
        self.time = time


@final
class Sweep:
    """One capsule and one motion, put to triangles in turn. It keeps the earliest hit."""

    def __init__(self) -> None:
        self.foot = zero()  # the centre of the lower sphere
        self.axis = zero()  # from there to the centre of the upper one
        self.radius = 0.0
        self.brim = 0.0  # the radius of the core
        self.motion = zero()
        self.time = MISS  # the share of the motion that is free
        self.normal = zero()
        self.point = zero()
        self.triangle: Triangle | None = None
        self._grazes: list[Graze] = []  # reused, so that a sweep allocates nothing
        self._graze_count = 0

    def aim(self, foot: Vec, axis: Vec, radius: float, motion: Vec, brim: float = 0.0) -> None:
        self.brim = brim
        self.foot = foot
        self.axis = axis
        self.radius = radius
        self.motion = motion
        self.time = MISS
        self.triangle = None
        self._graze_count = 0

    def bounds(self) -> tuple[Vec, Vec]:
        """The box that a triangle must reach into to be hit."""
        foot, head = self.foot, add(self.foot, self.axis)
        low = add(lowest(foot, head), lowest(self.motion, zero()))
        high = add(highest(foot, head), highest(self.motion, zero()))
        if self.brim > 0.0:
            extent = cap_extent(unit(self.axis), self.brim)
            low, high = sub(low, extent), add(high, extent)
        return offset(low, SLOP - self.radius), offset(high, self.radius - SLOP)

    def against_face(self, triangle: Triangle) -> None:
        """Try the inside of the face, and leave its edges to `finish`. An early face spares most of them."""
        normal = triangle.normal
        foot_height = dot(normal, sub(self.foot, triangle.a))
        rise = dot(normal, self.axis)
        if foot_height + 0.5 * rise < 0.0:
            normal, foot_height, rise = scale(normal, -1.0), -foot_height, -rise
        gap = foot_height + min(rise, 0.0) - self.radius
        closing, back = -dot(normal, self.motion), zero()
        if self.brim > 0.0:
            back = rim(normal, unit(self.axis), self.brim)
            gap -= dot(normal, back)
        if gap < -2.0 * SLOP:
            self._put_off(triangle, 0.0)
            return
        if closing <= max(gap + SLOP, ROUNDING):
            return
        time = max(gap, 0.0) / closing
        if time >= self.time:
            return
        tip = add_scaled(add(self.foot, self.axis) if rise < -ROUNDING else self.foot, self.motion, time)
        tip = sub(tip, back)
        if covers(triangle, tip):
            self.record(time, normal, add_scaled(tip, normal, -self.radius), triangle)
        else:
            self._put_off(triangle, time)

    def _put_off(self, triangle: Triangle, time: float) -> None:
        if self._graze_count < len(self._grazes):
            graze = self._grazes[self._graze_count]
            graze.triangle, graze.time = triangle, time
        else:
            self._grazes.append(Graze(triangle, time))
        self._graze_count += 1

    def finish(self) -> None:
        """Try the edges that might still be hit before any face."""
        for index in range(self._graze_count):
            graze = self._grazes[index]
            if graze.time < self.time:
                self.against_edges(graze.triangle, graze.time)

    def against_edges(self, triangle: Triangle, time: float) -> None:
        """Newton's method from `time`. The distance is convex in time, so no step overshoots."""
        rest = scale(self.motion, min(self.time, 1.0) - time)
        if stays_clear(triangle, add_scaled(self.foot, self.motion, time), self.axis, rest, self.radius + self.brim):
            return
        for attempt in range(NEWTON_STEPS + 1):
            apart, point = separation(add_scaled(self.foot, self.motion, time), self.axis, self.brim, triangle)
            distance = length(apart)
            if distance < SLOP:
                return  # it starts skewered, and any way is a way out
            normal = scale(apart, 1.0 / distance)
            gap, closing = distance - self.radius, -dot(normal, self.motion)
            if closing * (1.0 - time) <= max(gap + SLOP, ROUNDING):
                return
            touch = max(time + gap / closing, 0.0)
            # A flat foot meets all that is level at once. Rounding mustn't put an edge before the face under it.
            if touch >= (self.time - ROUNDING / closing if self.brim > 0.0 else self.time):
                return
            if gap <= -0.9 * SLOP or attempt == NEWTON_STEPS:
                self.record(touch, normal, point, triangle)
                return
            time += (gap + SLOP) / closing

    def record(self, time: float, normal: Vec, point: Vec, triangle: Triangle) -> None:
        self.time = time
        self.normal = normal
        self.point = point
        self.triangle = triangle
