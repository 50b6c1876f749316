"""The picture of a planar game, from the side: its camera, what is in view, its names and the crosshair."""

from collections.abc import Callable, Container
from dataclasses import replace
from math import dist
from typing import NamedTuple

from footwork.game.controls.bindings import Bindings
from footwork.game.models.pieces import Finish, Model
from footwork.game.models.place import ORIGIN, Place, Z, measuring
from footwork.game.models.sprites import Sprite
from footwork.game.playable import Playable
from footwork.game.scene.scene import Crosshair, Scene
from footwork.geometry.vector import Vec, add_scaled, scale
from footwork.view.pose import Pose
from footwork.view.side_camera import Frame, Pair, SideCamera, angle_of, view_height
from footwork.world.level import layout_of

STICK_SIGHT = 0.2  # of the view's height: how far off the crosshair is when no pointer places it
DEAD_ZONE = 1.5  # in radii of the player
BOLDNESS = 2.0  # of ropes and arrows, which at their true size would be a pixel wide
IN_FRONT = (Finish.GHOST, Finish.TINTED)
INK = 0.0022  # of the view's height, round a character


class DrawList2D(NamedTuple):
    """One frame. A front subtracts the eye from each position."""

    eye: Vec  # the middle of the view
    projection: Place
    seconds: float
    shows_art: bool
    sky_lens: Place
    sky_travel: Pair  # across, and up from the level's floor, in heights of the view
    toward_sun: Vec
    ink: float  # metres
    platforms: dict[int, Place]
    pictures: list[tuple[int, Place]]  # the entities that are drawn with their own art, by id
    groups: list[list[Model]]  # from the back, each over all before it, so that characters who overlap don't merge
    sprites: list[Sprite]


class Scene2D(Scene):
    def __init__(self, game: Playable, bindings: Bindings, aspect: Callable[[], float]) -> None:
        super().__init__(game, bindings, aspect)
        self.pointer: Pair | None = None  # while it is what aims
        self._camera = SideCamera(game.level)
        self._camera.dead_zone = DEAD_ZONE * game.profile.body.radius
        self._shows_art = True
        self.pictured: Container[int] = ()  # the entities that the front has art for
        self.follow(0.0)

    @property
    def has_aim(self) -> bool:
        return bool(self._game.profile.weapons or self._reach)

    def switch(self) -> None:
        self._shows_art = not self._shows_art

    def draw_list(self) -> DrawList2D:
        frame, objects, level_angle = self.frame, self._objects, angle_of(self.level.up)
        groups = [objects.world_models(self._ghost, self._in_view, BOLDNESS)]
        for pose in reversed(objects.poses):  # the player is in front
            figure, hand = objects.figure(pose) if self._in_view(pose.center, 2.0 * pose.height) else ([], pose.center)
            groups.append(objects.equipment(pose, hand, BOLDNESS) + figure)
        # Sprites are made to face a 3D camera, so they get one that looks at the plane from afar.
        afar = add_scaled(frame.center, Z, frame.height)
        camera = replace(self._game.camera, eye=afar, forward=scale(Z, -1.0), up=frame.up, right=frame.right)
        entities, dots, pictures = self._entities.drawn(camera, self._in_view, self.pictured if self._shows_art else ())
        # Characters are in front of what is opaque, and inside what isn't.
        groups.insert(0, [each for each in entities if each.finish not in IN_FRONT])
        groups.append([each for each in entities if each.finish in IN_FRONT])
        # The sky has the level's own up as Y.
        upright = Frame(ORIGIN, level_angle, frame.height, 1.0)
        turned = Frame(ORIGIN, frame.angle - level_angle, 1.0, 1.0)
        (right, down), (_, floor) = upright.to_screen(frame.center), upright.to_screen(self.level.bounds[0])
        zoom = 2.0 / frame.height
        return DrawList2D(
            eye=frame.center,
            projection=measuring(scale(frame.right, zoom / frame.aspect), scale(frame.up, zoom), scale(Z, -0.1 * zoom)),
            seconds=self._seconds,
            shows_art=self._shows_art,
            sky_lens=(scale(turned.right, frame.aspect / 2.0), scale(turned.up, 0.5), ORIGIN, ORIGIN),
            sky_travel=(right, floor - down),
            toward_sun=add_scaled(add_scaled(scale(Z, 0.55), frame.right, 0.45), frame.up, 0.7),
            ink=INK * frame.height,
            platforms={index: place for index, place in self._platform_places().items() if self._shows(index)},
            pictures=pictures,
            groups=groups,
            sprites=dots + objects.sprites(self.effects, camera, own_flash=True),
        )

    def crosshair(self) -> Crosshair | None:
        player, reach = self._game.player, self._reach
        if not self.has_aim:
            return None
        ahead = add_scaled(player.eye, player.look, STICK_SIGHT * self.frame.height)
        in_reach = reach > 0.0 and self.queries.ray_distance(player.eye, player.look, reach) < reach
        return self._crosshair_at(self.pointer or self.frame.to_screen(ahead), in_reach)

    def _take_edits(self) -> None:
        super()._take_edits()
        self._camera.fit(self.level)
        parts = layout_of(self.level).moving_parts
        self._reaches = [dist(part.low, part.high) + dist(part.low, part.pivot) for part in parts]

    def _follow_player(self, dt: float) -> Vec:
        game, turns = self._game, self.settings.camera_turn
        self.frame = self._camera.follow(game.player, view_height(game.profile), self._aspect(), turns, dt)
        self.screen_up = self.frame.up
        return game.player.muzzle

    def _over_head(self, pose: Pose) -> Pair | None:
        head = add_scaled(pose.center, self.frame.up, 0.5 * pose.height + pose.radius)
        return self.frame.to_screen(head) if self._in_view(head, pose.height) else None

    def _shows(self, platform: int) -> bool:
        known = platform < len(self._reaches)
        return known and self._in_view(self._platforms[platform].position, self._reaches[platform] + self.frame.height)

    def _in_view(self, center: Vec, radius: float) -> bool:
        (right, down), margin = self.frame.to_screen(center), radius / self.frame.height
        return abs(right) < self.frame.aspect / 2.0 + margin and abs(down) < 0.5 + margin
