"""Draws one frame of a planar level, from the side."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
import raylib as rl

from footwork.formats.art import Art
from footwork.game.drawing.cast import Cast
from footwork.game.drawing.gpu import Floats, Mesh, Shader, clear_depth, gl_function, own_drawing, screen_cover
from footwork.game.drawing.item import Finish, Item
from footwork.game.drawing.matrices import frame as axes
from footwork.game.drawing.matrices import placed
from footwork.game.drawing.scenery import is_space
from footwork.game.drawing.side.ground import CORE
from footwork.game.drawing.side.scenery import SideScenery
from footwork.game.drawing.side.tile_art import TileArt
from footwork.game.drawing.sprites import Sprites
from footwork.game.effects import Effects
from footwork.geometry.vector import Vec, scale, zero
from footwork.levels import guide_for
from footwork.view.camera import Camera
from footwork.view.pose import PlatformPose, Pose
from footwork.view.side import Frame, angle_of
from footwork.world.level import Level

GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_MAX = 0, 1, 0x8006, 0x8008
GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA = 0x0302, 0x0303, 0x0304, 0x0305
BOLDNESS = 2.0  # of ropes and arrows, which at their true size would be a pixel wide
INK = 0.0022  # of the view's height, round a character
UNMOVED = np.eye(4)


class Pattern(IntEnum):
    """As paint.glsl numbers them."""

    NONE = 0
    ROCK = 1
    STRIPES = 2


class Sky(IntEnum):
    """As distance.glsl numbers them."""

    DAY = 0
    CAVE = 1
    SPACE = 2


class SideRenderer:
    def __init__(self, level: Level) -> None:
        self._sky = Sky.SPACE if is_space(level) else Sky.CAVE if guide_for(level).underground else Sky.DAY
        self._level_angle, self._floor = angle_of(level.up), level.bounds[0]
        self._art = TileArt(level._art or Art())
        self._pictured = {sheet.sprites.platform for sheet in self._art.sheets}
        self._scenery = SideScenery(level, self._art)
        self._paint, self._panel, self._tile = (
            Shader("side/flat", f"side/{name}") for name in ("paint", "panel", "tile")
        )
        self._backdrop, self._toon = Shader("backdrop", "side/distance"), Shader("side/inked", "side/toon")
        self._cover, self._sprites = screen_cover(), Sprites()

    def draw_level(self, frame: Frame, platforms: Sequence[PlatformPose], shows_art: bool, seconds: float) -> None:
        scenery, shows_art = self._scenery, shows_art and bool(self._art.sheets)
        art_alone = shows_art and self._art.is_whole
        scenery.follow(frame, with_shapes=not art_alone)
        places = {
            index: placed(pose.rotation, pose.pivot, pose.position)
            for index, (pose, reach) in enumerate(zip(platforms, scenery.reaches, strict=False))
            if pose.solid and _in_view(frame, pose.position, reach + frame.height)
        }
        shaped = [
            (*scenery.platform(at), place) for at, place in places.items() if not art_alone or at not in self._pictured
        ]
        view = _projection(frame, frame.center)
        with own_drawing():
            rl.rlDisableDepthTest()
            self._draw_backdrop(frame, self._art.background if shows_art else None)
            if shows_art:
                self._draw_tiles(view, places)
            self._panel.use()
            self._panel.set("seconds", seconds)
            for mesh, place in [*[(mesh, UNMOVED) for mesh in scenery.panels], *[each[1:] for each in shaped]]:
                self._panel.set_matrix("projection", view @ place)
                mesh.draw()
            self._paint.use()
            for mesh, _, place in shaped:
                self._draw_paint(mesh, view @ place, Pattern.STRIPES)
            if scenery.ground:
                self._draw_ground(view)

    def draw_cast(self, frame: Frame, camera: Camera, cast: Cast, ghost: Pose | None, effects: Effects) -> None:
        groups = [cast.loose(ghost, lambda center, radius: _in_view(frame, center, radius), BOLDNESS)]
        for pose in reversed(cast.poses):  # the player is in front
            figure, grip = cast.figure(pose) if _in_view(frame, pose.center, 2.0 * pose.height) else ([], pose.center)
            groups.append(cast.tackle(pose, grip, BOLDNESS) + figure)
        with own_drawing():
            self._toon.use()
            self._toon.set_matrix("projection", _projection(frame, frame.center))
            self._toon.set("toward_sun", *(0.45 * np.array(frame.right) + 0.7 * np.array(frame.up) + (0.0, 0.0, 0.55)))
            for group in filter(None, groups):
                clear_depth()  # so that characters who overlap don't merge
                self._draw_inked(group, INK * frame.height)
            rl.rlDisableDepthTest()
            sprites = cast.sprites(effects, camera, own_flash=True)
            self._sprites.draw(sprites, frame.center, _projection(frame, zero()))

    def _draw_backdrop(self, frame: Frame, color: Vec | None) -> None:
        if color is not None:
            rl.ClearBackground((*[round(255 * each) for each in color], 255))
            return
        rl.rlClearScreenBuffers()
        # In heights of the view, with the level's own up as Y.
        upright = Frame(zero(), self._level_angle, frame.height, 1.0)
        turned = Frame(zero(), frame.angle - self._level_angle, 1.0, 1.0)
        (right, down), (_, floor) = upright.to_screen(frame.center), upright.to_screen(self._floor)
        lens = axes(scale(turned.right, frame.aspect / 2.0), scale(turned.up, 0.5), zero(), zero())
        self._backdrop.use()
        self._backdrop.set_matrix("lens", lens)
        self._backdrop.set("travel", right, floor - down)
        self._backdrop.set_whole("sky", self._sky)
        self._cover.draw()

    def _draw_tiles(self, view: Floats, places: dict[int, Floats]) -> None:
        self._tile.use()
        for sheet, mesh in self._scenery.tiles:
            place = UNMOVED if sheet.sprites.platform is None else places.get(sheet.sprites.platform)
            if place is not None:
                rl.rlEnableTexture(sheet.texture)
                self._tile.set_matrix("projection", view @ place)
                mesh.draw()

    def _draw_ground(self, view: Floats) -> None:
        """Its masks are drawn into the window's alpha."""
        behind, light_mask, rock, turf_mask, turf = self._scenery.ground
        self._draw_paint(behind, view, Pattern.NONE)
        for least, mask, fill, beneath in [
            (CORE, light_mask, rock, GL_ZERO),
            (0.0, turf_mask, turf, GL_ONE_MINUS_DST_ALPHA),
        ]:
            _fill_alpha(least)
            _blend(GL_ONE, GL_ONE, GL_MAX)
            self._draw_paint(mask, view, Pattern.NONE)
            rl.rlColorMask(True, True, True, False)
            _blend(GL_DST_ALPHA, beneath, GL_FUNC_ADD)
            self._draw_paint(fill, view, Pattern.ROCK)
        _fill_alpha(1.0)
        rl.rlColorMask(True, True, True, True)
        _blend(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD)

    def _draw_paint(self, mesh: Mesh, projection: Floats, pattern: Pattern) -> None:
        self._paint.set_matrix("projection", projection)
        self._paint.set_whole("pattern", pattern)
        mesh.draw()

    def _draw_inked(self, items: list[Item], ink: float) -> None:
        """Each is drawn swollen and dark, further back, and then as it is."""
        shader = self._toon
        for item in items:
            is_ghost = item.finish is Finish.GHOST
            shader.set_matrix("place", item.place)
            shader.set("tint", *item.tint, 0.35 if is_ghost else 1.0)
            for swelling in (0.0,) if is_ghost else (ink, 0.0):
                shader.set("swelling", swelling)
                item.mesh.draw()


def _fill_alpha(value: float) -> None:
    """After this, only the alpha is drawn to."""
    rl.rlColorMask(False, False, False, True)
    rl.ClearBackground((0, 0, 0, round(255 * value)))


def _blend(source: int, destination: int, equation: int) -> None:
    gl_function("glBlendFunc", "unsigned, unsigned")(source, destination)
    gl_function("glBlendEquation", "unsigned")(equation)


def _in_view(frame: Frame, center: Vec, radius: float) -> bool:
    (right, down), margin = frame.to_screen(center), radius / frame.height
    return abs(right) < frame.aspect / 2.0 + margin and abs(down) < 0.5 + margin


def _projection(frame: Frame, center: Vec) -> Floats:
    turn = axes(frame.right, frame.up, (0.0, 0.0, 1.0), center)
    zoom = 2.0 / frame.height
    return np.asarray(np.diag([zoom / frame.aspect, zoom, -0.1 * zoom, 1.0]) @ np.linalg.inv(turn))
