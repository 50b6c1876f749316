"""Which volumes a character has touched in a tick, however fast it went or thin they are."""

from typing import Final, cast

from footwork.geometry.cylinder import separation
from footwork.geometry.rotation import inverse, rotate
from footwork.geometry.sweep import SLOP
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import MISS
from footwork.geometry.vector import Vec, add_scaled, length, sub, unit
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


def climbable(probe: Probe, position: Vec) -> Volume | None:
    """One that the body would overlap there."""
    foot, axis, brim, reach = probe.foot(position), probe.axis(), probe.brim, probe.rounding - LEAST_OVERLAP
    if reach < SLOP:  # a flat body's rounding is too small to take it from
        inward, lean = SLOP - reach, unit(axis)
        foot, axis = add_scaled(foot, lean, inward), add_scaled(axis, lean, -2.0 * inward)
        brim, reach = brim - inward, SLOP
    for volume in probe.world.layout.carried_climbables:
        mover = probe.world.movers[volume.mover]
        if mover.solid and _within(volume, mover.to_part(foot), rotate(inverse(mover.rotation), axis), brim, reach):
            return volume
    found: list[Box] = []
    low, high = probe.bounds(position, position)
    probe.world.layout.ladders.gather(low, high, found)
    for item in found:
        if _within(cast(Volume, item), foot, axis, brim, reach):
            return cast(Volume, item)
    return None


def _within(volume: Volume, foot: Vec, axis: Vec, brim: float, reach: float) -> bool:
    if volume.holds(foot):
        return True
    for triangle in volume.triangles:  # noqa: SIM110  (a generator is slow when compiled)
        if length(separation(foot, axis, brim, triangle)[0]) <= reach:
            return True
    return False


def _index(volume: Volume) -> int:
    return volume.piece


def _touches(probe: Probe, start: Vec, volume: Volume) -> bool:
    foot, axis, hit = probe.foot(probe.state.position), probe.axis(), probe.hit
    if _within(volume, foot, axis, probe.brim, probe.rounding + 10.0 * SLOP):
        return True
    probe.aim(hit, start, sub(probe.state.position, start))
    for triangle in volume.triangles:
        hit.against_edges(triangle, 0.0)
    return hit.time != MISS
