"""A planar game on the screen: between its points and pixels, and drawn for debugging."""

from collections.abc import Callable
from math import atan2, degrees, dist, hypot
from typing import Any

import pygame

from footwork import LevelError, PlatformPose, Pose, arguments
from footwork.adapters._driver import Game, checked_game
from footwork.adapters._entities import tint_of
from footwork.argument_types import VectorLike
from footwork.geometry.rotation import rotate
from footwork.geometry.shapes.round import capsule_ring
from footwork.geometry.vector import Vec, add, add_scaled, lerp, sub
from footwork.view.entities import EntityPose
from footwork.world.layout.part import Part, Volume
from footwork.world.level import Level, layout_of

FILL, SOLID, ONE_WAY, MOVING = (52, 62, 82), (150, 166, 196), (110, 205, 215), (240, 200, 100)
VOLUMES = {"hazard": (240, 90, 80), "checkpoint": (110, 160, 250), "goal": (250, 230, 90), "climbable": (120, 205, 120)}
PLAYER, OTHER, LOOSE, EYE = (250, 140, 70), (110, 170, 250), (215, 205, 185), (20, 24, 34)

Project = Callable[[Vec], tuple[float, float]]


class View:
    """Converts between a planar game and the screen, and draws it for debugging.

    A metre is `zoom` times the level's `pixels_per_meter`. `scroll` is taken from every point, after that.
    """

    def __init__(self, game: Game, *, zoom: float = 1) -> None:
        self._game = checked_game(game)
        self.zoom = zoom
        self.scroll: pygame.Vector2 = pygame.Vector2()
        self._sketch: Sketch | None = None

    @property
    def zoom(self) -> float:
        """How many of the screen's pixels stand for one of the level's."""
        return self._zoom

    @zoom.setter
    def zoom(self, value: float) -> None:
        self._zoom = arguments.number(value, "zoom", 1e-6)

    def to_screen(self, point: VectorLike) -> pygame.Vector2:
        """The pixel at which a point of the level is drawn."""
        return pygame.Vector2(self._level.to_pixels(point)) * self.zoom - self.scroll

    def from_screen(self, pixel: VectorLike) -> Vec:
        """The point of the level that is drawn at a pixel."""
        x, y = arguments.numbers(pixel, "pixel", 2)
        return self._level.from_pixels(((x + self.scroll[0]) / self.zoom, (y + self.scroll[1]) / self.zoom))

    def follow(self, surface: pygame.Surface) -> None:
        """Scroll so that the player is in the middle of the surface."""
        offset = self.to_screen(self._game.player.center) - surface.get_rect().center
        self.scroll = pygame.Vector2([round(pixels) for pixels in offset + self.scroll])

    def rect(self, pose: Pose) -> pygame.Rect:
        """Where to draw a character that stands upright."""
        scale = self._level.pixels_per_meter * self.zoom
        rect = pygame.Rect(0, 0, round(2 * arguments.instance(pose, Pose, "pose").radius * scale), 0)
        rect.height = round(pose.height * scale)
        rect.midbottom = [round(pixels) for pixels in self.to_screen(pose.position)]
        return rect

    def aim(self, pixel: VectorLike) -> float:
        """An input's `aim`, from the player's eye to a pixel such as the mouse's."""
        target, eye = self.from_screen(pixel), self._game.player.eye
        return degrees(atan2(target[1] - eye[1], target[0] - eye[0]))

    def draw_entities(
        self, surface: pygame.Surface, image_of: Callable[[EntityPose], pygame.Surface | None] | None = None
    ) -> None:
        """Draw the entities that are in view. `image_of` gives one's image, unturned, or None for its plain shape."""
        arguments.instance(surface, pygame.Surface, "surface")
        for pose in _in_view(self._game.entities, self.from_screen((0, 0)), self.from_screen(surface.get_size())):
            if image_of is not None and (image := image_of(pose)) is not None:
                angle = 2.0 * degrees(atan2(pose.rotation[2], pose.rotation[3]))
                turned = pygame.transform.rotate(image, angle) if angle else image
                surface.blit(turned, turned.get_rect(center=self.to_screen(pose.position)))
                continue
            *color, opacity = (round(255 * each) for each in tint_of(pose))
            for ring in [pose.outline] if pose.outline else pose.triangles:
                corners = [self.to_screen(add(pose.position, rotate(pose.rotation, point))) for point in ring]
                pygame.draw.polygon(surface, color, corners, 0 if opacity == 255 else 2)

    def draw_debug(self, surface: pygame.Surface) -> None:
        """Draw the solids, volumes, entities, props, ropes and characters, over what is there."""
        arguments.instance(surface, pygame.Surface, "surface")
        level = self._level
        if level.planar:
            if self._sketch is None or not self._sketch.is_of(level):
                self._sketch = Sketch(level)
            self.draw_entities(surface)
            self._sketch.draw(surface, self._game, level.pixels_per_meter * self.zoom, self.scroll)

    @property
    def _level(self) -> Level:
        level = self._game.level
        if not level.planar and self._game.state == "playing":
            raise LevelError("a View needs a planar level, and this game's is 3D")
        return level


