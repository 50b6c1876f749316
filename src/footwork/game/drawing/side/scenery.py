"""The meshes of the part of a level that is round the view. They are made afresh when the view leaves it."""

from math import dist

from footwork.game.drawing.gpu import Mesh
from footwork.game.drawing.side.culling import Area, holds, padded
from footwork.game.drawing.side.ground import BANDS, Ground, plain
from footwork.game.drawing.side.outline import Outline
from footwork.game.drawing.side.paint import mesh_of
from footwork.game.drawing.side.panels import Panels, panel_rows
from footwork.game.drawing.side.tile_art import Sheet, TileArt
from footwork.geometry.triangle import STATIC
from footwork.view.side import Frame
from footwork.world.level import Level

MARGIN = 0.4  # of the view's height


class SideScenery:
    def __init__(self, level: Level, art: TileArt) -> None:
        self._layout = layout = level._layout
        self._art, self._ground = art, Ground(level)
        hazards = [each for each in layout.volumes if each.kind == "hazard"]
        self._tangible = Panels(
            [*[each for each in layout.climbables if each.mover == STATIC], *hazards], layout.gravity
        )
        places = [each for each in layout.volumes if each.kind != "hazard"]
        self._intangible = Panels([*layout.gravity.fields, *places], layout.gravity)
        self._area: Area | None = None
        self._has_shapes = False
        self._platforms: dict[int, tuple[Mesh, Mesh]] = {}
        self.reaches = [dist(part.low, part.high) + dist(part.low, part.pivot) for part in layout.moving_parts]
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
        self.tiles = [(sheet, mesh_of(rows)) for sheet, rows in self._art.within(area)]
        self.ground = [mesh_of(rows) for rows in self._ground.within(area)] if with_shapes else []
        self.panels = [mesh_of(each.within(area)) for each in [self._intangible, *[self._tangible] * with_shapes]]

    def platform(self, index: int) -> tuple[Mesh, Mesh]:
        """Its paint, and the panels of the climbables that it carries."""
        if index not in self._platforms:
            part = self._layout.moving_parts[index]
            outline, carried = Outline(part), [each for each in self._layout.carried_climbables if each.mover == index]
            rows = plain(part, outline.triangles, outline.edges), panel_rows(carried, self._layout.gravity)
            self._platforms[index] = mesh_of(rows[0]), mesh_of(rows[1])
        return self._platforms[index]
