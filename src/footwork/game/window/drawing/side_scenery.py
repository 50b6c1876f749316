"""The meshes of the part of a level that is round the view. They are made afresh when the view leaves it."""

from footwork.game.meshes.side.culling import Area, holds, padded
from footwork.game.meshes.side.ground import BANDS
from footwork.game.meshes.side.layers import SideLayers
from footwork.game.meshes.side.tile_art import Sheet, TileArt
from footwork.game.scene.side_camera import Frame
from footwork.game.window.drawing.gpu import Mesh

MARGIN = 0.4  # of the view's height


class SideScenery:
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
        self.panels = [
            Mesh(each.within(area)) for each in [self._layers.intangible, *[self._layers.tangible] * with_shapes]
        ]

    def platform(self, index: int) -> tuple[Mesh, Mesh]:
        if index not in self._platforms:
            paint, panels = self._layers.platform(index)
            self._platforms[index] = Mesh(paint), Mesh(panels)
        return self._platforms[index]
