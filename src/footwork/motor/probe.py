"""One character's body, and the questions that it puts to the triangles around it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from footwork.geometry.clearance import stays_clear
from footwork.geometry.closest import Pair, to_triangle
from footwork.geometry.cylinder import cap_extent, least_push, rim, separation
from footwork.geometry.sweep import ROUNDING, SLOP, Sweep
from footwork.geometry.trees.neighbourhood import Neighbourhood, keep
from footwork.geometry.trees.ray import Ray
from footwork.geometry.trees.tree import Box, encloses, overlaps
from footwork.geometry.triangle import END, MISS, Triangle, as_triangles
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    dot,
    flatten,
    highest,
    length,
    lowest,
    move_toward,
    offset,
    scale,
    sub,
    unit,
    zero,
)
from footwork.motor.state import MotorState
from footwork.world.mover import Mover, Nearby
from footwork.world.world import NO_MOVERS, World

EVERYTHING: Final = -2
# Metres gathered beyond what was asked for, so that one walk of the tree serves several ticks.
CACHE_MARGIN: Final = 0.4
# And the seconds of travel gathered ahead, up to so many metres.
CACHE_TIME: Final = 0.08
MAX_AHEAD: Final = 1.5
CACHE_ROOM: Final = 32  # triangles, to begin with
# A one-way surface holds a foot this many radii past its edge, about as far as a solid ledge does.
ONE_WAY_OVERHANG: Final = 0.7
# Degrees added to the slope limit, so that a ramp modelled at exactly the limit counts despite rounding.
SLOPE_GRACE: Final = 0.01
# Metres by which a flat body's rims are rounded, which is what lets it cross seams as a capsule does.
RIM_ROUNDING: Final = 0.001


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Contact:
    def __init__(self, point: Vec, normal: Vec, gap: float, triangle: Triangle) -> None:
        self.point = point
        self.normal = normal
        self.gap = gap  # negative where they overlap
        self.triangle = triangle


@final
class Probe:
    def __init__(
        self, world: World, state: MotorState, radius: float, step_height: float, max_slope: float, flat: bool = False
    ) -> None:
        self.world = world
        self.state = state
        self.planar = world.layout.planar
        self.radius = radius
        # The body is all within `rounding` of its core: a cylinder of radius `brim`, which for a capsule is a segment.
        self.rounding = RIM_ROUNDING if flat else radius
        self.brim = radius - self.rounding
        self.step_height = step_height
        self.slope_cosine = cosine(max_slope + SLOPE_GRACE)
        self.slope_sine = sine(max_slope + SLOPE_GRACE)
        self.drops = False  # through one-way surfaces
        self.hit = world.workspace.sweep
        self.neighbourhood = Neighbourhood()
        # The fixed triangles that reach between `_low` and `_high`, then the movers', then END.
        # It is written over, because new lists would scatter through memory and a large crowd would wait for each.
        self._near = [END] * CACHE_ROOM
        self._fixed_count: i64 = 0
        self._low = zero()
        self._high = zero()
        self._revision = -1
        self._stamp = -1
        self._solids: Nearby | None = None

    def solids_around(self, low: Vec, high: Vec) -> list[Mover]:
        """All the solid movers that overlap a box, and perhaps more."""
        if self.world.solids.root is None:
            return NO_MOVERS
        if self._solids is None:
            self._solids = Nearby(self.world.solids)
        return self._solids.around(low, high)

    def walkable(self, normal: Vec) -> bool:
        return dot(normal, self.state.up) >= self.slope_cosine

    def foot(self, position: Vec) -> Vec:
        """The lower end of the core, which is the head's while the body is upside down."""
        state = self.state
        return add_scaled(position, state.lean, self.rounding if self._upright() else state.height - self.rounding)

    def capsule(self, position: Vec) -> Pair:
        """The foot and axis of the capsule that fits in the body, which is what other characters and props meet."""
        state, way = self.state, 1.0 if self._upright() else -1.0
        foot = add_scaled(position, state.lean, self.radius if way > 0.0 else state.height - self.radius)
        return foot, scale(state.lean, way * (state.height - 2.0 * self.radius))

    def extent(self, direction: Vec) -> float:
        """How far the body reaches from its middle, along a unit vector."""
        across = self.brim * length(flatten(direction, self.state.lean))
        return 0.5 * abs(dot(direction, self.axis())) + across + self.rounding

    def sole(self, position: Vec) -> Vec:
        """The body's lowest point."""
        state = self.state
        if state.lean == state.up:
            return position
        return add_scaled(sub(self.foot(position), rim(state.up, state.lean, self.brim)), state.up, -self.rounding)

    def axis(self) -> Vec:
        spine = self.state.height - 2.0 * self.rounding
        return scale(self.state.lean, spine if self._upright() else -spine)

    def _upright(self) -> bool:
        return dot(self.state.lean, self.state.up) >= 0.0

    def bounds(self, start: Vec, end: Vec) -> tuple[Vec, Vec]:
        """A box round the body at two positions."""
        axis = self.axis()
        low = add(self.foot(lowest(start, end)), lowest(axis, zero()))
        high = add(self.foot(highest(start, end)), highest(axis, zero()))
        if self.brim > 0.0:
            extent = cap_extent(self.state.lean, self.brim)
            low, high = sub(low, extent), add(high, extent)
        return offset(low, -self.rounding - 10.0 * SLOP), offset(high, self.rounding + 10.0 * SLOP)

    def aim(self, sweep: Sweep, position: Vec, motion: Vec) -> None:
        sweep.aim(self.foot(position), self.axis(), self.rounding, motion, self.brim)

    def gap_to(self, position: Vec, triangle: Triangle) -> float:
        """Negative where they overlap, but never by more than the rounding."""
        return length(separation(self.foot(position), self.axis(), self.brim, triangle)[0]) - self.rounding

    def in_plane(self, normal: Vec) -> Vec:
        """A normal as a character that is held to z = 0 feels it."""
        return unit((normal[0], normal[1], 0.0)) if self.planar and normal[2] != 0.0 else normal

    def upward_face(self, triangle: Triangle) -> Vec:
        normal = self.in_plane(triangle.normal)
        return normal if dot(normal, self.state.up) >= 0.0 else scale(normal, -1.0)

    def sweep(self, position: Vec, motion: Vec) -> Contact | None:
        """What first stops a motion. The share of it that is free is left in `hit.time`."""
        return self.sweep_only(EVERYTHING, position, motion)

    def sweep_only(self, owner: int, position: Vec, motion: Vec) -> Contact | None:
        hit = self.hit
        self.aim(hit, position, motion)
        low, high = hit.bounds()
        self._cover(low, high)
        for triangle in self._near:
            if triangle is END:
                break
            if overlaps(triangle, low, high) and (owner == EVERYTHING or owner == triangle.mover):
                if triangle.one_way:
                    self._against_one_way(position, triangle)
                else:
                    hit.against_face(triangle)
                if hit.time == 0.0:
                    break
        hit.finish()
        struck = hit.triangle
        return None if struck is None else Contact(hit.point, self.in_plane(hit.normal), 0.0, struck)

    def cast(self, origin: Vec, span: Vec, one_way: bool) -> Contact | None:
        """The world's, for a short ray near the capsule. The contact's gap is the distance along it."""
        ray = Ray(origin, span, one_way)
        low, high = ray.bounds()
        self._cover_fixed(low, high)
        ray.among(self._near)
        self.world.trace_movers(ray)
        return None if ray.time == MISS else Contact(ray.point(), ray.normal(), ray.distance(), ray.triangle)

    def contacts(self, position: Vec, within: float) -> list[Contact]:
        """Every solid triangle whose gap to the body is less than `within`."""
        foot, axis = self.foot(position), self.axis()
        low, high = self.bounds(position, position)
        low, high = offset(low, -within), offset(high, within)
        self._cover(low, high)
        found: list[Contact] = []
        reach = self.radius + within
        for triangle in self._near:
            if triangle is END:
                break
            if overlaps(triangle, low, high) and not (
                triangle.one_way or stays_clear(triangle, foot, axis, zero(), reach)
            ):
                apart, point = separation(foot, axis, self.brim, triangle)
                distance = length(apart)
                if distance < SLOP:
                    found.append(self._skewered(foot, axis, point, triangle))
                elif distance - self.rounding < within:
                    normal = self.in_plane(scale(apart, 1.0 / distance))
                    found.append(Contact(point, normal, distance - self.rounding, triangle))
        return found

    def _skewered(self, foot: Vec, axis: Vec, point: Vec, triangle: Triangle) -> Contact:
        """If the axis is in the triangle, the way out is through the face: the short way, or up if that is near."""
        if self.brim > 0.0 and length(separation(foot, axis, 0.0, triangle)[0]) >= SLOP:
            way, depth = least_push(foot, axis, self.brim, triangle, self.planar)
            return Contact(point, way, -depth - self.rounding, triangle)
        normal = triangle.normal
        reach = self.rounding + self.brim * length(flatten(normal, self.state.lean))
        foot_height = dot(normal, sub(foot, triangle.a))
        head_height = foot_height + dot(normal, axis)
        front, back = reach - min(foot_height, head_height), reach + max(foot_height, head_height)
        bias = 1.0 + 0.33 * dot(normal, self.state.up)
        if back * bias < front * (2.0 - bias) - SLOP:
            return Contact(point, self.in_plane(scale(normal, -1.0)), -back, triangle)
        return Contact(point, self.in_plane(normal), -front, triangle)

    def _against_one_way(self, position: Vec, triangle: Triangle) -> None:
        """Solid only to a foot that starts above it. Its edges are never hit, so nothing snags on the way up."""
        hit, normal = self.hit, triangle.normal
        if not triangle.closed and dot(normal, self.state.up) < 0.0:
            normal = scale(normal, -1.0)
        if self.drops or not self.walkable(self.in_plane(normal)):
            return
        if self.brim > 0.0:
            self._flat_on_one_way(position, triangle)
            return
        gap, closing = dot(normal, sub(hit.foot, triangle.a)) - self.radius, -dot(normal, hit.motion)
        if gap < -10.0 * SLOP or closing <= max(gap + SLOP, ROUNDING):
            return
        time = max(gap, 0.0) / closing
        if time < hit.time:
            sole = add_scaled(add_scaled(hit.foot, hit.motion, time), normal, -self.radius)
            point = to_triangle(sole, zero(), triangle)[1]
            if length(sub(point, sole)) <= ONE_WAY_OVERHANG * self.radius:
                hit.record(time, normal, point, triangle)

    def _flat_on_one_way(self, position: Vec, triangle: Triangle) -> None:
        """A flat foot rests on edges and peaks too, so it meets all of the triangle that could bear it."""
        hit = self.hit
        time, normal, point, struck = hit.time, hit.normal, hit.point, hit.triangle
        hit.against_edges(triangle, 0.0)
        if hit.time < time and (
            not self.walkable(self.in_plane(hit.normal)) or self.gap_to(position, triangle) < -10.0 * SLOP
        ):
            hit.time, hit.normal, hit.point, hit.triangle = time, normal, point, struck

    def _cover(self, low: Vec, high: Vec) -> None:
        """Have `_near` hold every triangle that reaches into a box."""
        self._cover_fixed(low, high)
        if self._stamp != self.world.solids.moves:
            self._place_movers()

    def _cover_fixed(self, low: Vec, high: Vec) -> None:
        if not encloses(self._low, self._high, low, high) or self._revision != self.world.revision:
            self._gather(low, high)

    def _gather(self, low: Vec, high: Vec) -> None:
        # With the capsule itself, or a move that feels ahead would empty the cache twice a tick.
        own_low, own_high = self.bounds(self.state.position, self.state.position)
        low, high = lowest(low, own_low), highest(high, own_high)
        ahead = move_toward(zero(), scale(self.state.velocity, CACHE_TIME), MAX_AHEAD)
        self._low = add(offset(low, -CACHE_MARGIN), lowest(ahead, zero()))
        self._high = add(offset(high, CACHE_MARGIN), highest(ahead, zero()))
        self._fixed_count = self.world.static.gather_near(self.neighbourhood, self._low, self._high, self._near)
        self._revision = self.world.revision
        self._stamp = self.world.solids.moves if self.world.solids.root is None else -1

    def _place_movers(self) -> None:
        self._stamp = self.world.solids.moves
        # A radius more, because a one-way surface can hold a foot that doesn't touch it.
        low, high = offset(self._low, -self.radius), offset(self._high, self.radius)
        placed: list[Box] = []
        for mover in self.solids_around(low, high):
            if mover.solid and overlaps(mover, low, high):
                mover.gather(low, high, placed)
        count = self._fixed_count
        for triangle in as_triangles(placed):
            count = keep(triangle, self._near, count)
        keep(END, self._near, count)

    def sample(self) -> float:
        """A number from each of the cache lines that a tick reads, for prefetching."""
        return self.radius + self._high[2] + self._near[0].low[0] + self._near[8].low[0]

    def surface_velocity(self, contact: Contact, dt: float) -> Vec:
        mover = self.world.mover(contact.triangle.mover)
        return zero() if mover is None else scale(mover.shift(contact.point), 1.0 / dt)
