"""Draws one frame of a 3D world."""

from math import radians, tan

import numpy as np
import raylib as rl
from PIL import Image

from footwork.game.meshes.rows import Floats, matrix_of
from footwork.game.meshes.scenery import Finish, batches_of, fog_distance
from footwork.game.scene.scene_3d import DrawList3D, Scene3D, is_space
from footwork.game.scene.sun import TEXEL, TOWARD_SUN
from footwork.game.window.canvas import upload
from footwork.game.window.display import aspect
from footwork.game.window.drawing.gpu import Mesh, Shader, clear_depth, own_drawing, screen_cover
from footwork.game.window.drawing.item import Item, Shapes, from_eye
from footwork.game.window.drawing.sprites import Sprites
from footwork.game.window.drawing.sun import Sun


class Renderer:
    def __init__(self, scene: Scene3D) -> None:
        self.scene = scene
        # Their arrays aren't kept once the graphics card has them.
        self._scenery = [
            (Mesh(each.rows), _texture(each.picture) if each.picture else 0, each._replace(rows=np.zeros(0)))
            for each in batches_of(scene.level)
        ]
        self._shapes, self._sprites, self._sun = Shapes(), Sprites(), Sun()
        self._surface, self._sky, self._cover = Shader("surface"), Shader("sky"), screen_cover()

    def draw(self) -> None:
        drawn = self.scene.draw_list()
        models, shadows, hands = (
            self._shapes.items(each, drawn.eye) for each in (drawn.models, drawn.shadows, drawn.hands)
        )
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

    def _scenery_items(self, drawn: DrawList3D) -> list[Item]:
        items = []
        for mesh, texture, batch in self._scenery:
            if place := (batch.place if batch.platform is None else drawn.platforms.get(batch.platform)):
                eye = (0.0, drawn.eye[1], 0.0) if batch.finish is Finish.SEA else drawn.eye  # it is always beneath
                items.append(Item(mesh, from_eye(place, eye), batch.finish, batch.tint, texture))
        return items

    def _set_light(self, drawn: DrawList3D) -> None:
        shader = self._surface
        shader.set(eye=drawn.eye, sky_up=drawn.sky_up, fog_distance=fog_distance(self.scene.level))
        shader.set(toward_sun=TOWARD_SUN, sun_view=matrix_of(drawn.sun_view), sun_depths=1)
        shader.set(shadows=1.0, shadow_texel=TEXEL, blob_count=len(drawn.blobs))
        for index, (foot, drop) in enumerate(drawn.blobs):
            shader.set(**{f"blobs[{index}]": foot, f"blob_drops[{index}]": drop})
        rl.rlActiveTextureSlot(1)
        rl.rlEnableTexture(self._sun.depths)
        rl.rlActiveTextureSlot(0)

    def _draw_items(self, items: list[Item], projection: Floats) -> None:
        self._surface.set(projection=projection)
        for item in items:
            if item.finish >= Finish.GLASS:
                rl.rlDisableDepthMask()
            self._surface.draw(item.mesh, item.texture, place=item.place, finish=item.finish, tint=item.tint)
        rl.rlEnableDepthMask()


def _perspective(fov: float, near: float, far: float) -> Floats:
    focal = 1.0 / tan(radians(fov) / 2.0)
    depth = (0.0, 0.0, (far + near) / (near - far), 2.0 * far * near / (near - far))
    return np.array([(focal / aspect(), 0.0, 0.0, 0.0), (0.0, focal, 0.0, 0.0), depth, (0.0, 0.0, -1.0, 0.0)])


def _texture(picture: Image.Image) -> int:
    texture = rl.ffi.new("Texture *", upload(picture))
    rl.GenTextureMipmaps(texture)
    rl.SetTextureFilter(texture[0], rl.TEXTURE_FILTER_TRILINEAR)
    return int(texture.id)
