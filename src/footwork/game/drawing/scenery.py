"""A level's parts, volumes and signs, as things to draw."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import raylib as rl
from PIL import Image, ImageDraw

from footwork.game.drawing.gpu import Floats, Mesh
from footwork.game.drawing.item import Finish, Item
from footwork.game.drawing.matrices import frame, placed
from footwork.game.screen.canvas import font, upload
from footwork.geometry.mesh import box_corners, from_corners
from footwork.geometry.rotation import about, rotate
from footwork.geometry.triangle import STATIC, Triangle
from footwork.geometry.vector import Vec, scale
from footwork.levels import guide_for
from footwork.levels.guide import Sign
from footwork.view.pose import PlatformPose
from footwork.world.level import Level
from footwork.world.part import Part, Volume

# For parts with no colour of their own.
FIXED = (0.8, 0.79, 0.77)
MOVING = (0.98, 0.7, 0.22)
ONE_WAY = (0.3, 0.85, 0.95)
VOLUMES = {"hazard": (1.0, 0.3, 0.18), "checkpoint": (0.2, 1.0, 0.5), "goal": (1.0, 0.82, 0.2)}
NET = (0.62, 0.85, 0.4)
SEA, SEA_WIDTH = (0.13, 0.47, 0.66), 2000.0
SIGN_PIXELS = 96
UP = (0.0, 1.0, 0.0)


class Scenery:
    def __init__(self, level: Level) -> None:
        layout, guide = level._layout, guide_for(level)
        self._fixed: list[Item] = []
        for one_way, finish in [(False, Finish.GRID), (True, Finish.GLASS)]:
            if parts := [part for part in layout.parts if not part.moves() and part.one_way == one_way]:
                self._fixed.append(Item(_parts_mesh(parts), np.eye(4), finish))
        for kind, color in VOLUMES.items():
            volumes = [volume for volume in layout.volumes if volume.kind == kind]
            if volumes and (kind != "hazard" or guide.sea is None):
                finish = Finish.HAZARD if kind == "hazard" else Finish.GLOW
                self._fixed.append(Item(_volumes_mesh(volumes), np.eye(4), finish, color))
        fixed = [each for each in layout.climbables if each.mover == STATIC]
        self._fixed += [Item(_volumes_mesh(fixed), np.eye(4), Finish.NET, NET)] if fixed else []
        self._carried = [(_volumes_mesh([each]), each.mover) for each in layout.carried_climbables]
        self._fixed += [_sign(sign) for sign in guide.signs]
        self._sea = None if guide.sea is None else (_square(), guide.sea)
        self._moving = [(_parts_mesh([part]), part.one_way) for part in layout.moving_parts]

    def items(self, platforms: Sequence[PlatformPose], eye: Vec) -> list[Item]:
        moving = [
            Item(mesh, placed(pose.rotation, pose.pivot, pose.position), Finish.GLASS if one_way else Finish.STRIPED)
            for (mesh, one_way), pose in zip(self._moving, platforms, strict=False)
            if pose.solid
        ]
        carried = [(mesh, platforms[index]) for mesh, index in self._carried if index < len(platforms)]
        moving += [
            Item(mesh, placed(at.rotation, at.pivot, at.position), Finish.NET, NET) for mesh, at in carried if at.solid
        ]
        if self._sea is not None:
            mesh, height = self._sea
            under_eye = frame((SEA_WIDTH, 0.0, 0.0), (0.0, 0.0, -SEA_WIDTH), UP, (eye[0], height, eye[2]))
            moving.append(Item(mesh, under_eye, Finish.SEA, SEA))
        return self._fixed + moving


def is_space(level: Level) -> bool:
    """With no down of its own, it has stars for a sky."""
    return not level._layout.gravity.has_default


def _corners(triangles: list[Triangle]) -> tuple[Floats, Floats]:
    """Positions, and the normal of each one's face."""
    numbers = chain.from_iterable(each.a + each.b + each.c + each.normal for each in triangles)
    rows = np.fromiter(numbers, np.float32, 12 * len(triangles)).reshape(-1, 4, 3)
    return rows[:, :3].reshape(-1, 3), rows[:, 3].repeat(3, axis=0)


def _color(part: Part) -> Vec:
    return part.color or (ONE_WAY if part.one_way else MOVING if part.moves() else FIXED)


def _parts_mesh(parts: list[Part]) -> Mesh:
    colors = np.array([_color(part) for part in parts], np.float32)
    counts = [3 * len(part.triangles) for part in parts]
    return Mesh(*_corners([each for part in parts for each in part.triangles]), colors.repeat(counts, axis=0))


def _volumes_mesh(volumes: list[Volume]) -> Mesh:
    """In place of a colour, each corner has where it is in its own box, from 0 to 1."""
    positions, normals, shares = [], [], []
    unit_positions, unit_normals = _corners(from_corners(box_corners((-1.0, -1.0, -1.0), (1.0, 1.0, 1.0))))
    for volume in volumes:
        turn = placed(volume.rotation, (0.0, 0.0, 0.0), (0.0, 0.0, 0.0))[:3, :3].T
        # A little smaller, so that no face fights with a floor or a wall that it lies on.
        positions.append((unit_positions * np.maximum(np.array(volume.half) - 0.01, 0.001)) @ turn + volume.center)
        normals.append(unit_normals @ turn)
        shares.append(unit_positions * 0.5 + 0.5)
    return Mesh(np.concatenate(positions), np.concatenate(normals), np.concatenate(shares))


def _square() -> Mesh:
    """One metre across, facing +Z."""
    square = np.array([(x, y, 0.0) for x, y in [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]]) / 2.0
    return Mesh(square, np.tile((0.0, 0.0, 1.0), (6, 1)), np.ones((6, 3)))


def _sign(sign: Sign) -> Item:
    letters = font(round(0.7 * SIGN_PIXELS))
    size = (round(letters.getlength(sign.text) + 0.6 * SIGN_PIXELS), SIGN_PIXELS)
    picture = Image.new("RGBA", size, (38, 48, 68, 255))
    ImageDraw.Draw(picture).text((size[0] / 2, size[1] / 2), sign.text, "white", letters, anchor="mm", stroke_width=1)
    texture = rl.ffi.new("Texture *", upload(picture))
    rl.GenTextureMipmaps(texture)
    rl.SetTextureFilter(texture[0], rl.TEXTURE_FILTER_TRILINEAR)
    right, front = (rotate(about(UP, sign.yaw), axis) for axis in [(1.0, 0.0, 0.0), (0.0, 0.0, 1.0)])
    place = frame(scale(right, sign.height * size[0] / size[1]), scale(UP, sign.height), front, sign.at)
    return Item(_square(), place, Finish.SIGN, texture=texture.id)
