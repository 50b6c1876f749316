"""The picture of a 3D game: its camera, what is in view, its characters' names and the crosshair."""

from collections.abc import Callable
from dataclasses import replace
from math import dist, hypot, radians, tan
from typing import NamedTuple

from footwork.character.queries.hitbox import Hitbox
from footwork.game.controls.bindings import Bindings
from footwork.game.models.gunfire import flash_sprites
from footwork.game.models.pieces import Model
from footwork.game.models.place import ORIGIN, Place, measuring
from footwork.game.models.sprites import Sprite
from footwork.game.playable import Playable
from footwork.game.scene.entities import InView
from footwork.game.scene.scene import Crosshair, Scene
from footwork.game.scene.sun import sun_view
from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add_scaled, dot, length, scale, sub, unit
from footwork.view.boom import Boom, Sight
from footwork.view.camera import Camera
from footwork.view.pose import Pose
from footwork.view.side_camera import Pair
from footwork.world.level import Level, layout_of

NAME_RANGE = 60.0  # metres
SIGHT = 50.0  # metres at which the crosshair of a weapon with no range of its own is drawn
NEAR = 0.15  # in radii of the player
# The most that far may be of near in one pass, before a depth buffer confuses surfaces a centimetre apart.
DEPTH_RATIO = 4000.0
MAX_BLOBS = 8  # as in surface.glsl
BLOB_REACH = 30.0
SHADOW_RANGE = 8.0
AIMED_DIMMING = 0.5  # of the player's own flash, which would hide the target
# Third person, in radii of the player so that the view suits a body of any size.
BOOM, RAISE = 13.0, 2.0
SHOULDER = 2.4  # to the right, when armed, so that the head doesn't hide the target
NARROWING = 0.85  # of the first-person field of view
# A small planet falls away below the look, so there the camera stands back and looks down by some degrees more.
PLANET_BOOM, PLANET_TILT = 19.0, 20.0


class DrawList3D(NamedTuple):
    """One frame. A front subtracts the eye from each position, so that nothing shakes far from the origin."""

    eye: Vec
    view: Place
    fov: float
    seconds: float
    depth_ranges: list[tuple[float, float]]  # near and far, for each pass
    sky_lens: Place
    sky_up: Vec
    sun_view: Place
    # For the spot under each character: its foot from the eye and its radius, then its up and the drop to the ground.
    blobs: list[tuple[tuple[float, ...], tuple[float, ...]]]
    platforms: dict[int, Place]
    models: list[Model]
    shadows: list[Model]  # not seen, but for their shadows
    sprites: list[Sprite]
    # Drawn over the finished world, so that no wall cuts them, and out of the shadow of the player's own head.
    hands: list[Model]
    hand_sprites: list[Sprite]


def is_space(level: Level) -> bool:
    """With no down of its own, it has stars for a sky."""
    return not layout_of(level).gravity.has_default


