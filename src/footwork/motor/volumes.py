"""Which volumes a character has touched in a tick, however fast it went or thin they are."""

from typing import Final, cast

from footwork.geometry.closest import to_triangle
from footwork.geometry.rotation import inverse, rotate
from footwork.geometry.sweep import SLOP
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import MISS
from footwork.geometry.vector import Vec, length, sub
from footwork.motor.probe import Probe
from footwork.world.layout.part import Volume

# Metres of overlap that a climber needs, so that one who stands on top of a ladder isn't on it.
LEAST_OVERLAP: Final = 0.002


def touched(probe: Probe, start: Vec) -> list[Volume]:
    """In the order that they were added to the level."""
    found: list[Box] = []
    low, high = probe.bounds(start, probe.state.position)
    probe.world.layout.zones.gather(low, high, found)
    volumes = [cast(Volume, item) for item in found if _touches(probe, start, cast(Volume, item))]
    if len(volumes) > 1:
        volumes.sort(key=_index)
    return volumes


def climbable(probe: Probe) -> Volume | None:
    """One that the capsule overlaps."""
    position = probe.state.position
    foot, axis, reach = probe.foot(position), probe.axis(), probe.radius - LEAST_OVERLAP
    for volume in probe.world.layout.carried_climbables:
        mover = probe.world.movers[volume.mover]
        if mover.solid and _within(volume, mover.to_part(foot), rotate(inverse(mover.rotation), axis), reach):
            return volume
    found: list[Box] = []
    low, high = probe.bounds(position, position)
    probe.world.layout.ladders.gather(low, high, found)
    for item in found:
        if _within(cast(Volume, item), foot, axis, reach):
            return cast(Volume, item)
    return None


def _within(volume: Volume, foot: Vec, axis: Vec, reach: float) -> bool:
    if volume.holds(foot):
        return True
    for triangle in volume.triangles:
        on_axis, point = to_triangle(foot, axis, triangle)
        if length(sub(on_axis, point)) <= reach:
            return True
    return False


def _index(volume: Volume) -> int:
    return volume.piece


def _touches(probe: Probe, start: Vec, volume: Volume) -> bool:
    foot, axis, hit = probe.foot(probe.state.position), probe.axis(), probe.hit
    if _within(volume, foot, axis, probe.radius + 10.0 * SLOP):
        return True
    hit.aim(probe.foot(start), axis, probe.radius, sub(probe.state.position, start))
    for triangle in volume.triangles:
        hit.against_edges(triangle, 0.0)
    return hit.time != MISS
