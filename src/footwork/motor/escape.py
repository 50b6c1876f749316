"""Which ways lead out of a solid that has appeared on a character, without crossing any other."""

from typing import final

from footwork.geometry.sweep import SLOP, Sweep
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import MISS, STATIC, as_triangles, ray_time
from footwork.geometry.vector import Vec, sub
from footwork.motor.probe import Probe
from footwork.world.layout.part import Part


@final
class Escape:
    """A character may leave a solid that its middle is in. Of anything else, it stays on the side that it is on."""

    def __init__(self, probe: Probe, center: Vec) -> None:
        self._probe = probe
        self._center = center
        self._sweep = Sweep()
        self._movers: set[int] = set()
        cutting = [contact.triangle for contact in probe.contacts(probe.state.position, -2.0 * SLOP)]
        # A closed mesh may be a room, unless it cuts into the character.
        for mover in probe.world.solids_in(center, center):
            if _holds(mover.part, mover.to_part(center), any(each.mover == mover.index for each in cutting)):
                self._movers.add(mover.index)
        self._fixed = {grid.piece for grid in probe.world.layout.grids_at(center)}
        for part in probe.world.static.parts_in(center, center):
            cuts = not part.filled and any(each.piece == part.piece for each in cutting)
            if part.kind != "tiles" and _holds(part, center, cuts):
                self._fixed.add(part.piece)

    def is_open(self, start: Vec, end: Vec) -> bool:
        probe, sweep, motion = self._probe, self._sweep, sub(end, start)
        probe.aim(sweep, start, motion)
        low, high = sweep.bounds()
        found: list[Box] = []
        probe.world.static.gather(low, high, found)
        for mover in probe.world.solids_in(low, high):
            if mover.index not in self._movers:
                mover.gather(low, high, found)
        for triangle in as_triangles(found):
            if triangle.one_way or (triangle.mover == STATIC and triangle.piece in self._fixed):
                continue
            if ray_time(triangle, self._center, motion) != MISS:
                return False
            if probe.gap_to(start, triangle) >= -2.0 * SLOP:
                sweep.against_face(triangle)
        sweep.finish()
        return sweep.time >= 1.0 - 1e-6


def _holds(part: Part, point: Vec, cuts: bool) -> bool:
    return part.encloses(point) if cuts else part.fills(point)
