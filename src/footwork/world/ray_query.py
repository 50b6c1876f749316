"""Rays that come tick after tick at nearly the same place, as a move's do when it feels ahead."""

from typing import Final, final

from footwork.geometry.trees.neighbourhood import Neighbourhood
from footwork.geometry.trees.ray import Ray
from footwork.geometry.trees.tree import encloses
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import Vec, add, dot, highest, lowest, offset, scale, sub, zero
from footwork.world.world import Hit, World

# Metres. Longer rays go to the tree; round shorter ones, this much more is gathered to serve the next few.
SHORT: Final = 3.0
MARGIN: Final = 0.3
LOOK_AHEAD: Final = 10.0  # rays' worth of drift


@final
class RayQuery:
    def __init__(self, world: World, neighbourhood: Neighbourhood) -> None:
        self._neighbourhood = neighbourhood
        self._world = world
        self._near: list[Triangle] = []
        self._low = zero()
        self._high = zero()
        self._last_origin = zero()
        self._revision = -1

    def cast(self, origin: Vec, span: Vec) -> Hit | None:
        """The same answer as the world's."""
        world = self._world
        if dot(span, span) > SHORT * SHORT:
            return world.cast(origin, span, True)
        ray = Ray(origin, span, True)
        low, high = ray.bounds()
        if self._revision != world.revision or not encloses(self._low, self._high, low, high):
            drift = sub(origin, self._last_origin)
            ahead = scale(drift, LOOK_AHEAD) if dot(drift, drift) < MARGIN * MARGIN else zero()
            self._low = add(offset(low, -MARGIN), lowest(ahead, zero()))
            self._high = add(offset(high, MARGIN), highest(ahead, zero()))
            self._revision = world.revision
            world.static.gather_near(self._neighbourhood, self._low, self._high, self._near)
        self._last_origin = origin
        ray.among(self._near)
        world.trace_movers(ray)
        return world.hit_of(ray)
