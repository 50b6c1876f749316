"""A planar game as quads: its map's art, and plain shapes for whatever that doesn't show."""

import warnings
from collections.abc import Iterable
from functools import lru_cache
from math import hypot
from typing import NamedTuple

import numpy as np

from footwork import Level, PlatformPose, arguments
from footwork.adapters._drawing.map_art import MapArt
from footwork.adapters._drawing.quads import Floats, Quads, part_corners, run_corners, shape_corners, volume_corners
from footwork.adapters._driver import Game
from footwork.adapters._entities import tint_of
from footwork.formats.art import Art
from footwork.formats.maps.areas import Area, runs_in, solids_in, volumes_in
from footwork.geometry.shapes.round import capsule_ring
from footwork.geometry.vector import Vec, zero
from footwork.view.entities import EntityPose, spec_of
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import Layout
from footwork.world.level import layout_of

SOLID, ONE_WAY, MOVING, LOOSE = (0.36, 0.42, 0.53), (0.43, 0.8, 0.84), (0.94, 0.78, 0.39), (0.84, 0.8, 0.73)
VOLUMES = {"hazard": (240, 90, 80), "checkpoint": (110, 160, 250), "goal": (250, 230, 90), "climbable": (120, 205, 120)}


class Item(NamedTuple):
    quads: Quads
    platform: int | None = None
    is_loose_object: bool = False  # the tile of an object that has no part in play


class Picture:
    def __init__(self, game: Game, maps: Iterable[Level]) -> None:
        self._game = game
        self._maps = list(maps) if isinstance(maps, Iterable) else [maps]
        are_levels = isinstance(maps, Iterable) and all(isinstance(each, Level) for each in self._maps)
        arguments.require(are_levels, maps, "maps", "a list of what fw.load_level returns")
        self._level: Level | None = None
        self._art = MapArt(Art())
        self._covered: tuple[int, Area] | None = None  # the level's revision, and where the items are of
        self._items: list[Item] = []
        self._placed: dict[int, tuple[EntityPose, list[Quads]]] = {}

    @property
    def background(self) -> tuple[float, float, float] | None:
        return self._current_art().background

    def scenery(self, area: Area, objects: bool) -> list[Quads]:
        """From the back, with the props."""
        art, layout = self._current_art(), layout_of(self._game.level)
        if self._covered is None or self._covered[0] != layout.revision or not self._covered[1].holds(area):
            self._covered = layout.revision, (wider := area.widened())
            tiles = art.within(wider, layout)
            self._items = [Item(quads, each.platform, each.of_objects and not each.tangible) for each, quads in tiles]
            self._items += [item for item in self._plain(layout, wider) if len(item.quads.corners)]
        platforms, found = self._game.platforms, []
        for quads, index, is_loose_object in self._items:
            if index is not None:
                found += _carried(quads, platforms[index], area) if index < len(platforms) else []
            elif objects or not is_loose_object:
                found.append(quads)
        for prop in self._game.props:
            found.append(Quads(_disc() * prop.radius + prop.position[:2], (*LOOSE, 1.0)))
        return found

    def entities(self, area: Area) -> list[tuple[EntityPose, list[Quads]]]:
        """Those that may be in view, each with its own tiles or else its plain shape."""
        art, before, self._placed = self._current_art(), self._placed, {}
        for pose in entities_in(self._game, area, art.reaches):
            known = before.get(pose.id)
            if known is None or known[0] is not pose:
                own = art.entities.get(pose.id) or [Quads(_shape(spec_of(pose).part), tint_of(pose))]
                known = pose, [each.placed(pose.position, pose.rotation) for each in own]
            self._placed[pose.id] = known
        return list(self._placed.values())

    def _current_art(self) -> MapArt:
        level = self._game.level
        if level is not self._level:
            self._level, self._covered, self._placed = level, None, {}
            self._art = MapArt(layout_of(level).art or self._local_art(layout_of(level)))
        return self._art

    def _local_art(self, layout: Layout) -> Art:
        """Of the map that is most like the level. A server may have edited its copy."""
        arts: list[Art] = [art for each in self._maps if (art := layout_of(each).art) is not None]
        best = max(arts, key=lambda art: _likeness(art, layout), default=None)
        if best is not None and _likeness(best, layout) >= 0.5:
            return best
        if arts and self._game.state == "playing":
            warnings.warn("footwork: none of maps= is the level being played (drawing plain shapes)", stacklevel=2)
        return Art()

    def _plain(self, layout: Layout, area: Area) -> list[Item]:
        art = self._art
        shown = art.pieces if art.shows_solids else {}
        items = [Item(self._cells(grid, area)) for grid in layout.grids]
        for part in [part for part in solids_in(layout, area) if part.piece not in shown]:
            items.append(Item(_filled(_solid(part), part.color or (ONE_WAY if part.one_way else SOLID))))
        pictured = [layer.whole.area() for layer in art.layers if layer.sprites.platform is not None]
        for index, part in enumerate(layout.moving_parts):
            has_art = part.piece in shown and any(Area.between(part.low, part.high).meets(each) for each in pictured)
            if part.present and not has_art:
                items.append(Item(_filled(_solid(part), part.color or MOVING), index))
        for volume in [
            each for each in volumes_in(layout, area) + layout.carried_climbables if each.piece not in shown
        ]:
            red, green, blue = (each / 255 for each in VOLUMES[volume.kind])
            items.append(
                Item(_filled(volume_corners(volume), (red, green, blue)), volume.mover if volume.mover >= 0 else None)
            )
        return items

    def _cells(self, grid: TileGrid, area: Area) -> Quads:
        runs = self._art.new_cells(grid, area) if self._art.shows_solids else runs_in(grid, area)
        tiled = self._art.tiled(grid, runs) if runs and self._art.shows_solids else None
        return tiled or _filled(run_corners(grid, runs), grid.color or (ONE_WAY if grid.one_way else SOLID))


