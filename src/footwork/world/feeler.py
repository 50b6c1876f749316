"""Rays that come tick after tick at nearly the same place, as a move's do when it feels ahead."""

from typing import Final, final

from footwork.geometry.tree import Box, crossed_among, encloses
from footwork.geometry.vector import Vec, add, dot, highest, lowest, offset, zero
from footwork.world.world import Hit, World

# Metres. Longer rays go to the tree; round shorter ones, this much more is gathered to serve the next few.
SHORT: Final = 3.0
MARGIN: Final = 0.45


@final
class Feeler:
    def __init__(self, world: World) -> None:
        self._world = world
        self._near: list[Box] = []
        self._found: list[Box] = []
        self._low = zero()
        self._high = zero()
        self._revision = -1

    def cast(self, origin: Vec, span: Vec) -> Hit | None:
        """The same answer as the world's."""
        world, end = self._world, add(origin, span)
        if dot(span, span) > SHORT * SHORT:
            return world.cast(origin, span, True)
        low, high = offset(lowest(origin, end), -1e-6), offset(highest(origin, end), 1e-6)
        if self._revision != world.revision or not encloses(self._low, self._high, low, high):
            self._low, self._high, self._revision = offset(low, -MARGIN), offset(high, MARGIN), world.revision
            self._near.clear()
            world.static.gather(self._low, self._high, self._near)
        if not (self._near or world.movers):
            return None
        self._found.clear()
        crossed_among(self._near, origin, span, self._found)
        return world.cast_among(self._found, origin, span, True)
