"""Draws one frame of a planar level, from the side."""

import sys

import raylib as rl

from footwork.formats.art import Art
from footwork.game.meshes.rows import Floats, matrix_of
from footwork.game.meshes.side.boards import board_mesh
from footwork.game.meshes.side.culling import Area, holds, padded
from footwork.game.meshes.side.ground import BANDS, CORE
from footwork.game.meshes.side.layers import SideLayers
from footwork.game.meshes.side.tile_art import Sheet, TileArt
from footwork.game.models.pieces import OPACITIES
from footwork.game.models.place import UNMOVED, X, Y, Z
from footwork.game.scene.scene_2d import DrawList2D, Scene2D
from footwork.game.scene.side_camera import Frame
from footwork.game.window.drawing import gpu
from footwork.game.window.drawing.gpu import Mesh, Shader
from footwork.game.window.drawing.item import Shapes, Sprites, from_eye
from footwork.geometry.vector import Vec, scale
from footwork.world.level import layout_of

GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_MAX = 0, 1, 0x8006, 0x8008
GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA = 0x0302, 0x0303, 0x0304, 0x0305
NO_PATTERN, ROCK, STRIPES = range(3)  # as paint.glsl numbers them
MARGIN = 0.4  # of the view's height


class SideRenderer:
    def __init__(self, scene: Scene2D) -> None:
        self.scene, level = scene, scene.level
        layers = SideLayers(level)
        self._art = TileArt(layout_of(level).art or Art(), gpu.load_texture, gpu.longest_texture())
        if self._art.problem:
            print(f"footwork: {self._art.problem}", file=sys.stderr, flush=True)
        self._sky, self._scenery = layers.sky, SideScenery(layers, self._art)
        self._paint, self._panel, self._tile = Shader("paint"), Shader("panel"), Shader("tile")
        self._backdrop, self._toon = Shader("distance"), Shader("toon")
        self._cover, self._sprites, self._shapes = gpu.screen_cover(), Sprites(), Shapes()
        pictures = [(board.at, board.picture()) for board in layers.boards]
        self._boards = [(at, Mesh(board_mesh(picture)), gpu.load_texture(picture)) for at, picture in pictures]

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
        shaped = [(*scenery.platform(at), views[at]) for at in views if not art_alone or at not in self._art.pictured]
        rl.rlDisableDepthTest()
        self._draw_backdrop(drawn, self._art.background if shows_art else None)
        for sheet, mesh in scenery.tiles if shows_art else ():
            projection = view if sheet.sprites.platform is None else views.get(sheet.sprites.platform)
            if projection is not None:
                self._tile.draw(mesh, sheet.texture, projection=projection)
        for mesh, projection in [*[(mesh, view) for mesh in scenery.panels], *[each[1:] for each in shaped]]:
            self._panel.draw(mesh, projection=projection, seconds=drawn.seconds)
        for mesh, _, projection in shaped:
            self._paint.draw(mesh, projection=projection, pattern=STRIPES)
        if scenery.ground:
            self._draw_ground(view)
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


class SideScenery:
    """The meshes of the part of a level that is round the view. They are made afresh when the view leaves it."""

    def __init__(self, layers: SideLayers, art: TileArt) -> None:
        self._layers, self._art = layers, art
        self._area: Area | None = None
        self._has_shapes = False
        self._platforms: dict[int, tuple[Mesh, Mesh]] = {}
        self.tiles: list[tuple[Sheet, Mesh]] = []
        self.ground: list[Mesh] = []  # as its `Layers`
        self.panels: list[Mesh] = []

    def follow(self, frame: Frame, with_shapes: bool) -> None:
        """Without shapes there is only what a map's art wouldn't show: fields, checkpoints and goals."""
        low, high = frame.bounds
        seen = padded((*low[:2], *high[:2]), BANDS[0][0])  # an edge just out of view shades what is in it
        if self._area is not None and holds(self._area, seen) and with_shapes == self._has_shapes:
            return
        for mesh in [*self.ground, *self.panels, *[mesh for _, mesh in self.tiles]]:
            mesh.release()
        self._area = area = padded(seen, MARGIN * frame.height)
        self._has_shapes = with_shapes
        self.tiles = [(sheet, Mesh(rows)) for sheet, rows in self._art.within(area)]
        self.ground = [Mesh(rows) for rows in self._layers.ground.within(area)] if with_shapes else []
        panels = [self._layers.intangible, self._layers.tangible] if with_shapes else [self._layers.intangible]
        self.panels = [Mesh(each.within(area)) for each in panels]

    def platform(self, index: int) -> tuple[Mesh, Mesh]:
        if index not in self._platforms:
            paint, panels = self._layers.platform(index)
            self._platforms[index] = Mesh(paint), Mesh(panels)
        return self._platforms[index]
