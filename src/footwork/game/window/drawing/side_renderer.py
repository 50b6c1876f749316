"""Draws one frame of a planar level, from the side."""

import sys

import raylib as rl

from footwork.formats.art import Art
from footwork.game.meshes.rows import Floats, matrix_of
from footwork.game.meshes.side.boards import board_mesh
from footwork.game.meshes.side.ground import CORE
from footwork.game.meshes.side.layers import SideLayers
from footwork.game.meshes.side.tile_art import TileArt
from footwork.game.models.pieces import OPACITIES
from footwork.game.models.place import UNMOVED, X, Y, Z
from footwork.game.scene.scene_2d import DrawList2D, Scene2D
from footwork.game.window.drawing import gpu
from footwork.game.window.drawing.gpu import Mesh, Shader
from footwork.game.window.drawing.item import Shapes, Sprites, from_eye
from footwork.game.window.drawing.side_scenery import SideScenery
from footwork.geometry.vector import Vec, scale
from footwork.view.side_camera import Frame
from footwork.world.level import layout_of

GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_MAX = 0, 1, 0x8006, 0x8008
GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA = 0x0302, 0x0303, 0x0304, 0x0305
NO_PATTERN, ROCK, STRIPES = range(3)  # as paint.glsl numbers them


class SideRenderer:
    """It draws one scene after another. Call `leave` between two."""

    def __init__(self) -> None:
        self._paint, self._panel, self._tile = Shader("paint"), Shader("panel"), Shader("tile")
        self._backdrop, self._toon = Shader("distance"), Shader("toon")
        self._cover, self._sprites, self._shapes = gpu.screen_cover(), Sprites(), Shapes()

    def enter(self, scene: Scene2D) -> None:
        self.scene, level = scene, scene.level
        layers = SideLayers(level)
        self._art = TileArt(layout_of(level).art or Art(), gpu.load_texture, gpu.longest_texture())
        if self._art.problem:
            print(f"footwork: {self._art.problem}", file=sys.stderr, flush=True)
        scene.pictured = self._art.entities
        self._sky, self._scenery = layers.sky, SideScenery(level, layers, self._art)
        pictures = [(board.at, board.picture()) for board in layers.boards]
        self._boards = [(at, Mesh(board_mesh(picture)), gpu.load_texture(picture)) for at, picture in pictures]

    def leave(self) -> None:
        self._scenery.release()
        for _, mesh, texture in self._boards:
            mesh.release()
            rl.rlUnloadTexture(texture)
        for texture in filter(None, self._art.textures.values()):
            rl.rlUnloadTexture(texture)

    def draw(self) -> None:
        drawn = self.scene.draw_list()
        self._shapes.next_frame()
        with gpu.own_drawing():
            self._draw_level(drawn, self.scene.frame)
            self._draw_objects(drawn)

    def _draw_level(self, drawn: DrawList2D, frame: Frame) -> None:
        scenery, shows_art = self._scenery, drawn.shows_art and bool(self._art.sheets)
        art_alone = shows_art and self._art.is_whole
        scenery.follow(frame, with_shapes=not art_alone)
        view = matrix_of(drawn.projection) @ from_eye(UNMOVED, drawn.eye)
        views: dict[int, Floats] = {index: view @ matrix_of(place) for index, place in drawn.platforms.items()}
        platforms = {at: (scenery.platform(at), views[at]) for at in views}
        shaped = [each for at, each in platforms.items() if not art_alone or at not in self._art.pictured]
        rl.rlDisableDepthTest()
        self._draw_backdrop(drawn, self._art.background if shows_art else None)
        for sheet, mesh in scenery.tiles if shows_art else ():
            projection = view if sheet.sprites.platform is None else views.get(sheet.sprites.platform)
            if projection is not None:
                self._tile.draw(mesh, sheet.texture, projection=projection)
        self._panel.set(seconds=drawn.seconds)
        for mesh, projection in [*[(mesh, view) for mesh in scenery.panels], *[(own.panels, at) for own, at in shaped]]:
            self._panel.draw(mesh, projection=projection)
        for own, projection in shaped:
            self._paint.draw(own.paint, projection=projection, pattern=STRIPES)
        if scenery.ground:
            self._draw_ground(view)
        coats = [(mesh, view) for mesh in scenery.coats] + [(own.coat, at) for own, at in platforms.values()]
        for mesh, projection in coats:
            self._panel.draw(mesh, projection=projection)
        for identity, place in drawn.pictures:
            for sheet, mesh in scenery.entity(identity):
                self._tile.draw(mesh, sheet.texture, projection=view @ matrix_of(place))
        for at, mesh, texture in self._boards:
            (right, down), across = frame.to_screen(at), 2.0 / frame.aspect
            upright = (scale(X, across), scale(Y, 2.0), Z, (across * right, -2.0 * down, 0.0))
            self._tile.draw(mesh, texture, projection=matrix_of(upright))

    def _draw_objects(self, drawn: DrawList2D) -> None:
        rl.rlEnableDepthTest()
        self._toon.set(projection=matrix_of(drawn.projection), toward_sun=drawn.toward_sun)
        for group in drawn.groups:
            if items := self._shapes.items(group, drawn.eye):
                gpu.clear_depth()
            for item in items:
                # It is drawn swollen and dark, further back, and then as it is.
                opacity = OPACITIES.get(item.finish, 1.0)
                self._toon.set(place=item.place, tint=(*item.tint, opacity))
                for swelling in [0.0] if opacity < 1.0 else [drawn.ink, 0.0]:
                    self._toon.draw(item.mesh, swelling=swelling)
        rl.rlDisableDepthTest()
        self._sprites.draw(drawn.sprites, drawn.eye, matrix_of(drawn.projection))

    def _draw_backdrop(self, drawn: DrawList2D, color: Vec | None) -> None:
        if color is None:
            rl.rlClearScreenBuffers()
            self._backdrop.draw(self._cover, lens=matrix_of(drawn.sky_lens), travel=drawn.sky_travel, sky=self._sky)
        else:
            rl.ClearBackground((*[round(255 * each) for each in color], 255))

    def _draw_ground(self, view: Floats) -> None:
        """Its masks are drawn into the window's alpha."""
        behind, light_mask, rock, turf_mask, turf = self._scenery.ground
        self._paint.draw(behind, projection=view, pattern=NO_PATTERN)
        coats = [(CORE, light_mask, rock, GL_ZERO), (0.0, turf_mask, turf, GL_ONE_MINUS_DST_ALPHA)]
        for least, mask, fill, beneath in coats:
            _fill_alpha(least)
            _blend(GL_ONE, GL_ONE, GL_MAX)
            self._paint.draw(mask, pattern=NO_PATTERN)
            rl.rlColorMask(True, True, True, False)
            _blend(GL_DST_ALPHA, beneath, GL_FUNC_ADD)
            self._paint.draw(fill, pattern=ROCK)
        _fill_alpha(1.0)
        rl.rlColorMask(True, True, True, True)
        _blend(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD)


def _fill_alpha(value: float) -> None:
    """After this, only the alpha is drawn to."""
    rl.rlColorMask(False, False, False, True)
    rl.ClearBackground((0, 0, 0, round(255 * value)))


def _blend(source: int, destination: int, equation: int) -> None:
    gpu.gl_function("glBlendFunc", "unsigned, unsigned")(source, destination)
    gpu.gl_function("glBlendEquation", "unsigned")(equation)