def entities_in(game: Game, area: Area, reaches: dict[int, float]) -> list[EntityPose]:
    """Those that are drawn, and may be in view. `reaches` has how far the tiles of each are from its middle."""
    found = []
    for pose in game.entities:
        (x, y, _), reach = pose.position, max(hypot(*pose.size[:2]) / 2.0, reaches.get(pose.id, 0.0))
        if area.left - reach <= x <= area.right + reach and area.bottom - reach <= y <= area.top + reach:
            found.append(pose)
    return [pose for pose in found if pose.visible and pose.shape]


def _filled(corners: Floats, color: Vec) -> Quads:
    return Quads(corners, (*color, 1.0))


def _carried(quads: Quads, pose: PlatformPose, area: Area) -> list[Quads]:
    placed = [quads.placed(pose.position, pose.rotation, pose.pivot)] if pose.solid else []
    return [each for each in placed if each.area().meets(area)]


_solid, _shape = lru_cache(maxsize=4096)(part_corners), lru_cache(maxsize=256)(shape_corners)


@lru_cache(maxsize=1)
def _disc() -> Floats:
    ring = [point[:2] for point in capsule_ring(zero(), zero(), 1.0)]
    return np.array([((0.0, 0.0), ring[at - 1], ring[at], ring[at]) for at in range(len(ring))], np.float32)


def _likeness(art: Art, layout: Layout) -> float:
    """The share of the map's pieces that the level started with."""
    same = 0.0
    for identity, (kind, low, high, cells) in art.pieces.items():
        thing = layout.base.get(identity)
        if cells is not None and isinstance(thing, TileGrid):
            same += sum(thing.runs.get(y) == row for y, row in cells.runs.items()) / max(len(cells.runs), 1)
        elif thing is not None:
            same += (thing.kind, thing.low, thing.high) == (kind, low, high)
    return same / max(len(art.pieces), 1)
