"""Which volumes a character has touched in a tick, however fast it went or thin they are."""

from typing import cast

from footwork.geometry.closest import to_triangle
from footwork.geometry.sweep import SLOP
from footwork.geometry.tree import Box
from footwork.geometry.triangle import MISS
from footwork.geometry.vector import Vec, length, sub
from footwork.motor.probe import Probe
from footwork.world.part import Volume


def touched(probe: Probe, start: Vec) -> list[Volume]:
    """In the order that they were added to the level."""
    found: list[Box] = []
    low, high = probe.bounds(start, probe.state.position)
    probe.world.layout.volume_tree().gather(low, high, found)
    volumes = [cast(Volume, item) for item in found if _touches(probe, start, cast(Volume, item))]
    if len(volumes) > 1:
        volumes.sort(key=_index)
    return volumes


def _index(volume: Volume) -> int:
    return volume.index


def _touches(probe: Probe, start: Vec, volume: Volume) -> bool:
    foot, axis, hit = probe.foot(probe.state.position), probe.axis(), probe.hit
    if volume.holds(foot):
        return True
    hit.aim(probe.foot(start), axis, probe.radius, sub(probe.state.position, start))
    for triangle in volume.triangles:
        on_axis, point = to_triangle(foot, axis, triangle)
        if length(sub(on_axis, point)) <= probe.radius + 10.0 * SLOP:
            return True
        hit.against_edges(triangle, 0.0)
    return hit.time != MISS
