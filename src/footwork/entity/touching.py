"""A character's capsule against one entity's shape, worked out in the shape's own frame."""

from footwork.character.queries.hitbox import Hitbox
from footwork.geometry.closest import between_segments, to_triangle
from footwork.geometry.rotation import Rotation, inverse, rotate
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import MISS, Triangle, as_triangles
from footwork.geometry.vector import Vec, add, dot, highest, is_zero, length, lowest, offset, scale, sub, unit, zero
from footwork.motor.probe import Probe
from footwork.world.layout.part import Part
from footwork.world.mover import Mover


def nearest(mover: Mover, start: Vec, axis: Vec, reach: float) -> tuple[Vec, Vec]:
    """The closest points of a segment and of the shape: the same if it is inside, and far apart beyond `reach`."""
    part, start, axis = mover.part, mover.to_part(start), rotate(inverse(mover.rotation), axis)
    on_axis, point = start, offset(start, 1e9)
    if part.radius > 0.0:
        on_axis = between_segments(start, axis, zero(), zero())[0]
        point = scale(unit(on_axis), part.radius) if length(on_axis) > part.radius else on_axis
    elif part.encloses(start):
        point = start
    else:
        for triangle in _triangles(part, start, add(start, axis), reach):
            mine, theirs = to_triangle(start, axis, triangle)
            if length(sub(mine, theirs)) < length(sub(on_axis, point)):
                on_axis, point = mine, theirs
    return mover.to_world(on_axis), mover.to_world(point)


def is_within(mover: Mover, probe: Probe, position: Vec, gap: float) -> bool:
    on_axis, point = nearest(mover, probe.foot(position), probe.axis(), probe.radius + gap)
    return length(sub(on_axis, point)) <= probe.radius + gap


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
    foot = add(part.pivot, rotate(back, sub(probe.foot(probe.state.position), position)))
    axis, relative = rotate(back, probe.axis()), rotate(back, scale(motion, -1.0))
    if part.radius > 0.0:
        hitbox = Hitbox(0, foot, unit(axis), 0.0, length(axis))
        hitbox.radius = probe.radius + part.radius
        distance = hitbox.distance_along(zero(), unit(scale(relative, -1.0)))
        away = unit(scale(hitbox.outward(scale(unit(relative), -distance)), -1.0)) if distance < 1e299 else zero()
        return distance / length(motion) if dot(away, relative) < 0.0 else MISS, rotate(rotation, away)
    sweep.aim(foot, axis, probe.radius, relative)
    low, high = sweep.bounds()
    for triangle in _triangles(part, low, high, 0.0):
        sweep.against_face(triangle)
    sweep.finish()
    return sweep.time, probe.in_plane(rotate(rotation, sweep.normal))


def _triangles(part: Part, start: Vec, end: Vec, reach: float) -> list[Triangle]:
    found: list[Box] = []
    part.tree().gather(offset(lowest(start, end), -reach), offset(highest(start, end), reach), found)
    return as_triangles(found)
