"""All that is drawn of a planar level, but for a map's own art."""

from enum import IntEnum

from footwork.game.meshes.rows import Floats
from footwork.game.meshes.side.boards import boards_of
from footwork.game.meshes.side.ground import Ground, plain
from footwork.game.meshes.side.outline import Outline
from footwork.game.meshes.side.panels import Panels, panel_rows
from footwork.game.scene.scene_3d import is_space
from footwork.geometry.triangle import STATIC
from footwork.levels import guide_for
from footwork.world.level import Level, layout_of


class Sky(IntEnum):
    """As distance.glsl numbers them."""

    DAY = 0
    CAVE = 1
    SPACE = 2


class SideLayers:
    def __init__(self, level: Level) -> None:
        self._layout = layout = layout_of(level)
        self.sky = Sky.SPACE if is_space(level) else Sky.CAVE if guide_for(level).underground else Sky.DAY
        self.ground, self.boards = Ground(level), boards_of(guide_for(level).signs)
        hazards = [each for each in layout.volumes if each.kind == "hazard"]
        self.tangible = Panels(
            [*[each for each in layout.climbables if each.mover == STATIC], *hazards], layout.gravity
        )
        # What a map's art wouldn't show.
        places = [each for each in layout.volumes if each.kind != "hazard"]
        self.intangible = Panels([*layout.gravity.fields, *places], layout.gravity)

    def platform(self, index: int) -> tuple[Floats, Floats]:
        """Its paint, and the panels of the climbables that it carries."""
        part = self._layout.moving_parts[index]
        outline, carried = Outline(part), [each for each in self._layout.carried_climbables if each.mover == index]
        return plain(part, outline.triangles, outline.edges), panel_rows(carried, self._layout.gravity)
