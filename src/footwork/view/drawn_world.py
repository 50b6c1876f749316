"""The level with its moving parts and entities where they are drawn, for rays from the picture."""

from collections.abc import Collection, Sequence
from typing import Protocol

from footwork.argument_types import Ignorable, VectorLike
from footwork.character.queries.casting import cast
from footwork.view.entities import EntityPose, spec_of
from footwork.view.pose import PlatformPose, Pose
from footwork.world.layout.spec import FIRST_ENTITY
from footwork.world.level import Level, layout_of
from footwork.world.mover import Mover
from footwork.world.world import Hit, World


class DrawnWorld:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.world = World(layout_of(level))
        self._poses: dict[int, EntityPose] = {}

    def follow(self, platforms: Sequence[PlatformPose], entities: Sequence[EntityPose]) -> None:
        """A mover's `shift` is then how far it has gone since the last call."""
        world = self.world
        world.refresh()
        world.rest()
        for mover, platform in zip(world.movers, platforms, strict=False):
            self._place(mover, platform)
        before, self._poses = self._poses, {pose.id: pose for pose in entities}
        for identity in world.by_id.keys() - self._poses.keys():
            if identity >= FIRST_ENTITY:
                world.remove(world.by_id[identity])
        for pose in entities:
            if pose is not before.get(pose.id):
                if pose.id not in world.by_id:
                    world.add(Mover(spec_of(pose)))
                self._place(world.by_id[pose.id], pose)

    def _place(self, mover: Mover, pose: PlatformPose | EntityPose) -> None:
        mover.solid = pose.solid
        self.world.file(mover)
        self.world.move(mover, pose.position, pose.rotation)


class Drawn(Protocol):
    @property
    def level(self) -> Level: ...
    @property
    def player(self) -> Pose: ...
    @property
    def others(self) -> Sequence[Pose]: ...
    @property
    def platforms(self) -> Sequence[PlatformPose]: ...
    @property
    def entities(self) -> Sequence[EntityPose]: ...


class DrawnRays:
    """A game's `raycast`. The world is brought up to date once for each picture that is asked about."""

    def __init__(self, game: Drawn) -> None:
        self._game = game
        self._drawn: DrawnWorld | None = None
        self._picture: object = None

    def cast(
        self,
        picture: object,
        origin: VectorLike,
        direction: VectorLike,
        reach: float,
        radius: float,
        characters: bool,
        ignore: Collection[Ignorable],
    ) -> Hit | None:
        game = self._game
        if self._drawn is None or self._drawn.level is not game.level:
            self._drawn, self._picture = DrawnWorld(game.level), None
        if picture != self._picture:
            self._drawn.follow(game.platforms, game.entities)
            self._picture = picture
        living = [pose for pose in [game.player, *game.others] if pose.alive] if characters else []
        return cast(self._drawn.world, *self._drawn.world.ray(origin, direction, reach), radius, living, ignore)
