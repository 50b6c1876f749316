"""What collides, drawn for debugging."""

from collections.abc import Callable
from typing import Any

import pygame

from footwork import Level, PlatformPose, Pose
from footwork.adapters._drawing.picture import VOLUMES
from footwork.adapters._drawing.quads import ring_of, section
from footwork.adapters._driver import Game
from footwork.formats.maps.areas import Area, runs_in, solids_in, volumes_in
from footwork.geometry.rotation import rotate
from footwork.geometry.shapes.round import capsule_ring
from footwork.geometry.shapes.tiles import islands
from footwork.geometry.vector import Vec, add, add_scaled, sub
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.part import Part, Volume
from footwork.world.level import layout_of

FILL, SOLID, ONE_WAY, MOVING = (52, 62, 82), (150, 166, 196), (110, 205, 215), (240, 200, 100)
PLAYER, OTHER, LOOSE, EYE = (250, 140, 70), (110, 170, 250), (215, 205, 185), (20, 24, 34)

Project = Callable[[Vec], tuple[float, float]]
Rings = list[list[Vec]]


class Sketch:
    """Of the part of a level that is round the view, so that an edit costs little in a large one."""

    def __init__(self, level: Level, view: Area) -> None:
        self._layout = layout = layout_of(level)
        self._revision, self._area = layout.revision, view.widened()
        self._fixed: list[tuple[Part | TileGrid, Rings]] = [
            (part, _rings(part)) for part in solids_in(layout, self._area)
        ]
        for grid in layout.grids:
            for island in islands(runs_in(grid, self._area)):
                self._fixed.append((grid, [[grid.point(corner) for corner in ring] for ring in island]))
        self._fixed.sort(key=lambda each: each[0].piece)
        self._moving = [(part, _rings(part)) for part in layout.moving_parts]
        self._volumes = volumes_in(layout, self._area)

    def covers(self, level: Level, view: Area) -> bool:
        return layout_of(level) is self._layout and level.revision == self._revision and self._area.holds(view)

    def draw(self, surface: pygame.Surface, game: Game, scale: float, scroll: pygame.Vector2) -> None:
        left, top = scroll

        def project(point: Vec) -> tuple[float, float]:
            return (point[0] * scale - left, -point[1] * scale - top)

        for solid, rings in self._fixed:
            _solid(surface, solid, rings, project, ONE_WAY if solid.one_way else SOLID)
        platforms = game.platforms
        carried = [_carried(project, pose) for pose in platforms]
        for (part, rings), pose, moved in zip(self._moving, platforms, carried, strict=False):
            if pose.solid:
                _solid(surface, part, rings, moved, MOVING)
        for volume in self._volumes:
            _volume(surface, volume, project)
        for volume in [each for each in self._layout.carried_climbables if each.mover < len(platforms)]:
            _volume(surface, volume, carried[volume.mover])
        for prop in game.props:
            pygame.draw.circle(surface, LOOSE, project(prop.position), prop.radius * scale)
        for character, color in [*((other, OTHER) for other in game.others), (game.player, PLAYER)]:
            _character(surface, character, color, project, scale)


def _rings(part: Part) -> Rings:
    return part.outlines or section(part)


def _solid(surface: pygame.Surface, solid: Part | TileGrid, outlines: Rings, project: Project, color: Any) -> None:
    rings, filled = (
        [[project(point) for point in each] for each in outlines],
        isinstance(solid, TileGrid) or solid.filled,
    )
    if filled:
        # Holes are joined to the outer ring by a cut of no width.
        joined = [point for ring in rings for point in (*ring, ring[0], rings[0][0])]
        pygame.draw.polygon(surface, [round(255 * each) for each in solid.color] if solid.color else FILL, joined)
    for ring in rings:
        pygame.draw.lines(surface, color, filled, ring, 2)


def _carried(project: Project, pose: PlatformPose) -> Project:
    return lambda point: project(add(pose.position, rotate(pose.rotation, sub(point, pose.pivot))))


def _volume(surface: pygame.Surface, volume: Volume, project: Project) -> None:
    pygame.draw.polygon(surface, VOLUMES[volume.kind], [project(corner) for corner in ring_of(volume)], 2)


def _character(surface: pygame.Surface, pose: Pose, color: Any, project: Project, scale: float) -> None:
    if pose.rope:
        pygame.draw.lines(surface, LOOSE, False, [project(point) for point in pose.rope], 2)
    for head in pose.shown.get("hook.head", ()):
        pygame.draw.line(surface, LOOSE, project(pose.center), project(head), 2)
    foot, head = (add_scaled(pose.position, pose.up, rise) for rise in (pose.radius, pose.height - pose.radius))
    pygame.draw.polygon(surface, color, [project(point) for point in capsule_ring(foot, head, pose.radius)])
    eye = project(add_scaled(head, pose.look, 0.5 * pose.radius))
    pygame.draw.circle(surface, EYE, eye, max(0.25 * pose.radius * scale, 1))
