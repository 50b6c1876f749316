"""The level with its platforms and entities where they are drawn, for the rays of cameras and shadows."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from footwork.character.queries.casting import cast_solids
from footwork.character.queries.hitbox import Hitbox
from footwork.entity.meeting import faced
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import MISS, STATIC, as_triangle, ray_time
from footwork.geometry.vector import Vec, add_scaled, offset, scale, unit, zero
from footwork.view.drawn_world import DrawnWorld
from footwork.view.entities import EntityPose
from footwork.view.pose import PlatformPose, Pose
from footwork.world.layout.part import Volume
from footwork.world.level import Level
from footwork.world.world import Hit

PROBE = 0.5  # metres each side of a surface, which is drawn up to a tick away from where it was struck


class Pin(NamedTuple):
    """A point that rides a part."""

    part: int
    local: Vec


class WorldQueries:
    def __init__(self, level: Level) -> None:
        self._drawn = DrawnWorld(level)
        self._world = self._drawn.world

    def follow(self, platforms: Sequence[PlatformPose], entities: Sequence[EntityPose] = ()) -> None:
        self._drawn.follow(platforms, entities)

    def ray_distance(self, origin: Vec, direction: Vec, reach: float, *, one_way: bool = False) -> float:
        """How far a ray gets, up to `reach`."""
        hit = self._world.cast(origin, scale(direction, reach), one_way)
        return reach if hit is None else hit.distance

    def ball_cast(
        self, origin: Vec, direction: Vec, reach: float, *, radius: float = 0.0, characters: bool = False
    ) -> Hit | None:
        """For the camera's boom, which no character stops."""
        return cast_solids(self._world, origin, scale(unit(direction), reach), radius, set())

    def line_of_fire(self, origin: Vec, direction: Vec, reach: float, others: Sequence[Pose]) -> float:
        """How far a shot gets, up to `reach`."""
        targets = [Hitbox(pose.id, pose.position, pose.up, pose.radius, pose.height) for pose in others if pose.alive]
        wall = self.ray_distance(origin, direction, reach, one_way=True)
        return min([wall, *[target.distance_along(origin, direction) for target in targets]])

    def carry(self, pose: Pose, dt: float) -> Vec:
        """The part of a character's velocity that a platform or a conveyor gave it in the last frame."""
        ground = self._world.cast(*_under(pose), True) if pose.grounded else None
        flow = zero() if ground is None else self._world.flow(ground.part, ground.piece or 0)
        return add_scaled(flow, self.carried(pose), 1.0 / dt) if dt > 0.0 else flow

    def carried(self, pose: Pose) -> Vec:
        """How far the platform under a character has taken it in the last frame."""
        origin, span = _under(pose)
        low, high = offset(pose.position, -pose.radius), offset(pose.position, pose.radius)
        for mover in self._world.solids_in(low, high):
            found: list[Box] = []
            mover.gather_along(origin, span, found)
            if any(ray_time(as_triangle(each), origin, span) != MISS for each in found):
                return mover.shift(pose.position)
        return zero()

    def part_at(self, point: Vec, normal: Vec) -> int:
        hit = self._world.cast(add_scaled(point, normal, PROBE), scale(normal, -2.0 * PROBE), True)
        return STATIC if hit is None else hit.part

    def pin(self, point: Vec, part: int) -> Pin:
        mover = self._world.mover(part)
        return Pin(part, point if mover is None else mover.to_part(point))

    def place_of(self, pin: Pin) -> Vec | None:
        """None while its part is out of play."""
        mover = self._world.mover(pin.part)
        if mover is None:
            return pin.local if pin.part == STATIC else None
        return mover.to_world(pin.local) if mover.solid else None

    def faced(self, pose: Pose) -> int:
        """The id of the entity that `USE` would work on, or `STATIC`."""
        foot, axis = add_scaled(pose.position, pose.up, pose.radius), scale(pose.up, pose.height - 2.0 * pose.radius)
        return faced(self._world, pose, pose.forward, foot, axis, pose.radius)

    def is_at_climbable(self, pose: Pose) -> bool:
        """Whether the middle of a character is in one."""
        layout, center = self._world.layout, pose.center
        found: list[Box] = []
        layout.ladders.gather(center, center, found)
        carried = [(each, self.pin(center, each.mover).local) for each in layout.carried_climbables]
        return any(isinstance(each, Volume) and each.holds(at) for each, at in [*product(found, [center]), *carried])


def _under(pose: Pose) -> tuple[Vec, Vec]:
    """The origin and the span of a ray from its foot to its ground."""
    return add_scaled(pose.position, pose.up, pose.radius), scale(pose.up, -2.0 * pose.radius)