class Scene3D(Scene):
    def __init__(self, game: Playable, bindings: Bindings, aspect: Callable[[], float], first_person: bool) -> None:
        super().__init__(game, bindings, aspect)
        self.third_person = not first_person
        self._boom = Boom()
        self._boom.raycast = self.queries.ball_cast
        self.follow(0.0)

    def switch(self) -> None:
        self.third_person = not self.third_person

    def draw_list(self) -> DrawList3D:
        camera, objects, player, ghost = self.camera, self._objects, self._game.player, self._ghost
        own, hand = objects.figure(player)
        hands, hand = ([], hand) if self.third_person else objects.hands(camera)
        if ghost and not self.third_person and length(sub(ghost.center, camera.eye)) < ghost.height:
            ghost = None  # it would surround the camera
        models = objects.equipment(player, hand, thin_rope=not self.third_person)
        for pose in self._others:
            figure, hand = objects.figure(pose)
            # Characters can pass through each other, and the inside of a head would blind the player.
            models += objects.equipment(pose, hand) + ([] if _surrounds(pose, camera) else figure)
        # From too near, the player's own figure would fill the view.
        shows_own = self.third_person and length(sub(camera.eye, self._game.camera.eye)) >= 2.0 * player.radius
        flash, spread = self.effects.flashes.get(player.id) if hands else None, tan(radians(camera.fov) / 2.0)
        brightness = 1.0 - AIMED_DIMMING * camera.aim
        entities, dots, _ = self._entities.drawn(camera, self._view_test(spread))
        nearest = sorted(objects.poses, key=lambda pose: dist(pose.position, camera.eye))
        return DrawList3D(
            eye=camera.eye,
            view=measuring(camera.right, camera.up, scale(camera.forward, -1.0)),
            fov=camera.fov,
            seconds=self._seconds,
            depth_ranges=self._depth_ranges(),
            sky_lens=(scale(camera.right, spread * self._aspect()), scale(camera.up, spread), camera.forward, ORIGIN),
            sky_up=player.up,
            sun_view=sun_view(camera),
            blobs=[self._blob(pose) for pose in nearest[:MAX_BLOBS]],
            platforms=self._platform_places(),
            models=(own if shows_own else []) + models + objects.world_models(ghost) + entities,
            shadows=[] if shows_own else own,
            sprites=dots + objects.sprites(self.effects, camera, own_flash=self.third_person),
            hands=hands,
            hand_sprites=flash_sprites(flash, camera.muzzle, camera.forward, camera, brightness) if flash else [],
        )

    def crosshair(self) -> Crosshair | None:
        """On what the character's own eye looks at, which in third person is off the middle of the screen."""
        game, eyes, reach = self._game, self._game.camera, self._reach
        distance = self.queries.ray_distance(eyes.eye, eyes.forward, reach) if reach else 0.0
        in_reach = distance < reach
        if not self.third_person:
            return self._crosshair_at((0.0, 0.0), in_reach)
        if weapon := game.profile.weapons.get(game.player.weapon):
            sight = getattr(weapon, "range", SIGHT)
            distance = self.queries.line_of_fire(eyes.eye, eyes.forward, sight, self._others)
        elif not reach:
            return None
        offset = sub(add_scaled(eyes.eye, eyes.forward, distance), self.camera.eye)
        return self._crosshair_at(self._on_screen(offset), in_reach) if dot(offset, self.camera.forward) > 0.0 else None

    def _follow_player(self, dt: float) -> Vec:
        game, settings = self._game, self.settings
        level = self.third_person or not settings.camera_roll
        eyes = game.camera.without(roll=level, bob=not settings.weapon_bob, kick=not settings.camera_kick)
        self.camera = self._from_behind(eyes, game.player, dt) if self.third_person else eyes
        return game.player.muzzle if self.third_person else eyes.muzzle

    def _from_behind(self, eyes: Camera, player: Pose, dt: float) -> Camera:
        """As `Camera.follow`, but for a replay too, and for a bot whose aim mustn't be turned."""
        on_planets, fov = is_space(self.level), NARROWING * eyes.fov
        tilt = about(eyes.right, -PLANET_TILT * dot(eyes.up, player.up) ** 2 if on_planets else 0.0)
        forward, up = rotate(tilt, eyes.forward), rotate(tilt, eyes.up)
        arm = scale((SHOULDER if player.weapon else 0.0, RAISE, PLANET_BOOM if on_planets else BOOM), player.radius)
        self._boom.follow(Sight(player, eyes.eye, player.forward), dt)
        eye = self._boom.end(forward, eyes.right, fov, arm, 2.0 * NEAR * player.radius)
        return replace(eyes, eye=eye, forward=forward, up=up, fov=fov)

    def _over_head(self, pose: Pose) -> Pair | None:
        camera = self.camera
        head = sub(add_scaled(pose.position, pose.up, pose.height - 0.5 * pose.radius), camera.eye)
        tag, distance = add_scaled(head, pose.up, pose.radius), length(head)
        if dot(tag, camera.forward) < pose.radius or distance > NAME_RANGE:
            return None
        return None if self.queries.ray_distance(camera.eye, unit(head), distance) < distance else self._on_screen(tag)

    def _view_test(self, spread: float) -> InView:
        """For a cone round the view, and all that is near enough to throw a shadow into it."""
        eye, (x, y, z) = self.camera.eye, self.camera.forward
        cosine = 1.0 / hypot(1.0, spread, spread * self._aspect())

        def in_view(at: Vec, radius: float) -> bool:
            ahead, away = (at[0] - eye[0]) * x + (at[1] - eye[1]) * y + (at[2] - eye[2]) * z, dist(at, eye)
            return away < SHADOW_RANGE or ahead + 2.0 * radius > cosine * away

        return in_view

    def _on_screen(self, offset: Vec) -> Pair:
        """`offset` is from the camera, and in front of it."""
        camera = self.camera
        height = 2.0 * dot(offset, camera.forward) * tan(radians(camera.fov) / 2.0)
        return dot(offset, camera.right) / height, -dot(offset, camera.up) / height

    def _depth_ranges(self) -> list[tuple[float, float]]:
        """A large level is drawn in two passes, the far part first, each with the whole depth buffer."""
        near = NEAR * self._game.player.radius
        far = sum(dist(self.camera.eye, corner) for corner in self.level.bounds) + 100.0
        if far < 2.0 * DEPTH_RATIO * near:
            return [(near, far)]
        split = near * DEPTH_RATIO / 4.0
        return [(split, far), (near, 1.001 * split)]

    def _blob(self, pose: Pose) -> tuple[tuple[float, ...], tuple[float, ...]]:
        middle = add_scaled(pose.position, pose.up, pose.radius)
        drop = self.queries.ray_distance(middle, scale(pose.up, -1.0), BLOB_REACH, one_way=True)
        return (*sub(middle, self.camera.eye), pose.radius), (*pose.up, drop)


def _surrounds(pose: Pose, camera: Camera) -> bool:
    capsule = Hitbox(pose.id, pose.position, pose.up, pose.radius, pose.height)
    return pose.alive and length(capsule.outward(camera.eye)) < 1.5 * pose.radius
