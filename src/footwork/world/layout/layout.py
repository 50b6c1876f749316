"""Everything that has been added to a level, with the trees over it. Simulations share it and never change it."""

from typing import Any, Final, cast, final

from footwork.errors import LevelError
from footwork.geometry.shapes.mesh import MAX_TRIANGLES
from footwork.geometry.trees.tree import Box, Tree
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, highest, is_zero, lowest, zero
from footwork.world.gravity import MAX_FIELDS, Gravity, GravityField
from footwork.world.layout.part import Part, PropStart, Volume
from footwork.world.layout.spec import FIRST_ENTITY, FIRST_PROP, MAX_ENTITIES, EntitySpec

MAX_MOVERS: Final = 4096
MAX_VOLUMES: Final = 65_536
MAX_PROPS: Final = 1024


@final
class Layout:
    def __init__(self, planar: bool, up: Vec, default_gravity: bool) -> None:
        self.planar = planar
        self.up = up
        self.parts: list[Part] = []
        self.moving_parts: list[Part] = []
        self.volumes: list[Volume] = []
        self.climbables: list[Volume] = []
        self.carried_climbables: list[Volume] = []
        self.gravity = Gravity(up, default_gravity)
        self.props: list[PropStart] = []
        self.entities: list[EntitySpec] = []
        self.specs: list[EntitySpec] = []  # of the moving parts, the props and the entities
        self.spawns: list[Vec] = []
        self.spawn_yaws: list[float] = []
        self.art: Any = None  # what a map's reader found to draw
        self.last_digest: Any = None  # a cache of `fingerprint`'s
        self.triangle_count = 0
        self.low = zero()
        self.high = zero()
        self.revision = 0  # counts additions, so that a running simulation notices one
        self._static_tree: Tree | None = None
        self._part_tree: Tree | None = None
        self._volume_tree: Tree | None = None
        self._climbable_tree: Tree | None = None

    def add_part(self, part: Part) -> None:
        count = self.triangle_count + len(part.triangles)
        _check_triangles(count)
        if part.moves():
            if len(self.moving_parts) == MAX_MOVERS:
                raise LevelError(f"a level can have at most {MAX_MOVERS:,} platforms and movable colliders")
            spec = EntitySpec("mesh", part, part.pivot, part.name)
            spec.id, spec.solid, spec.motion = len(self.moving_parts), True, part.motion
            self.moving_parts.append(part)
            self.specs.append(spec)
        else:
            self._static_tree = self._part_tree = None
        self.low = lowest(self.low, part.low) if self.parts else part.low
        self.high = highest(self.high, part.high) if self.parts else part.high
        self.parts.append(part)
        self.triangle_count = count
        self.revision += 1

    def add_volume(self, volume: Volume) -> None:
        if len(self.volumes) == MAX_VOLUMES:
            raise LevelError(f"a level can have at most {MAX_VOLUMES:,} hazards, checkpoints and goals")
        volume.index = len(self.volumes)
        self.volumes.append(volume)
        self._volume_tree = None
        self.revision += 1

    def add_climbable(self, volume: Volume) -> None:
        if len(self.climbables) == MAX_VOLUMES:
            raise LevelError(f"a level can have at most {MAX_VOLUMES:,} climbable volumes")
        self.climbables.append(volume)
        if volume.mover != STATIC:
            self.carried_climbables.append(volume)
        self._climbable_tree = None
        self.revision += 1

    def add_field(self, field: GravityField) -> None:
        if len(self.gravity.fields) == MAX_FIELDS:
            raise LevelError(f"a level can have at most {MAX_FIELDS:,} gravity fields")
        self.gravity.add(field)
        self.revision += 1

    def add_prop(self, prop: PropStart, spec: EntitySpec) -> None:
        if len(self.props) == MAX_PROPS:
            raise LevelError(f"a level can have at most {MAX_PROPS:,} props")
        spec.id = FIRST_PROP + len(self.props)
        self.props.append(prop)
        self.specs.append(spec)
        self.revision += 1

    def add_entity(self, spec: EntitySpec) -> None:
        count = self.triangle_count + (len(spec.part.triangles) if spec.shape in ("mesh", "polygon") else 0)
        if len(self.entities) == MAX_ENTITIES:
            raise LevelError(f"a level can have at most {MAX_ENTITIES:,} entities")
        _check_triangles(count)
        spec.id, self.triangle_count = FIRST_ENTITY + len(self.entities), count
        self.entities.append(spec)
        self.specs.append(spec)
        self.revision += 1

    def static_tree(self) -> Tree:
        if self._static_tree is None:
            items: list[Box] = []
            for part in self.parts:
                if not part.moves():
                    for triangle in part.triangles:
                        if not is_zero(triangle.normal):
                            items.append(triangle)
            self._static_tree = Tree(items)
        return self._static_tree

    def parts_at(self, point: Vec) -> list[Part]:
        """The fixed ones whose bounds hold a point."""
        if self._part_tree is None:
            self._part_tree = Tree([part for part in self.parts if not part.moves()])
        found: list[Box] = []
        self._part_tree.gather(point, point, found)
        return cast(list[Part], found)

    def volume_tree(self) -> Tree:
        if self._volume_tree is None:
            items: list[Box] = []
            items.extend(self.volumes)
            self._volume_tree = Tree(items)
        return self._volume_tree

    def climbable_tree(self) -> Tree:
        if self._climbable_tree is None:
            self._climbable_tree = Tree([volume for volume in self.climbables if volume.mover == STATIC])
        return self._climbable_tree


def _check_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise LevelError(f"the level would have {count:,} triangles, and the limit is {MAX_TRIANGLES:,}")
