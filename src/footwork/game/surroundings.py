"""The level with its platforms where they are drawn, for the rays of cameras and shadows."""

from collections.abc import Sequence

from footwork.geometry.tree import Box, overlaps
from footwork.geometry.triangle import MISS, as_triangle, ray_time
from footwork.geometry.vector import Vec, add_scaled, offset, scale, zero
from footwork.view.pose import PlatformPose, Pose
from footwork.weapons.hitscan import Target
from footwork.world.level import Level
from footwork.world.world import World


class Surroundings:
    def __init__(self, level: Level) -> None:
        self._world = World(level._layout)

    def follow(self, platforms: Sequence[PlatformPose]) -> None:
        for mover, pose in zip(self._world.movers, platforms, strict=False):
            mover.advance(pose.position, pose.rotation)
            mover.solid = pose.solid

    def room(self, origin: Vec, direction: Vec, reach: float, *, one_way: bool = False) -> float:
        """How far a ray gets, up to `reach`."""
        hit = self._world.cast(origin, scale(direction, reach), one_way)
        return reach if hit is None else hit.distance

    def line_of_fire(self, origin: Vec, direction: Vec, reach: float, others: Sequence[Pose]) -> float:
        """How far a shot gets, up to `reach`."""
        targets = [Target(pose.id, pose.position, pose.up, pose.radius, pose.height) for pose in others if pose.alive]
        wall = self.room(origin, direction, reach, one_way=True)
        return min([wall, *[target.distance_along(origin, direction) for target in targets]])

    def carried(self, pose: Pose) -> Vec:
        """How far the platform under a character has taken it in the last frame."""
        low, high = offset(pose.position, -pose.radius), offset(pose.position, pose.radius)
        origin, span = add_scaled(pose.position, pose.up, pose.radius), scale(pose.up, -2.0 * pose.radius)
        for mover in self._world.movers:
            if mover.solid and overlaps(mover, low, high):
                found: list[Box] = []
                mover.gather_along(origin, span, found)
                if any(ray_time(as_triangle(each), origin, span) != MISS for each in found):
                    return mover.shift(pose.position)
        return zero()
