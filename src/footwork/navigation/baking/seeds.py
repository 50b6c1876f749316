"""Points from which ground is explored: the spawns first, and at last every face that is level enough."""

from typing import final

from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import Triangle, as_triangles
from footwork.geometry.trig import cosine
from footwork.geometry.vector import Vec, add, add_scaled, dot, scale
from footwork.world.layout.layout import Layout
from footwork.world.world import World


@final
class Seeds:
    def __init__(self, layout: Layout, max_slope: float) -> None:
        self._layout = layout
        self._level_enough = cosine(max_slope)
        self.urgent: list[Vec] = layout.spawns[::-1]
        self._faces = [face for part in layout.parts if not part.moves() for face in part.triangles]

    @property
    def left(self) -> int:
        return len(self.urgent) + len(self._faces)

    def add_within(self, world: World, box: Box) -> None:
        found: list[Box] = []
        world.static.gather(box.low, box.high, found)
        self._faces += as_triangles(found)

    def take(self) -> Vec:
        """The last may be of no use."""
        if self.urgent:
            return self.urgent.pop()
        while True:
            face = self._faces.pop()
            middle, gravity = self._middle(face), self._layout.gravity
            up = gravity.up(gravity.enter(middle, ()), middle)
            if dot(face.normal, up) >= self._level_enough or not self._faces:
                return add_scaled(middle, up, 1e-3)

    def _middle(self, face: Triangle) -> Vec:
        x, y, z = scale(add(add(face.a, face.b), face.c), 1.0 / 3.0)
        return (x, y, 0.0 if self._layout.planar else z)
