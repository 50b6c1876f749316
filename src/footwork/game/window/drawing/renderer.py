"""Draws one frame of a 3D world."""

from itertools import chain
from math import radians, tan
from typing import NamedTuple

import numpy as np
import raylib as rl

from footwork.game.meshes.rows import Floats, matrix_of
from footwork.game.meshes.scenery import NO_COAT, Batch, Scenery, fog_distance
from footwork.game.models.pieces import Finish
from footwork.game.scene.scene_3d import DrawList3D, Scene3D, is_space
from footwork.game.scene.sun import PIXELS, TEXEL, TOWARD_SUN
from footwork.game.window.display import aspect
from footwork.game.window.drawing.gpu import (
    Mesh,
    Shader,
    clear_depth,
    gl_function,
    load_texture,
    own_drawing,
    screen_cover,
)
from footwork.game.window.drawing.item import Item, Shapes, Sprites, from_eye

GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE = 0x0DE1, 0x884C, 0x884E
GL_TEXTURE_MAG_FILTER, GL_TEXTURE_MIN_FILTER, GL_LINEAR = 0x2800, 0x2801, 0x2601


class Uploaded(NamedTuple):
    mesh: Mesh
    texture: int
    batch: Batch  # without its rows, since the graphics card has them


class Renderer:
    """It draws one scene after another. Call `leave` between two."""

    def __init__(self) -> None:
        self._shapes, self._sprites, self._sun = Shapes(), Sprites(), Sun()
        self._surface, self._sky, self._cover = Shader("surface"), Shader("sky"), screen_cover()
        self._chunks: dict[int, list[Uploaded]] = {}

    def enter(self, scene: Scene3D) -> None:
        self.scene, self._scenery = scene, Scenery(scene.level)
        self._take_edits()

    def leave(self) -> None:
        for number in list(self._chunks):
            self._release(number)

    def draw(self) -> None:
        drawn = self.scene.draw_list()
        self._take_edits()
        self._shapes.next_frame()
        groups = (drawn.models, drawn.shadows, drawn.hands)
        models, shadows, hands = (self._shapes.items(each, drawn.eye) for each in groups)
        items = sorted(models + self._scenery_items(drawn), key=lambda item: max(item.finish, Finish.SEA))
        with own_drawing():
            self._sun.cast([item for item in shadows + items if item.finish < Finish.SEA], matrix_of(drawn.sun_view))
            rl.rlClearScreenBuffers()
            rl.rlDisableDepthMask()
            space = float(is_space(self.scene.level))
            self._sky.draw(self._cover, lens=matrix_of(drawn.sky_lens), toward_sun=TOWARD_SUN, space=space)
            rl.rlEnableDepthMask()
            self._set_light(drawn)
            for near, far in drawn.depth_ranges:
                projection = _perspective(drawn.fov, near, far) @ matrix_of(drawn.view)
                self._draw_items(items, projection)
                self._sprites.draw(drawn.sprites, drawn.eye, projection)
                clear_depth()
            self._surface.set(shadows=0.0)
            self._draw_items(hands, projection)
            self._sprites.draw(drawn.hand_sprites, drawn.eye, projection)

    def _take_edits(self) -> None:
        for number, batches in self._scenery.changes():
            self._release(number)
            self._chunks[number] = [_uploaded(each) for each in batches]

    def _release(self, number: int) -> None:
        for mesh, texture, _ in self._chunks.pop(number, []):
            mesh.release()
            if texture:
                rl.rlUnloadTexture(texture)

    def _scenery_items(self, drawn: DrawList3D) -> list[Item]:
        items = []
        for mesh, texture, batch in chain.from_iterable(self._chunks.values()):
            if place := (batch.place if batch.platform is None else drawn.platforms.get(batch.platform)):
                eye = (0.0, drawn.eye[1], 0.0) if batch.finish is Finish.SEA else drawn.eye  # it is always beneath
                items.append(Item(mesh, from_eye(place, eye), batch.finish, batch.tint, texture, batch.coat))
        return items

    def _set_light(self, drawn: DrawList3D) -> None:
        shader = self._surface
        shader.set(eye=drawn.eye, sky_up=drawn.sky_up, fog_distance=fog_distance(self.scene.level))
        shader.set(toward_sun=TOWARD_SUN, sun_view=matrix_of(drawn.sun_view), sun_depths=1)
        shader.set(shadows=1.0, shadow_texel=TEXEL, blob_count=len(drawn.blobs), seconds=drawn.seconds)
        for index, (foot, drop) in enumerate(drawn.blobs):
            shader.set(**{f"blobs[{index}]": foot, f"blob_drops[{index}]": drop})
        rl.rlActiveTextureSlot(1)
        rl.rlEnableTexture(self._sun.depths)
        rl.rlActiveTextureSlot(0)

    def _draw_items(self, items: list[Item], projection: Floats) -> None:
        coat = NO_COAT
        self._surface.set(projection=projection, coat=coat)
        for item in items:
            if item.coat != coat:
                self._surface.set(coat=(coat := item.coat))
            if item.finish >= Finish.GLASS:
                rl.rlDisableDepthMask()
            self._surface.draw(item.mesh, item.texture, place=item.place, finish=item.finish, tint=item.tint)
        rl.rlEnableDepthMask()


def _uploaded(batch: Batch) -> Uploaded:
    texture = load_texture(batch.picture, mipmaps=True) if batch.picture else 0
    return Uploaded(Mesh(batch.rows), texture, batch._replace(rows=np.zeros(0), picture=None))


def _perspective(fov: float, near: float, far: float) -> Floats:
    focal = 1.0 / tan(radians(fov) / 2.0)
    depth = (0.0, 0.0, (far + near) / (near - far), 2.0 * far * near / (near - far))
    return np.array([(focal / aspect(), 0.0, 0.0, 0.0), (0.0, focal, 0.0, 0.0), depth, (0.0, 0.0, -1.0, 0.0)])


class Sun:
    """Its shadows: a picture of depths, taken from the sun, of the part of the level round the camera."""

    def __init__(self) -> None:
        self._shader = Shader("depth")
        self.depths = rl.rlLoadTextureDepth(PIXELS, PIXELS, False)
        rl.rlEnableTexture(self.depths)
        set_parameter = gl_function("glTexParameteri", "unsigned, unsigned, int")
        set_parameter(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE)
        set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
        set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR)
        rl.rlDisableTexture()
        self._target = rl.rlLoadFramebuffer()
        rl.rlFramebufferAttach(self._target, self.depths, rl.RL_ATTACHMENT_DEPTH, rl.RL_ATTACHMENT_TEXTURE2D, 0)
        rl.rlEnableFramebuffer(self._target)
        # OpenGL 3.3 takes a target without colour only if it is told that there is none.
        for name in ("glDrawBuffer", "glReadBuffer"):
            gl_function(name, "unsigned")(0)
        rl.rlDisableFramebuffer()

    def cast(self, items: list[Item], view: Floats) -> None:
        rl.rlEnableFramebuffer(self._target)
        rl.rlViewport(0, 0, PIXELS, PIXELS)
        rl.rlClearScreenBuffers()
        self._shader.set(projection=view)
        for item in items:
            self._shader.draw(item.mesh, place=item.place)
        rl.rlDisableFramebuffer()
        rl.rlViewport(0, 0, rl.GetRenderWidth(), rl.GetRenderHeight())
