"""The pieces that a level is made of: solid parts, and volumes that only notice a character."""

from typing import final

from footwork.geometry.rotation import Rotation, inverse, rotate
from footwork.geometry.shapes.mesh import box_corners, enclosed_volume, from_corners
from footwork.geometry.trees.tree import Box, Tree, overlaps
from footwork.geometry.triangle import MISS, STATIC, Triangle, as_triangles, ray_time
from footwork.geometry.vector import Vec, add, highest, is_zero, length, lerp, lowest, scale, sub
from footwork.world.motion import Trajectory
from footwork.world.surface import Surface


def bounds_of(triangles: list[Triangle]) -> tuple[Vec, Vec]:
    low, high = triangles[0].low, triangles[0].high
    for triangle in triangles:
        low, high = lowest(low, triangle.low), highest(high, triangle.high)
    return low, high


class Addition(Box):
    """What one call to an `add_` method of a level has made. A `Piece` is its public face."""

    def __init__(self, kind: str, name: str, low: Vec, high: Vec) -> None:
        super().__init__(low, high)
        self.kind = kind
        self.name = name
        self.piece = 0  # its id
        self.present = True
        self.surface: Surface | None = None


@final
class Spawn(Addition):
    def __init__(self, at: Vec, yaw: float) -> None:
        super().__init__("spawn", "", at, at)
        self.yaw = yaw


@final
class Part(Addition):
    """The triangles of a solid, or of an entity's shape, where they were built."""

    def __init__(self, triangles: list[Triangle], name: str, one_way: bool) -> None:
        low, high = bounds_of(triangles)
        super().__init__("solid", name, low, high)
        self.triangles = triangles
        self.strip = 0  # which one, if it is made of edges that editing tiles has opened
        self.one_way = one_way
        self.pivot = lerp(self.low, self.high, 0.5)
        self.motion: Trajectory | None = None
        self.movable = False
        self.color: Vec | None = None
        self.outlines: list[list[Vec]] = []  # in a planar level: a line, or a ring and then those of its holes
        self.filled = False  # a box or a polygon, whose inside is known to be solid
        self.fills_if_closed = False  # an entity's mesh; a level's may be a room
        self.radius = 0.0  # of an entity's ball
        self._tree: Tree | None = None
        self._closed: bool | None = None
        if one_way:
            _mark_one_way(triangles)

    def moves(self) -> bool:
        return self.movable or self.motion is not None

    def claim(self, owner: Addition) -> None:
        """Have its triangles say whose they are."""
        self.piece, self.surface = owner.piece, owner.surface
        for triangle in self.triangles:
            triangle.piece, triangle.surfaced = owner.piece, owner.surface is not None

    def tree(self) -> Tree:
        if self._tree is None:
            self._tree = Tree([triangle for triangle in self.triangles if not is_zero(triangle.normal)])
        return self._tree

    def encloses(self, point: Vec) -> bool:
        """As `fills`, but a closed mesh has an inside too."""
        if self.filled:
            return self.fills(point)
        if not overlaps(self, point, point):
            return False
        if self._closed is None:
            self._closed = enclosed_volume(self.triangles) != 0.0
        # The ray is askew, so that it meets no edge of anything built square.
        span = scale((0.8191, 0.5737, 0.0 if self.outlines else 0.3169), 1.0 + length(sub(self.high, self.low)))
        found: list[Box] = []
        self.tree().gather_along(point, span, found)
        return self._closed and len({ray_time(each, point, span) for each in as_triangles(found)} - {MISS}) % 2 == 1

    def fills(self, point: Vec) -> bool:
        """Whether a point lies in the solid inside of a box, a polygon or an entity."""
        low, high = self.low, self.high
        if not self.filled:
            return self.fills_if_closed and self.encloses(point)
        if not (low[0] < point[0] < high[0] and low[1] < point[1] < high[1]):
            return False
        if self.radius > 0.0:
            return length(point) < self.radius
        if not self.outlines:
            return low[2] < point[2] < high[2]
        inside = False
        for ring in self.outlines:
            for index in range(len(ring)):
                a, b = ring[index - 1], ring[index]
                if (a[1] > point[1]) != (b[1] > point[1]):
                    inside ^= point[0] < lerp(a, b, (point[1] - a[1]) / (b[1] - a[1]))[0]
        return inside


def _mark_one_way(triangles: list[Triangle]) -> None:
    """A closed mesh is told which side is out, so that only its top can be landed on."""
    volume = enclosed_volume(triangles)
    for index, triangle in enumerate(triangles):
        if volume < -1e-9:
            triangles[index] = Triangle(triangle.a, triangle.c, triangle.b)
        triangles[index].one_way = True
        triangles[index].closed = abs(volume) > 1e-9


@final
class Volume(Addition):
    """A box, turned about its centre: a hazard, a checkpoint, a goal, a climbable place or a gravity field's region."""

    def __init__(self, kind: str, name: str, low: Vec, high: Vec, rotation: Rotation) -> None:
        center = lerp(low, high, 0.5)
        triangles = from_corners([add(center, rotate(rotation, sub(at, center))) for at in box_corners(low, high)])
        outer_low, outer_high = bounds_of(triangles)
        super().__init__(kind, name, outer_low, outer_high)
        self.unturned = (low, high)
        self.center = center
        self.half = sub(high, center)
        self.rotation = rotation
        self.triangles = [triangle for triangle in triangles if not is_zero(triangle.normal)]
        self.respawn = center  # where a checkpoint puts the character
        self.mover = STATIC  # that carries a climbable one

    def holds(self, point: Vec) -> bool:
        x, y, z = rotate(inverse(self.rotation), sub(point, self.center))
        return abs(x) <= self.half[0] and abs(y) <= self.half[1] and abs(z) <= self.half[2]


@final
class PropStart:
    def __init__(self, at: Vec, radius: float, name: str, bounce: float, gravity: float) -> None:
        self.at = at
        self.radius = radius
        self.name = name
        self.bounce = bounce
        self.gravity = gravity
