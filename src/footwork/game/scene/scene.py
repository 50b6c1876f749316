"""What the picture of a game has, whether it is seen in 3D or from the side."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from footwork.character.event import Event
from footwork.game.controls.bindings import Bindings
from footwork.game.hud.combat import shown_name
from footwork.game.models.place import Place, placed
from footwork.game.playable import Playable
from footwork.game.scene.effects import Effects
from footwork.game.scene.entities import SceneEntities
from footwork.game.scene.objects import SceneObjects
from footwork.game.scene.queries import WorldQueries
from footwork.geometry.vector import Vec, length, sub
from footwork.moves.blast import BlastSettings
from footwork.moves.hook import HookSettings
from footwork.view.entities import EntityPose
from footwork.view.pose import Pose
from footwork.view.side_camera import Pair
from footwork.world.level import layout_of


class Crosshair(NamedTuple):
    at: Pair
    in_reach: bool  # of a hook or a blast that is ready


class Scene(ABC):
    """It is for the level that the game had when it was made.

    A place on the screen is (right, down) from its middle, in its heights. `aspect` gives its width in those.
    """

    def __init__(self, game: Playable, bindings: Bindings, aspect: Callable[[], float]) -> None:
        self._game, self.level, self._aspect = game, game.level, aspect
        self.settings = bindings
        self.queries = WorldQueries(game.level)
        self.effects = Effects()
        self.rival: Pose | None = None  # a recording's ghost
        self.screen_up: Vec | None = None  # in the world, for a side view
        self.has_goal = False
        self._seconds = 0.0
        self._revision = -1  # of the level, as last seen
        self._objects = SceneObjects(self.queries)
        self._entities = SceneEntities(game.level, game.profile.weapons)

    def follow(self, dt: float, events: Sequence[Event] = (), ghost: Vec | None = None) -> None:
        """Catch up with the game, after it has been updated. `ghost` is where a server last had the player."""
        game = self._game
        self._seconds += dt
        if self._revision != self.level.revision:
            self._revision = self.level.revision
            self._take_edits()
        # On the player it would only be in the way.
        apart = ghost is not None and length(sub(ghost, game.player.position)) > 0.2 * game.player.radius
        self._ghost = replace(game.player, position=ghost) if ghost and apart else self.rival
        self._platforms, self._others = game.platforms, game.others
        self._entities.follow(game.entities, dt)
        self.queries.follow(self._platforms, list(self._entities.tangible.values()))
        poses = [game.player, *self._others]
        self._objects.follow(game, poses, events, dt)
        muzzles = {pose.id: pose.muzzle for pose in poses} | {game.player.id: self._follow_player(dt)}
        self.effects.update(dt, events, muzzles, game.profile.weapons)

    def restart(self) -> None:
        self.effects = Effects()
        self._objects.restart()

    @property
    def carries(self) -> Mapping[int, Vec]:
        """The velocity of the ground under each character, by its id."""
        return self._objects.carries

    @property
    def match(self) -> EntityPose | None:
        return self._entities.match

    def usable(self) -> EntityPose | None:
        """What the use key would work on."""
        player = self._game.player
        return self._entities.tangible.get(self.queries.faced(player)) if player.alive else None

    def name_tags(self) -> list[tuple[str, Pair]]:
        """The names of those who can be seen, each with the place over its head."""
        named = [pose for pose in self._others if pose.name and pose.alive]
        return [(shown_name(pose.name, pose.id), at) for pose in named if (at := self._over_head(pose))]

    def _take_edits(self) -> None:
        self.has_goal = any(volume.kind == "goal" for volume in layout_of(self.level).volumes)

    @abstractmethod
    def switch(self) -> None:
        """To its other way of showing the game."""

    @abstractmethod
    def crosshair(self) -> Crosshair | None: ...

    @abstractmethod
    def _follow_player(self, dt: float) -> Vec:
        """Move the camera. Returns where the player's muzzle is drawn."""

    @abstractmethod
    def _over_head(self, pose: Pose) -> Pair | None: ...

    @property
    def _reach(self) -> float:
        """Of the hook or the blast. It is zero with neither."""
        settings = [move.settings for move in self._game.profile.moves.values()]
        return max([0.0, *[each.range for each in settings if isinstance(each, HookSettings | BlastSettings)]])

    def _crosshair_at(self, place: Pair, in_reach: bool) -> Crosshair:
        shown = self._game.player.shown
        return Crosshair(place, in_reach and ("hook.head" in shown or shown.get("blast.ready", False)))

    def _platform_places(self) -> dict[int, Place]:
        """By index, for those that are in play."""
        platforms = enumerate(self._platforms)
        return {index: placed(at.rotation, at.pivot, at.position) for index, at in platforms if at.solid}
