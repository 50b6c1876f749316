"""A character's body against one entity's shape, worked out in the shape's own frame."""

from math import sqrt

from footwork.character.queries.hitbox import Hitbox
from footwork.geometry.closest import between_segments
from footwork.geometry.cylinder import from_point, separation
from footwork.geometry.rotation import Rotation, inverse, rotate
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import MISS, SEAM, Triangle, as_triangles, ray_time
from footwork.geometry.vector import Vec, add, dot, highest, is_zero, length, lowest, offset, scale, sub, unit, zero
from footwork.motor.probe import Probe
from footwork.world.layout.part import Part
from footwork.world.mover import Mover
from footwork.world.world import Hit


def nearest(mover: Mover, start: Vec, axis: Vec, reach: float, brim: float = 0.0) -> tuple[Vec, Vec]:
    """The closest points of a body's core and of the shape: the same if it is inside, and far apart beyond `reach`."""
    part, start, axis = mover.part, mover.to_part(start), rotate(inverse(mover.rotation), axis)
    on_axis, point = start, offset(start, 1e9)
    if part.radius > 0.0:
        on_axis = (
            from_point(start, axis, brim, zero()) if brim > 0.0 else between_segments(start, axis, zero(), zero())[0]
        )
        point = scale(unit(on_axis), part.radius) if length(on_axis) > part.radius else on_axis
    elif part.encloses(start):
        point = start
    else:
        for triangle in _triangles(part, start, add(start, axis), reach):
            apart, theirs = separation(start, axis, brim, triangle)
            if length(apart) < length(sub(on_axis, point)):
                on_axis, point = add(theirs, apart), theirs
    return mover.to_world(on_axis), mover.to_world(point)


def is_within(mover: Mover, probe: Probe, position: Vec, gap: float) -> bool:
    on_axis, point = nearest(mover, probe.foot(position), probe.axis(), probe.radius + gap, probe.brim)
    return length(sub(on_axis, point)) <= probe.rounding + gap


def contact(mover: Mover, probe: Probe, reach: float) -> Hit:
    """A flat body that is inside the shape is measured by its capsule, which still says from which side it came."""
    position, rounding = probe.state.position, probe.rounding
    on_axis, point = nearest(mover, probe.foot(position), probe.axis(), reach, probe.brim)
    if probe.brim > 0.0 and length(sub(on_axis, point)) < 0.5 * rounding:
        foot, axis = probe.capsule(position)
        on_axis, point = nearest(mover, foot, axis, reach)
        rounding = 1e300
    normal = unit(sub(on_axis, point) if on_axis != point else sub(on_axis, mover.position))
    return Hit(point, normal, max(length(sub(on_axis, point)) - rounding, 0.0), mover)


def depth(mover: Mover, point: Vec, up: Vec) -> float:
    part, start, way = mover.part, mover.to_part(point), rotate(inverse(mover.rotation), up)
    if part.radius > 0.0:
        along, spare = dot(start, way), part.radius * part.radius - dot(start, start)
        return sqrt(along * along + spare) - along if spare > 0.0 else 0.0
    reach = length(sub(part.high, part.low))
    span, first = scale(way, reach), MISS
    # A little to each side too, since a point on the seam between two shapes is in neither.
    if part.encloses(offset(start, SEAM)) or part.encloses(offset(start, -SEAM)):
        for triangle in _triangles(part, start, add(start, span), SEAM):
            first = min(first, ray_time(triangle, start, span))
    return 0.0 if first == MISS else first * reach


def has_passed(mover: Mover, probe: Probe, start: Vec) -> bool:
    """Whether they met at any moment of the tick, however fast either went."""
    start = add(start, mover.shift(start))
    motion = sub(probe.state.position, start)
    if is_zero(motion):
        return False
    if is_within(mover, probe, start, 0.0):
        return True
    # As if the character stood at its end, and the shape came to where it is.
    return sweep_capsule(mover.part, add(mover.position, motion), mover.rotation, probe, scale(motion, -1.0))[0] <= 1.0


def sweep_capsule(part: Part, position: Vec, rotation: Rotation, probe: Probe, motion: Vec) -> tuple[float, Vec]:
    """The share of a shape's motion at which it meets a character, or MISS; and the way from it to the character."""
    back, sweep = inverse(rotation), probe.hit
    here = probe.state.position
    foot, axis = probe.capsule(here) if part.radius > 0.0 else (probe.foot(here), probe.axis())
    foot = add(part.pivot, rotate(back, sub(foot, position)))
    axis, relative = rotate(back, axis), rotate(back, scale(motion, -1.0))
    if part.radius > 0.0:
        hitbox = Hitbox(0, foot, unit(axis), 0.0, length(axis))
        hitbox.radius = probe.radius + part.radius
        distance = hitbox.distance_along(zero(), unit(scale(relative, -1.0)))
        away = unit(scale(hitbox.outward(scale(unit(relative), -distance)), -1.0)) if distance < 1e299 else zero()
        return distance / length(motion) if dot(away, relative) < 0.0 else MISS, rotate(rotation, away)
    sweep.aim(foot, axis, probe.rounding, relative, probe.brim)
    low, high = sweep.bounds()
    for triangle in _triangles(part, low, high, 0.0):
        sweep.against_face(triangle)
    sweep.finish()
    return sweep.time, probe.in_plane(rotate(rotation, sweep.normal))


def _triangles(part: Part, start: Vec, end: Vec, reach: float) -> list[Triangle]:
    found: list[Box] = []
    part.tree().gather(offset(lowest(start, end), -reach), offset(highest(start, end), reach), found)
    return as_triangles(found)
