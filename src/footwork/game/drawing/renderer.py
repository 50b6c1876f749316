"""Draws one frame of the world. Everything is placed relative to the eye, so nothing shakes far from the origin."""

from collections.abc import Sequence
from math import dist, radians, tan
from typing import Literal

import numpy as np
import raylib as rl

from footwork.game.drawing.cast import Cast
from footwork.game.drawing.gpu import Floats, Shader, clear_depth, own_drawing, screen_cover
from footwork.game.drawing.gunfire import flash_sprites
from footwork.game.drawing.item import Finish, Item
from footwork.game.drawing.matrices import frame, perspective
from footwork.game.drawing.scenery import Scenery, is_space
from footwork.game.drawing.sprites import Sprite, Sprites
from footwork.game.drawing.sun import TEXEL, TOWARD_SUN, Sun
from footwork.game.effects import Effects
from footwork.game.screen.window import aspect
from footwork.game.surroundings import Surroundings
from footwork.geometry.vector import add_scaled, length, scale, sub, zero
from footwork.view.camera import Camera
from footwork.view.pose import PlatformPose, Pose
from footwork.weapons.hitscan import Target
from footwork.world.level import Level

NEAR = 0.15  # in radii of the player
# The most that far may be of near in one pass, before a depth buffer confuses surfaces a centimetre apart.
DEPTH_RATIO = 4000.0
MAX_BLOBS = 8  # as in surface.glsl
BLOB_REACH = 30.0
AIMED_DIMMING = 0.5  # of the player's own flash, which would hide the target
NO_FOG = 1e9  # metres

Shows = Literal["figure", "hands", "nothing"]  # of the player


class Renderer:
    def __init__(self, level: Level, surroundings: Surroundings) -> None:
        self._level = level
        self._surroundings = surroundings
        self._scenery = Scenery(level)
        self._sprites = Sprites()
        self._sun = Sun()
        self._surface = Shader("place", "surface")
        self._sky = Shader("backdrop", "sky")
        self._cover = screen_cover()

    def draw(
        self,
        camera: Camera,
        platforms: Sequence[PlatformPose],
        cast: Cast,
        shows: Shows,
        ghost: Pose | None,
        effects: Effects,
    ) -> None:
        from_eye, poses = np.eye(4), cast.poses
        from_eye[:3, 3] = scale(camera.eye, -1.0)
        figures, grips = map(list, zip(*map(cast.figure, poses), strict=True))
        held: list[Item] = []
        if shows == "hands":
            held, grips[0] = cast.hands(camera)
        # Characters can pass through each other, and the inside of a head would blind the player.
        apart = [figure for figure, pose in zip(figures[1:], poses[1:], strict=True) if not _surrounds(pose, camera)]
        groups = [held, figures[0], *apart, self._scenery.items(platforms, camera.eye), cast.loose(ghost)]
        groups += [cast.tackle(poses[0], grips[0], thin_rope=shows == "hands"), *map(cast.tackle, poses[1:], grips[1:])]
        hands, own, *rest = [[item._replace(place=from_eye @ item.place) for item in group] for group in groups]
        others = [item for group in rest for item in group]
        view = frame(camera.right, camera.up, scale(camera.forward, -1.0), zero()).T
        items = sorted(own + others if shows == "figure" else others, key=lambda item: max(item.finish, Finish.SEA))
        sprites = cast.sprites(effects, camera, own_flash=shows != "hands")

        with own_drawing():
            sun_view = self._sun.cast([item for item in own + others if item.finish < Finish.SEA], camera)
            rl.rlClearScreenBuffers()
            self._draw_sky(camera)
            self._set_light(camera, sun_view, poses)
            for near, far in self._depth_ranges(camera, poses[0]):
                projection = perspective(camera.fov, aspect(), near, far) @ view
                self._draw_items(items, projection)
                self._sprites.draw(sprites, camera.eye, projection)
                clear_depth()
            # Over the finished world, so that no wall cuts them, and out of the shadow of the player's own head.
            self._surface.use()
            self._surface.set("shadows", 0.0)
            self._draw_items(hands, projection)
            self._sprites.draw(_flash_in_hand(effects, camera, poses[0]) if held else [], camera.eye, projection)

    def _depth_ranges(self, camera: Camera, player: Pose) -> list[tuple[float, float]]:
        """A large level is drawn in two passes, the far part first, each with the whole depth buffer."""
        near = NEAR * player.radius
        far = sum(dist(camera.eye, corner) for corner in self._level.bounds) + 100.0
        if far < 2.0 * DEPTH_RATIO * near:
            return [(near, far)]
        split = near * DEPTH_RATIO / 4.0
        return [(split, far), (near, 1.001 * split)]

    def _draw_sky(self, camera: Camera) -> None:
        spread = tan(radians(camera.fov) / 2.0)
        lens = frame(scale(camera.right, spread * aspect()), scale(camera.up, spread), camera.forward, zero())
        self._sky.use()
        self._sky.set_matrix("lens", lens)
        self._sky.set("toward_sun", *TOWARD_SUN)
        self._sky.set("space", is_space(self._level))
        rl.rlDisableDepthMask()
        self._cover.draw()
        rl.rlEnableDepthMask()

    def _set_light(self, camera: Camera, sun_view: Floats, poses: Sequence[Pose]) -> None:
        shader = self._surface
        shader.use()
        shader.set("toward_sun", *TOWARD_SUN)
        shader.set("shadow_texel", TEXEL)
        shader.set("shadows", 1.0)
        shader.set("eye", *camera.eye)
        shader.set("sky_up", *poses[0].up)
        shader.set("fog_distance", NO_FOG if is_space(self._level) else max(dist(*self._level.bounds) / 4.0, 260.0))
        shader.set_matrix("sun_view", sun_view)
        shader.set_whole("sun_depths", 1)
        rl.rlActiveTextureSlot(1)
        rl.rlEnableTexture(self._sun.depths)
        rl.rlActiveTextureSlot(0)
        nearest = sorted(poses, key=lambda pose: dist(pose.position, camera.eye))[:MAX_BLOBS]
        shader.set_whole("blob_count", len(nearest))
        for index, pose in enumerate(nearest):
            middle = add_scaled(pose.position, pose.up, pose.radius)
            drop = self._surroundings.room(middle, scale(pose.up, -1.0), BLOB_REACH, one_way=True)
            shader.set(f"blobs[{index}]", *sub(middle, camera.eye), pose.radius)
            shader.set(f"blob_drops[{index}]", *pose.up, drop)

    def _draw_items(self, items: list[Item], projection: Floats) -> None:
        shader = self._surface
        shader.use()
        shader.set_matrix("projection", projection)
        for item in items:
            if not item.is_opaque:
                rl.rlDisableDepthMask()
            if item.texture:
                rl.rlEnableTexture(item.texture)
            shader.set_matrix("place", item.place)
            shader.set_whole("finish", item.finish)
            shader.set("tint", *item.tint)
            item.mesh.draw()
        rl.rlEnableDepthMask()


def _flash_in_hand(effects: Effects, camera: Camera, player: Pose) -> list[Sprite]:
    flash = effects.flashes.get(player.id)
    return (
        flash_sprites(flash, camera.muzzle, camera.forward, camera, 1.0 - AIMED_DIMMING * camera.aim) if flash else []
    )


def _surrounds(pose: Pose, camera: Camera) -> bool:
    capsule = Target(pose.id, pose.position, pose.up, pose.radius, pose.height)
    return pose.alive and length(capsule.outward(camera.eye)) < 1.5 * pose.radius
