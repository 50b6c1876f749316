"""An entity's own motion: its box rides, slides and falls, and never passes through the level."""

from __future__ import annotations

from math import copysign
from typing import TYPE_CHECKING, Final, final

from footwork.entity.state import AIRBORNE, CRUSHED, KEPT_FIELDS
from footwork.entity.touching import sweep_capsule
from footwork.geometry.box_sweep import BoxSweep
from footwork.geometry.planes import Planes
from footwork.geometry.rotation import Rotation, arc, inverse, rotate, turned_extent
from footwork.geometry.trees.tree import Box, encloses, overlaps
from footwork.geometry.triangle import MISS, STATIC, Triangle, as_triangles
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    cross,
    dot,
    flatten,
    highest,
    is_zero,
    length,
    lowest,
    offset,
    scale,
    sub,
    unit,
    zero,
)
from footwork.motor.placing import north_for
from footwork.world.world import Hit

if TYPE_CHECKING:
    from footwork.entity.node import Node

WALKABLE: Final = 0.7  # the cosine of the steepest slope
SHOULDER: Final = 0.3  # the least that a character's surface must face up to bear something
MAX_HITS: Final = 4
CRUSH_DEPTH: Final = 0.002  # metres
ESCAPE_STEPS: Final = 12
CACHE_MARGIN: Final = 0.1  # metres
MAX_FALL: Final = 1000.0  # m/s
# In a planar level the box is this deep, so that it only ever meets a wall square on.
DEPTH: Final = 10.0


def up_at(node: Node) -> Vec:
    layout, position = node.entities.world.layout, node.mover.position
    up = layout.gravity.up(layout.gravity.enter(position, node.state.fields), position)
    return layout.up if is_zero(up) else up


def travel(node: Node, velocity: Vec, gravity: float) -> Hit | None:
    """Returns the first wall that `velocity` met."""
    state, world, dt = node.state, node.entities.world, node.entities.dt
    fields, up, was_grounded = world.layout.gravity, up_at(node), state.ground >= STATIC
    state.fields = fields.enter(node.mover.position, state.fields)[:KEPT_FIELDS]
    rotation = _upright(node, up) if gravity > 0.0 else node.mover.rotation
    box, ground = Traveller(node, rotation, up), world.mover(state.ground)
    if ground is not None and ground.moved and world.holds(state.ground):
        box.carry(ground.shift(box.position))
    if not box.make_way():
        if not box.escape():
            state.ground, state.fall_speed = CRUSHED, 0.0
            return None
        node.put(box.position, rotation)
    wall = box.slide(scale(velocity, dt))
    if gravity > 0.0:
        box.fall(gravity * fields.scale(state.fields), dt, length(velocity) * dt if dot(velocity, up) < 1e-6 else 0.0)
    else:
        state.ground, state.fall_speed = AIRBORNE, 0.0
    node.travel_to(box.position, rotation)
    if was_grounded != (state.ground >= STATIC):  # a plate may be waiting for its weight
        node.entities.wake_around(node.mover)
    return wall


def _upright(node: Node, up: Vec) -> Rotation:
    """A box stands on the face that is most nearly its underside as it is added."""
    layout = node.entities.world.layout
    x, y, z = layout.up
    if not layout.gravity.fields and max(abs(x), max(abs(y), abs(z))) == 1.0:
        return node.mover.rotation
    top = (copysign(1.0, x), 0.0, 0.0) if abs(x) > abs(y) else (0.0, copysign(1.0, y), 0.0)
    top = (0.0, 0.0, copysign(1.0, z)) if abs(z) > max(abs(x), abs(y)) else top
    return arc(top, up, north_for(top))