class Sketch:
    def __init__(self, level: Level) -> None:
        self._layout, self._revision = layout_of(level), layout_of(level).revision
        self._fixed = [part for part in self._layout.parts if not part.moves()]
        self._outlines = {part: part.outlines or _section(part) for part in self._layout.parts}

    def is_of(self, level: Level) -> bool:
        return layout_of(level) is self._layout and self._layout.revision == self._revision

    def draw(self, surface: pygame.Surface, game: Game, scale: float, scroll: pygame.Vector2) -> None:
        left, top = scroll

        def project(point: Vec) -> tuple[float, float]:
            return (point[0] * scale - left, -point[1] * scale - top)

        width, height = surface.get_size()
        for part in self._fixed:
            (x0, y1), (x1, y0) = project(part.low), project(part.high)
            if x1 >= 0 and y1 >= 0 and x0 <= width and y0 <= height:
                self._solid(surface, part, project)
        carried = [_carried(project, pose) for pose in game.platforms]
        for part, pose, moved in zip(self._layout.moving_parts, game.platforms, carried, strict=True):
            if pose.solid:
                self._solid(surface, part, moved)
        for volume in self._layout.volumes + self._layout.climbables:
            _volume(surface, volume, carried[volume.mover] if volume in self._layout.carried_climbables else project)
        for prop in game.props:
            pygame.draw.circle(surface, LOOSE, project(prop.position), prop.radius * scale)
        for character, color in [*((other, OTHER) for other in game.others), (game.player, PLAYER)]:
            _character(surface, character, color, project, scale)

    def _solid(self, surface: pygame.Surface, part: Part, project: Project) -> None:
        rings = [[project(point) for point in outline] for outline in self._outlines[part]]
        if part.filled:
            # Holes are joined to the outer ring by a cut of no width.
            joined = [point for ring in rings for point in (*ring, ring[0], rings[0][0])]
            pygame.draw.polygon(surface, [round(255 * each) for each in part.color] if part.color else FILL, joined)
        for ring in rings:
            color = MOVING if part.moves() else ONE_WAY if part.one_way else SOLID
            pygame.draw.lines(surface, color, part.filled, ring, 2)


def _in_view(poses: list[EntityPose], top_left: Vec, bottom_right: Vec) -> list[EntityPose]:
    middle, reach = lerp(top_left, bottom_right, 0.5), dist(top_left, bottom_right) / 2.0
    shown = [pose for pose in poses if pose.visible and pose.shape]
    return [pose for pose in shown if dist(pose.position, middle) < reach + hypot(*pose.size[:2]) / 2.0]


def _section(part: Part) -> list[list[Vec]]:
    """Where a mesh crosses the plane z = 0."""
    lines = []
    for face in part.triangles:
        sides = [(face.a, face.b), (face.b, face.c), (face.c, face.a)]
        lines.append([lerp(a, b, a[2] / (a[2] - b[2])) for a, b in sides if (a[2] > 0.0) != (b[2] > 0.0)])
    return [line for line in lines if line]


def _carried(project: Project, pose: PlatformPose) -> Project:
    return lambda point: project(add(pose.position, rotate(pose.rotation, sub(point, pose.pivot))))


def _volume(surface: pygame.Surface, volume: Volume, project: Project) -> None:
    x, y, _ = volume.half
    corners = [rotate(volume.rotation, arm) for arm in [(-x, -y, 0.0), (x, -y, 0.0), (x, y, 0.0), (-x, y, 0.0)]]
    pygame.draw.polygon(surface, VOLUMES[volume.kind], [project(add(volume.center, arm)) for arm in corners], 2)


def _character(surface: pygame.Surface, pose: Pose, color: Any, project: Project, scale: float) -> None:
    if pose.rope:
        pygame.draw.lines(surface, LOOSE, False, [project(point) for point in pose.rope], 2)
    for head in pose.shown.get("hook.head", ()):
        pygame.draw.line(surface, LOOSE, project(pose.center), project(head), 2)
    foot, head = (add_scaled(pose.position, pose.up, rise) for rise in (pose.radius, pose.height - pose.radius))
    pygame.draw.polygon(surface, color, [project(point) for point in capsule_ring(foot, head, pose.radius)])
    eye = project(add_scaled(head, pose.look, 0.5 * pose.radius))
    pygame.draw.circle(surface, EYE, eye, max(0.25 * pose.radius * scale, 1))
