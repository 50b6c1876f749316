"""The meshes of the part of a planar level that is round the view."""

from itertools import chain
from typing import NamedTuple

from footwork.game.meshes.side.culling import Area, Index, holds, padded
from footwork.game.meshes.side.ground import BANDS
from footwork.game.meshes.side.layers import SideLayers
from footwork.game.meshes.side.tile_art import Sheet, TileArt
from footwork.game.window.drawing.gpu import Mesh
from footwork.view.side_camera import Frame
from footwork.world.level import Level, layout_of

MARGIN = 0.4  # of the view's height


class PlatformMeshes(NamedTuple):
    paint: Mesh
    panels: Mesh
    coat: Mesh


class SideScenery:
    """They are made afresh when the view leaves that part, or an edit touches it."""

    def __init__(self, level: Level, layers: SideLayers, art: TileArt) -> None:
        self._level, self._revision, self._layers, self._art = level, level.revision, layers, art
        self._area: Area | None = None
        self._has_shapes = False
        self._platforms: dict[int, PlatformMeshes] = {}
        self._entities: dict[int, list[tuple[Sheet, Mesh]]] = {}
        self.tiles: list[tuple[Sheet, Mesh]] = []
        self.ground: list[Mesh] = []  # as its `Layers`
        self.panels: list[Mesh] = []
        self.coats: list[Mesh] = []

    def follow(self, frame: Frame, with_shapes: bool) -> None:
        """Without shapes there is only what a map's art wouldn't show: fields, checkpoints, goals and additions."""
        if self._revision != self._level.revision:
            self._take_edits()
        low, high = frame.bounds
        seen = padded((*low[:2], *high[:2]), BANDS[0][0])  # an edge just out of view shades what is in it
        if self._area is not None and holds(self._area, seen) and with_shapes == self._has_shapes:
            return
        self._release_area()
        self._area = area = padded(seen, MARGIN * frame.height)
        self._has_shapes, layers = with_shapes, self._layers
        self.tiles = [(sheet, Mesh(rows)) for sheet, rows in self._art.within(area, layout_of(self._level))]
        ground = layers.ground.within(area, only_added=not with_shapes)
        self.ground = [Mesh(rows) for rows in ground] if any(map(len, ground)) else []
        panels = [layers.intangible, layers.tangible if with_shapes else layers.added]
        self.panels, self.coats = [Mesh(each.within(area)) for each in panels], [Mesh(layers.coats(area))]

    def platform(self, index: int) -> PlatformMeshes:
        if index not in self._platforms:
            self._platforms[index] = PlatformMeshes(*map(Mesh, self._layers.platform(index)))
        return self._platforms[index]

    def entity(self, identity: int) -> list[tuple[Sheet, Mesh]]:
        if identity not in self._entities:
            self._entities[identity] = [(sheet, Mesh(rows)) for sheet, rows in self._art.entity(identity)]
        return self._entities[identity]

    def release(self) -> None:
        self._release_area()
        self._release_platforms()
        for _, mesh in chain.from_iterable(self._entities.values()):
            mesh.release()

    def _take_edits(self) -> None:
        edits, self._revision = self._level.edits(self._revision), self._level.revision
        if edits is None or any(edit.cell is None for edit in edits):
            self._layers.take_edits()
            self._release_platforms()
        if edits is None or (self._area and len(Index.of_bounds(edit.bounds for edit in edits).within(self._area))):
            self._area = None

    def _release_area(self) -> None:
        for mesh in [*self.ground, *self.panels, *self.coats, *[mesh for _, mesh in self.tiles]]:
            mesh.release()

    def _release_platforms(self) -> None:
        while self._platforms:
            for mesh in self._platforms.popitem()[1]:
                mesh.release()