@final
class Traveller:
    def __init__(self, node: Node, rotation: Rotation, up: Vec) -> None:
        self.position = node.mover.position
        self._node = node
        self._world = node.entities.world
        self._rotation = rotation
        self._up = up
        x, y, z = highest(node.spec.part.high, scale(node.spec.part.low, -1.0))
        self._sweep = BoxSweep((x, y, DEPTH if self._world.layout.planar else z))
        self._extent = offset(turned_extent(rotation, (x, y, 0.0 if self._world.layout.planar else z)), 1e-6)
        self._gathered = Box(offset(zero(), 1.0), zero())  # nowhere
        self._triangles: list[Triangle] = []
        self._forced = False  # by something else, so that characters and the rest of a load give way
        self._passed: list[int] = []  # movers

    def carry(self, motion: Vec) -> None:
        self._forced, self._passed = True, [self._node.state.ground]
        self.slide(motion)
        self._forced, self._passed = False, []

    def make_way(self) -> bool:
        """For what has moved into it, or what it has turned into. Returns whether it is clear."""
        self._forced = True
        push = self._overlap()
        for _ in range(MAX_HITS):
            start = self.position
            self.slide(push)
            if self.position == start:
                break
            push = self._overlap()
        clear = length(push) < CRUSH_DEPTH and not self._holders()
        self._forced = False
        return clear

    def escape(self) -> bool:
        """Go to the nearest room, through nothing but the solids that have appeared on it."""
        start, best, least, size = self.position, self.position, 1e300, length(self._extent)
        self._forced = True
        inside = self._holders() + [each.mover for each in self._near(zero()) if self._depth(each) > 0.0]
        movers = [mover for index in sorted(set(inside)) if (mover := self._world.mover(index)) is not None]
        # What moves into it crushes it, unless it is at home already and so has nowhere to be sent.
        movers = [mover for mover in movers if not mover.moved or length(sub(start, self._node.spec.position)) < size]
        reach = size + max([length(sub(mover.high, mover.low)) for mover in movers], default=0.0)
        across = cross(north_for(self._up), self._up)
        ways = [self._up, across, scale(across, -1.0)]
        ways += [] if self._world.layout.planar else [north_for(self._up), scale(north_for(self._up), -1.0)]
        for heading in ways if movers else []:
            self.position, self._passed = start, [mover.index for mover in movers]
            self.slide(scale(heading, reach))  # since the ground may not be level
            way, self.position = sub(self.position, start), start
            wall = None if is_zero(way) else self._first_hit(way)
            free, self._passed = 1.0 if wall is None else wall.distance / length(way), []
            for step in range(1, ESCAPE_STEPS + 1):
                self.position = add_scaled(start, way, free * float(step) / ESCAPE_STEPS)
                if not self._holders() and not any(self._depth(each) > 1e-6 for each in self._near(zero())):
                    back = self._first_hit(sub(start, self.position))
                    self.position = self.position if back is None else back.point
                    if length(sub(self.position, start)) < least - 1e-6:
                        best, least = self.position, length(sub(self.position, start))
                    break
        self.position, self._forced = best, False
        return best != start

    def _overlap(self) -> Vec:
        """The way out of the triangle that reaches furthest into it."""
        deepest, push = 1e-6, zero()
        for triangle in self._near(zero()):
            if self._depth(triangle) > deepest:
                deepest, push = self._sweep.depth, scale(self._normal(), self._sweep.depth)
        return push

    def _depth(self, triangle: Triangle) -> float:
        return self._sweep.depth if not triangle.one_way and self._time(triangle, zero()) == 0.0 else 0.0

    def _holders(self) -> list[int]:
        """The parts that its middle is in, whose faces may be nowhere near it."""
        at = self.position
        fixed = [STATIC] if self._world.layout.fills(at) else []
        return fixed + [mover.index for mover in self._world.filling(at) if self._meets(mover.index)]

    def slide(self, motion: Vec) -> Hit | None:
        if is_zero(motion):
            return None
        walls, wall = Planes(), None
        for _ in range(MAX_HITS):
            hit = None if is_zero(motion) else self._first_hit(motion)
            if hit is None:
                self.position = add(self.position, motion)
                break
            share, normal = hit.distance / length(motion), hit.normal
            self.position = add_scaled(self.position, motion, share)
            if wall is None and dot(normal, self._up) < WALKABLE:
                wall = hit
            if 0.0 < dot(normal, self._up) < WALKABLE and dot(motion, self._up) > -1e-9:  # too steep to be pushed up
                normal = unit(flatten(normal, self._up))
            walls.add(normal, 0.0)
            motion = walls.nearest(scale(motion, 1.0 - share))
        return wall

    def fall(self, gravity: float, dt: float, stride: float) -> None:
        """It keeps to ground that falls away by no more than it has just travelled."""
        state, down = self._node.state, scale(self._up, -1.0)
        drop = (state.fall_speed + 0.5 * gravity * dt) * dt
        reach = drop if state.ground < STATIC else max(drop, stride)
        hit = self._first_hit(scale(down, reach)) if reach > 0.0 else None
        if hit is not None and dot(hit.normal, self._up) >= (WALKABLE if hit.character is None else SHOULDER):
            self.position = add_scaled(self.position, down, hit.distance if hit.distance > 1e-9 else 0.0)
            state.ground, state.fall_speed = hit.part if hit.character is None else AIRBORNE, 0.0
            flow = flatten(self._world.flow(hit.part, hit.piece or 0), hit.normal)
            self._forced = True
            self.slide(scale(flow, dt))
            self._forced = False
            return
        start = self.position
        self.slide(scale(down, drop))
        wedged = hit is not None and length(sub(self.position, start)) < 0.01 * drop
        state.ground = hit.part if wedged and hit is not None else AIRBORNE
        state.fall_speed = 0.0 if wedged else min(state.fall_speed + gravity * dt, MAX_FALL)

    def _first_hit(self, motion: Vec) -> Hit | None:
        first, normal, part, piece = MISS, zero(), STATIC, 0
        for triangle in self._near(motion):
            time = self._time(triangle, motion)
            if time < first and dot(self._normal(), motion) < -1e-12:
                landing = self._sweep.depth == 0.0 and dot(self._normal(), self._up) >= WALKABLE
                if landing or not triangle.one_way:
                    first, normal, part, piece = time, self._normal(), triangle.mover, triangle.piece
        character = -1
        if self._node.mover.solid and not self._forced:
            region = self._region(motion)
            for actor in self._node.entities.characters.actors:
                probe, moving = actor.motor.probe, actor.moving
                low, high = probe.bounds(moving.position, moving.position)
                if overlaps(region, low, high) and actor.is_tangible() and moving.ground != self._node.id:
                    time, away = sweep_capsule(self._node.spec.part, self.position, self._rotation, probe, motion)
                    if time < first:
                        first, normal, part, piece, character = time, scale(away, -1.0), STATIC, 0, actor.id
        if first > 1.0:
            return None
        hit = self._world.hit(add_scaled(self.position, motion, first), normal, first * length(motion), part, piece)
        hit.character = None if character < 0 else character
        return hit

    def _region(self, motion: Vec) -> Box:
        end = add(self.position, motion)
        return Box(sub(lowest(self.position, end), self._extent), add(highest(self.position, end), self._extent))

    def _near(self, motion: Vec) -> list[Triangle]:
        region = self._region(motion)
        if not encloses(self._gathered.low, self._gathered.high, region.low, region.high):
            self._gather(offset(region.low, -CACHE_MARGIN), offset(region.high, CACHE_MARGIN))
        return [each for each in self._triangles if overlaps(each, region.low, region.high) and self._meets(each.mover)]

    def _gather(self, low: Vec, high: Vec) -> None:
        found: list[Box] = []
        self._world.static.gather(low, high, found)
        for mover in self._world.solids_in(low, high):
            if mover is not self._node.mover:
                mover.gather(low, high, found)
        self._gathered, self._triangles = Box(low, high), as_triangles(found)

    def _meets(self, part: int) -> bool:
        """Never what stands on it; nor, while it is forced, what has yet to be carried with it."""
        node, entities = self._node, self._node.entities
        if part == STATIC:
            return True
        other = entities.nodes[part]
        if other is node or other.state.ground == node.id or part in self._passed:
            return False
        waiting = other.state.ground >= 0 and part in entities.awake and other.updated_in != entities.passes
        return not (self._forced and waiting)

    def _time(self, triangle: Triangle, motion: Vec) -> float:
        back, at = inverse(self._rotation), self.position
        a, b, c = (
            rotate(back, sub(triangle.a, at)),
            rotate(back, sub(triangle.b, at)),
            rotate(back, sub(triangle.c, at)),
        )
        return self._sweep.time(a, b, c, rotate(back, motion))

    def _normal(self) -> Vec:
        x, y, z = rotate(self._rotation, self._sweep.normal)
        return unit((x, y, 0.0)) if self._world.layout.planar else (x, y, z)
