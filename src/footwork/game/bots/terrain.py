"""Where a bot can walk: a grid over the fixed geometry of a Y-up level, felt out by rays as it is needed."""

from math import dist

from footwork.geometry.vector import Vec, add, add_scaled, cross, lerp, offset, scale, sub, unit
from footwork.world.level import Level, layout_of
from footwork.world.world import World

UP = (0.0, 1.0, 0.0)
# In metres.
SPACING = 0.75
KNEE = 0.45
CLIMB = 1.0
DROP = 3.0
# The up part of the normal of the steepest ground that is tried: about 44 degrees.
WALKABLE = 0.72
AROUND = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


class Terrain:
    def __init__(self, level: Level, radius: float, height: float) -> None:
        self._world = World(layout_of(level))
        for mover in self._world.movers:
            mover.solid = False
        self._hazards = [volume for volume in layout_of(level).volumes if volume.kind == "hazard"]
        self._radius, self._height = radius, height
        self._ways: dict[Vec, list[Vec]] = {}
        self._safe: dict[Vec, bool] = {}

    def knows(self, spot: Vec) -> bool:
        return spot in self._ways

    def ways_from(self, spot: Vec) -> list[Vec]:
        """The grid points next to a spot that can be reached from it."""
        if spot not in self._ways:
            column, row = round(spot[0] / SPACING), round(spot[2] / SPACING)
            near = [self._ground(((column + x) * SPACING, spot[1], (row + z) * SPACING)) for x, z in AROUND]
            self._ways[spot] = [end for end in near if end and self._is_safe(end) and self._is_open(spot, end)]
        return self._ways[spot]

    def forbid(self, start: Vec, end: Vec) -> None:
        """Rays miss some obstacles, which the bot finds by walking into them."""
        self._ways[start] = [way for way in self.ways_from(start) if way != end]

    def _ground(self, near: Vec) -> Vec | None:
        hit = self._world.cast(add_scaled(near, UP, CLIMB), scale(UP, -CLIMB - DROP), True)
        if hit is None or hit.normal[1] < WALKABLE:
            return None
        return (near[0], round(hit.point[1], 2), near[2])

    def _is_safe(self, spot: Vec) -> bool:
        """With room to stand, and not so near a hazard or the end of the world that a wide turn would be fatal."""
        if spot not in self._safe:
            margin = 1.5 * self._radius
            ring = [add(spot, (x * margin, 0.0, z * margin)) for x, z in AROUND[1::2]]
            self._safe[spot] = (
                not self._blocked(add_scaled(spot, UP, 0.05), add_scaled(spot, UP, self._height))
                and all(self._world.cast(add_scaled(at, UP, CLIMB), scale(UP, -50.0), True) for at in ring)
                and not self._is_near_hazard(spot, margin)
            )
        return self._safe[spot]

    def _is_near_hazard(self, spot: Vec, margin: float) -> bool:
        low, high = offset(spot, -margin), add(spot, (margin, self._height, margin))
        return any(all(low[i] < each.high[i] and each.low[i] < high[i] for i in range(3)) for each in self._hazards)

    def _is_open(self, start: Vec, end: Vec) -> bool:
        if self._ground(lerp(start, end, 0.5)) is None and dist(start, end) > SPACING / 2:
            return False
        top = max(start[1], end[1])
        a, b = (start[0], top, start[2]), (end[0], top, end[2])
        ahead = scale(unit(sub(b, a)), self._radius)
        side, knee = cross(ahead, UP), scale(UP, KNEE)
        lanes = [add(knee, side), sub(knee, side), scale(UP, self._height - 0.1)]
        return not any(self._blocked(add(a, lane), add(add(b, ahead), lane)) for lane in lanes)

    def _blocked(self, start: Vec, end: Vec) -> bool:
        return self._world.cast(start, sub(end, start), False) is not None
