"""What can be stood on: walkable ground, the edge of a step, or a wedge between steep faces."""

from typing import Final

from footwork.geometry.planes import Planes
from footwork.geometry.triangle import MISS, STATIC, ray_time
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, length, scale, sub, unit
from footwork.motor.probe import Contact, Probe

# Metres that a step may be over the limit, for meshes stored in single precision.
STEP_GRACE: Final = 0.002
# Surfaces this near, in metres, count as touching.
TOUCH: Final = 0.002
# A wedge must hold across ticks while its sides converge or part, so it reaches further.
WEDGE_TOUCH: Final = 0.02
# A contact that faces up less than this can't bear weight, whatever is behind it.
UPRIGHT: Final = 0.01


def support(probe: Probe, position: Vec, contact: Contact) -> Contact | None:
    """What holds up a capsule that has come down on `contact`. Its normal is that of the ground to walk along.

    It may be `contact` itself, changed.
    """
    if probe.walkable(contact.normal):
        return _along_face(probe, contact)
    if dot(contact.normal, probe.state.up) > UPRIGHT and is_step(probe, position, contact):
        return _along_face(probe, contact)
    return _among_several(probe, position, contact)


def step_rise(probe: Probe, position: Vec, contact: Contact) -> float:
    """How far the feet must rise for a contact that is a step. Zero for one that isn't."""
    up, sole, reach = probe.state.up, probe.sole(position), probe.step_height + STEP_GRACE
    if probe.brim == 0.0:
        return dot(sub(contact.point, sole), up) if is_step(probe, position, contact) else 0.0
    if abs(dot(contact.normal, up)) > UPRIGHT:  # the rim has met the foot of a sloping riser
        a, b, c = contact.triangle.a, contact.triangle.b, contact.triangle.c
        top = max(dot(a, up), max(dot(b, up), dot(c, up))) - dot(sole, up)
        return min(top, reach) if is_step(probe, position, contact) else 0.0
    # A flat side touches all the way up a riser, so its top is found by coming down just inside it.
    outward = unit(flatten(contact.normal, up))
    if dot(sub(contact.point, sole), up) > reach or _blocks(probe, contact, outward, reach):
        return 0.0
    above = add_scaled(add_scaled(position, up, reach), outward, -3.0 * probe.rounding)
    edge = probe.sweep(above, scale(up, -reach))
    if edge is None:
        return 0.0
    rise = reach * (1.0 - probe.hit.time)
    edge.point, edge.normal = add_scaled(contact.point, up, rise - dot(sub(contact.point, sole), up)), outward
    return rise if is_step(probe, position, edge, rise if probe.state.grounded else 1e300) else 0.0


def is_step(probe: Probe, position: Vec, contact: Contact, known_rise: float = 1e300) -> bool:
    """Whether an obstacle ends within a step's height of the ground in front of it.

    Thin rays decide, because the normal under a round foot says nothing about height. That also makes the answer
    the same at every speed and tick rate, and for square, bevelled and sloping risers.
    """
    up, reach = probe.state.up, probe.step_height + STEP_GRACE
    outward = unit(flatten(contact.normal, up))
    if dot(contact.normal, up) < -UPRIGHT or is_zero(outward):
        return False
    if dot(sub(contact.point, probe.sole(position)), up) > reach + probe.radius:
        return False
    if _blocks(probe, contact, outward, reach):
        return False
    rise = min(_height_over_ground(probe, contact.point, outward, reach), known_rise)
    if rise > reach:
        return False
    # Look across at the greatest height of a step, as far as the steepest walkable slope would need to reach it.
    spare = reach - rise
    origin = add_scaled(add_scaled(contact.point, up, spare), outward, probe.radius)
    depth = min(spare * probe.slope_cosine / probe.slope_sine, 2.0 * probe.radius)
    ahead = probe.cast(origin, scale(outward, -(probe.radius + depth + TOUCH)), False)
    return ahead is None or probe.walkable(probe.in_plane(ahead.normal))


def is_high_edge(probe: Probe, position: Vec, contact: Contact) -> bool:
    """Whether a contact that looks walkable is an edge above the step height, which a wide foot would roll over."""
    if dot(sub(contact.point, probe.sole(position)), probe.state.up) <= probe.step_height + STEP_GRACE:
        return False
    return is_edge(probe, contact) and not is_step(probe, position, contact)


def is_edge(probe: Probe, contact: Contact) -> bool:
    return dot(contact.normal, probe.upward_face(contact.triangle)) < 0.999999


def _blocks(probe: Probe, contact: Contact, outward: Vec, reach: float) -> bool:
    """The quick answer for a plain wall: the same triangle is still there a whole step higher."""
    origin = add_scaled(add_scaled(contact.point, probe.state.up, reach), outward, TOUCH)
    return ray_time(contact.triangle, origin, scale(outward, -2.0 * TOUCH)) != MISS


def _height_over_ground(probe: Probe, point: Vec, outward: Vec, reach: float) -> float:
    """How far walkable ground lies below a point, looking further out past a sloping riser or a gap."""
    up, distance = probe.state.up, TOUCH / 2.0
    for tried in range(4):
        origin = add_scaled(add_scaled(point, outward, distance), up, TOUCH)
        ground = probe.cast(origin, scale(up, -(reach + TOUCH)), True)
        if ground is not None and probe.walkable(probe.in_plane(ground.normal)):
            return ground.gap - TOUCH
        distance = probe.radius * float(1 << tried) / 4.0
    return 2.0 * reach


def _along_face(probe: Probe, contact: Contact) -> Contact:
    """On an edge, the normal under a round foot would tip the next stride over it; the face's doesn't."""
    face = probe.upward_face(contact.triangle)
    overhangs = probe.brim > 0.0 and is_edge(probe, contact)  # a flat foot stays level until it is off the edge
    contact.normal = face if probe.walkable(face) and not overhangs else probe.state.up
    return contact


def _among_several(probe: Probe, position: Vec, first: Contact) -> Contact | None:
    up = probe.state.up
    contacts = probe.contacts(position, WEDGE_TOUCH)
    sides, holder = Planes(), first
    for contact in contacts:
        if _hidden(contact, contacts):
            continue
        if contact.gap < TOUCH and probe.walkable(contact.normal):
            return _along_face(probe, contact)
        sides.add(contact.normal, 0.0)
        if contact.triangle.mover != STATIC and dot(contact.normal, up) > UPRIGHT:
            holder = contact
    # What is left of a fall between these faces. If it is no steeper than walkable ground, the capsule is held.
    slide = sides.nearest(scale(up, -1.0))
    if length(slide) > probe.slope_sine:
        return None
    return Contact(holder.point, unit(add(up, slide)), 0.0, holder.triangle)


def _hidden(contact: Contact, contacts: list[Contact]) -> bool:
    """Whether it lies in or behind a nearer surface. The seams of a tiled slope would pass for footholds otherwise."""
    for nearer in contacts:
        if nearer.gap < contact.gap - 1e-9 and dot(sub(contact.point, nearer.point), nearer.normal) < TOUCH:
            return True
    return False
