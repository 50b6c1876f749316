"""Draws one frame of the world. Everything is placed relative to the eye, so nothing shakes far from the origin."""

from collections.abc import Mapping, Sequence
from math import dist, radians, tan
from typing import Any, Literal

import numpy as np
import raylib as rl

from footwork.game.drawing.figure import Figure, ghost_items
from footwork.game.drawing.gpu import Floats, Mesh, Shader, gl_function
from footwork.game.drawing.gunfire import effect_sprites, flash_sprites
from footwork.game.drawing.guns import gun_meshes
from footwork.game.drawing.hands import Hands
from footwork.game.drawing.hook import hook_items
from footwork.game.drawing.item import Finish, Item
from footwork.game.drawing.matrices import frame, perspective
from footwork.game.drawing.pieces import Shapes
from footwork.game.drawing.scenery import Scenery
from footwork.game.drawing.sprites import Sprite, Sprites
from footwork.game.drawing.sun import TEXEL, TOWARD_SUN, Sun
from footwork.game.effects import Effects, style_of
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
GL_DEPTH_BUFFER_BIT = 0x0100

Shows = Literal["figure", "hands", "nothing"]  # of the player


class Renderer:
    def __init__(self, level: Level, surroundings: Surroundings) -> None:
        self._level = level
        self._surroundings = surroundings
        self._scenery = Scenery(level)
        self._shapes = Shapes()
        self._figures: dict[int, Figure] = {}
        self._hands = Hands(self._shapes)
        self._guns, self._sprites = gun_meshes(), Sprites()
        self._held: dict[int, Mesh] = {}
        self._sun = Sun()
        self._surface = Shader("place", "surface")
        self._sky = Shader("backdrop", "sky")
        cover = np.array([(-1.0, -1.0, 0.0), (3.0, -1.0, 0.0), (-1.0, 3.0, 0.0)])
        self._cover = Mesh(cover, cover, cover)
        self._clear = gl_function("glClear", "unsigned")
        self._poses: Sequence[Pose] = ()

    def follow(self, poses: Sequence[Pose], weapons: Mapping[str, Any], dt: float) -> None:
        """Animate the characters. The player comes first."""
        self._poses = poses
        self._held = {pose.id: self._guns[style_of(weapons, pose.weapon)] for pose in poses if pose.weapon}
        self._hands.follow(poses[0], dt)
        self._figures = {pose.id: self._figures.get(pose.id) or Figure(self._shapes, pose) for pose in poses}
        for pose in poses:
            self._figures[pose.id].follow(pose, self._surroundings.carried(pose), dt)

    def draw(
        self, camera: Camera, platforms: Sequence[PlatformPose], shows: Shows, ghost: Pose | None, effects: Effects
    ) -> None:
        from_eye = np.eye(4)
        from_eye[:3, 3] = scale(camera.eye, -1.0)
        built = [figure.build(self._held.get(identity)) for identity, figure in self._figures.items()]
        figures, grips = map(list, zip(*built, strict=True))
        held: list[Item] = []
        if shows == "hands":
            held, grips[0] = self._hands.build(camera, self._poses[0], self._held.get(self._poses[0].id))
        # Characters can pass through each other, and the inside of a head would blind the player.
        apart = [
            figure for figure, pose in zip(figures[1:], self._poses[1:], strict=True) if not _surrounds(pose, camera)
        ]
        groups = [held, figures[0], *apart, self._scenery.items(platforms, camera.eye)]
        groups += [hook_items(self._shapes, pose, grip) for pose, grip in zip(self._poses, grips, strict=True)]
        groups += [ghost_items(self._shapes, ghost)] if ghost else []
        hands, own, *rest = [[item._replace(place=from_eye @ item.place) for item in group] for group in groups]
        others = [item for group in rest for item in group]
        aspect = max(rl.GetRenderWidth(), 1) / max(rl.GetRenderHeight(), 1)

        rl.rlDrawRenderBatchActive()
        rl.rlDisableBackfaceCulling()
        rl.rlEnableDepthTest()
        sun_view = self._sun.cast([item for item in own + others if item.finish < Finish.SEA], camera)
        rl.rlClearScreenBuffers()
        self._draw_sky(camera, aspect)
        self._set_light(camera, sun_view)
        view = frame(camera.right, camera.up, scale(camera.forward, -1.0), zero()).T
        items = sorted(own + others if shows == "figure" else others, key=lambda item: max(item.finish, Finish.SEA))
        own_flash, other_flashes = self._flashes(effects, camera, shows)
        sprites = effect_sprites(effects, camera) + other_flashes
        for near, far in self._depth_ranges(camera):
            projection = perspective(camera.fov, aspect, near, far) @ view
            self._draw_items(items, projection)
            self._sprites.draw(sprites, camera.eye, projection)
            self._clear(GL_DEPTH_BUFFER_BIT)
        # Over the finished world, so that no wall cuts them, and out of the shadow of the player's own head.
        self._surface.use()
        self._surface.set("shadows", 0.0)
        self._draw_items(hands, projection)
        self._sprites.draw(own_flash, camera.eye, projection)
        rl.rlDisableVertexArray()
        rl.rlDisableShader()
        rl.rlDisableDepthTest()

    def _flashes(self, effects: Effects, camera: Camera, shows: Shows) -> tuple[list[Sprite], list[Sprite]]:
        """The one that is drawn with the player's hands, and those that are in the world."""
        in_hand, in_world = [], []
        for pose in self._poses:
            flash = effects.flashes.get(pose.id) if pose.alive else None
            if flash and pose is self._poses[0] and shows == "hands":
                in_hand = flash_sprites(flash, camera.muzzle, camera.forward, camera, 1.0 - AIMED_DIMMING * camera.aim)
            elif flash:
                in_world += flash_sprites(flash, pose.muzzle, pose.look, camera)
        return in_hand, in_world

    def _depth_ranges(self, camera: Camera) -> list[tuple[float, float]]:
        """A large level is drawn in two passes, the far part first, each with the whole depth buffer."""
        near = NEAR * self._poses[0].radius
        far = sum(dist(camera.eye, corner) for corner in self._level.bounds) + 100.0
        if far < 2.0 * DEPTH_RATIO * near:
            return [(near, far)]
        split = near * DEPTH_RATIO / 4.0
        return [(split, far), (near, 1.001 * split)]

    def _draw_sky(self, camera: Camera, aspect: float) -> None:
        spread = tan(radians(camera.fov) / 2.0)
        lens = frame(scale(camera.right, spread * aspect), scale(camera.up, spread), camera.forward, zero())
        self._sky.use()
        self._sky.set_matrix("lens", lens)
        self._sky.set("toward_sun", *TOWARD_SUN)
        rl.rlDisableDepthMask()
        self._cover.draw()
        rl.rlEnableDepthMask()

    def _set_light(self, camera: Camera, sun_view: Floats) -> None:
        shader = self._surface
        shader.use()
        shader.set("toward_sun", *TOWARD_SUN)
        shader.set("shadow_texel", TEXEL)
        shader.set("shadows", 1.0)
        shader.set("eye", *camera.eye)
        shader.set("fog_distance", max(dist(*self._level.bounds) / 4.0, 260.0))
        shader.set_matrix("sun_view", sun_view)
        shader.set_whole("sun_depths", 1)
        rl.rlActiveTextureSlot(1)
        rl.rlEnableTexture(self._sun.depths)
        rl.rlActiveTextureSlot(0)
        nearest = sorted(self._poses, key=lambda pose: dist(pose.position, camera.eye))[:MAX_BLOBS]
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


def _surrounds(pose: Pose, camera: Camera) -> bool:
    capsule = Target(pose.id, pose.position, pose.up, pose.radius, pose.height)
    return pose.alive and length(capsule.outward(camera.eye)) < 1.5 * pose.radius
