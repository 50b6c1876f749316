"""Everything that a level has, with the trees over it. Its simulations share it.

The first simulation seals it. What it has then is its base, and all that is done later is an edit: edits cost what
they change, and travel apart from the base.
"""

from typing import Any, Final, cast, final

from footwork.errors import LevelError
from footwork.geometry.shapes.mesh import MAX_TRIANGLES, box_corners, from_corners
from footwork.geometry.shapes.tiles import Cell
from footwork.geometry.trees.dynamic_tree import BoxSet
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, highest, lowest, offset, zero
from footwork.world.gravity import MAX_FIELDS, Gravity, GravityField
from footwork.world.layout.fixed import FixedSolids
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.journal import Journal
from footwork.world.layout.objects import LevelObject
from footwork.world.layout.part import Addition, Part, PropStart, Spawn, Volume
from footwork.world.layout.spec import FIRST_ENTITY, FIRST_PROP, MAX_ENTITIES, EntitySpec

MAX_VOLUMES: Final = 65_536
# These have ids or indices that simulations remember, so one that is removed still counts.
SLOTS: Final = {"platform": 4096, "prop": 1024, "entity": MAX_ENTITIES, "gravity": MAX_FIELDS}
FIRST_IDS: Final = {"platform": 0, "prop": FIRST_PROP, "entity": FIRST_ENTITY, "gravity": 0}
PLURALS: Final = {
    "platform": "platforms and movable colliders",
    "prop": "props",
    "entity": "entities",
    "gravity": "gravity fields",
    "zone": "hazards, checkpoints and goals",
    "climbable": "climbable volumes",
}
ZONES: Final = ("hazard", "checkpoint", "goal")
SOLIDS: Final = ("solid", "tiles", "platform")


@final
class Layout:
    def __init__(self, planar: bool, up: Vec, default_gravity: bool) -> None:
        self.planar = planar
        self.up = up
        self.pixels_per_meter = 1.0
        self.gravity = Gravity(up, default_gravity)
        self.pieces: dict[int, Addition] = {}
        self.next_piece = 1
        self.slots = dict.fromkeys(SLOTS, 0)  # how many are taken
        # Ids of removed platforms, to be given again. Only one who runs the level's sole simulation can tell when.
        self.spare_platforms: list[int] = []
        self.specs: dict[int, EntitySpec] = {}  # of the moving parts, the props and the entities
        self.moving_parts: list[Part] = []  # one that is removed keeps its place, and isn't `present`
        self.carried_climbables: list[Volume] = []
        self.zones = BoxSet()
        self.ladders = BoxSet()
        self.art: Any = None  # what a map's reader found to draw
        self.objects: list[LevelObject] = []  # and what its file names
        self.triangle_count = 0
        self.journal = Journal()
        self.last_digest, self.base_digest = (-1, 0, 0), -1  # caches of `fingerprint`'s
        self.sealed = False
        self.is_replica = False  # a client's copy of its server's
        self.base: dict[int, Addition] = {}
        self.edited: set[int] = set()  # the pieces that have been added or removed since the seal
        # Round its solids, its platforms' paths and its gravity fields. It never shrinks after the seal.
        self.extent: Box | None = None
        self.has_bottom = False
        self.has_lost_solids = False
        self._groups: dict[str, dict[int, Addition]] = {}
        self._lists: dict[str, Any] = {}
        self._bounds: Box | None = None
        self._fixed: FixedSolids | None = None

    # What it has, in the order of adding

    @property
    def revision(self) -> int:
        return self.journal.revision

    @property
    def parts(self) -> list[Part]:
        """Every solid, with each island of tiles as one."""
        if "parts" not in self._lists:
            things = sorted([each for kind in SOLIDS for each in self._groups.get(kind, {}).values()], key=_piece)
            self._lists["parts"] = [part for each in things for part in parts_of(each)]
        return cast(list[Part], self._lists["parts"])

    @property
    def grids(self) -> list[TileGrid]:
        return cast(list[TileGrid], self._listed("tiles"))

    @property
    def volumes(self) -> list[Volume]:
        return cast(list[Volume], self._listed("zone"))

    @property
    def climbables(self) -> list[Volume]:
        return cast(list[Volume], self._listed("climbable"))

    @property
    def fields(self) -> list[GravityField]:
        return cast(list[GravityField], self._listed("gravity"))

    @property
    def entities(self) -> list[EntitySpec]:
        return cast(list[EntitySpec], self._listed("entity"))

    @property
    def prop_specs(self) -> list[EntitySpec]:
        return cast(list[EntitySpec], self._listed("prop"))

    @property
    def props(self) -> list[PropStart]:
        return [spec.prop for spec in self.prop_specs if spec.prop is not None]

    @property
    def starts(self) -> list[Spawn]:
        return cast(list[Spawn], self._listed("spawn"))

    @property
    def spawns(self) -> list[Vec]:
        return [spawn.low for spawn in self.starts]

    @property
    def low(self) -> Vec:
        return self._solid_bounds().low

    @property
    def high(self) -> Vec:
        return self._solid_bounds().high

    def _listed(self, group: str) -> Any:
        if group not in self._lists:
            self._lists[group] = sorted(self._groups.get(group, {}).values(), key=_piece)
        return self._lists[group]

    def _solid_bounds(self) -> Box:
        if self._bounds is None:
            for kind in SOLIDS:
                for thing in self._groups.get(kind, {}).values():
                    if not (isinstance(thing, TileGrid) and thing.is_blank):
                        self._bounds = _joined(self._bounds, thing.part if isinstance(thing, EntitySpec) else thing)
        return Box(zero(), zero()) if self._bounds is None else self._bounds

    # Queries

    def fixed(self) -> FixedSolids:
        """Before the seal, a change to the fixed solids throws this away."""
        if self._fixed is None:
            for grid in self.grids:
                if grid.flipped:
                    self.triangle_count -= _triangle_count(grid)
                    grid.build()
                    self.triangle_count += _triangle_count(grid)
            self._lists.pop("parts", None)
            self._fixed = FixedSolids([part for part in self.parts if not part.moves()], self.up)
        return self._fixed

    def fills(self, point: Vec) -> bool:
        """Whether a point is inside a fixed box, polygon or tile. A level's mesh is only a surface."""
        for part in self.fixed().parts_in(point, point):
            if not part.one_way and part.kind != "tiles" and part.fills(point):
                return True
        return bool(self.grids_at(point))

    def grids_at(self, point: Vec) -> list[TileGrid]:
        return [grid for grid in self.grids if not grid.one_way and grid.has(grid.cell_at(point))]

    # Changes

    def check_own(self) -> None:
        if self.is_replica:
            raise LevelError("this level is a client's copy; edit the server's, and its clients follow")

    def seal(self) -> None:
        if not self.sealed:
            self.fixed()
            self.sealed, self.base = True, self.pieces.copy()
            for thing in self.pieces.values():
                self._extend(thing)

    def add(self, thing: Addition) -> None:
        """Give it its ids, and put it in."""
        kind = thing.kind
        reused = kind == "platform" and bool(self.spare_platforms)
        if kind in SLOTS and not reused:
            _check_count(kind, self.slots[kind], SLOTS[kind])
        if isinstance(thing, EntitySpec):
            thing.id = self.spare_platforms.pop() if reused else FIRST_IDS[kind] + self.slots[kind]
        elif isinstance(thing, GravityField):
            thing.index = self.slots[kind]
        thing.piece = self.next_piece
        self.put(thing)

    def put(self, thing: Addition) -> None:
        """It has its ids already, and they are free."""
        count, group = self.triangle_count + _triangle_count(thing), _group_of(thing)
        if count > MAX_TRIANGLES:
            raise LevelError(f"the level would have {count:,} triangles, and the limit is {MAX_TRIANGLES:,}")
        members = self._groups.setdefault(group, {})
        if isinstance(thing, Volume):
            _check_count(group, len(members), MAX_VOLUMES)
        self.pieces[thing.piece] = members[thing.piece] = thing
        self.triangle_count, self.next_piece, thing.present = count, max(self.next_piece, thing.piece + 1), True
        if isinstance(thing, EntitySpec):
            self.reserve(thing.kind, thing.id - FIRST_IDS[thing.kind] + 1)
            self.specs[thing.id] = thing
            if thing.kind == "platform":
                self.moving_parts[thing.id], thing.part.present, thing.part.piece = thing.part, True, thing.piece
        elif isinstance(thing, GravityField):
            self.reserve("gravity", thing.index + 1)
            self.gravity.fields[thing.index] = thing
            self.gravity.regions.add(thing)
        elif isinstance(thing, Volume) and thing.mover != STATIC:
            self.carried_climbables = sorted([*self.carried_climbables, thing], key=_piece)
        elif isinstance(thing, Volume):
            (self.zones if group == "zone" else self.ladders).add(thing)
        for part in _fixed_parts(thing):
            part.claim(thing)
            if self.sealed:
                self.fixed().add(part)
        if self.sealed:
            self._extend(thing)
        self._note(thing)

    def remove(self, thing: Addition) -> None:
        if isinstance(thing, EntitySpec):
            del self.specs[thing.id]
            if thing.kind == "platform":
                thing.part.present = False
        elif isinstance(thing, GravityField):
            self.gravity.regions.discard(thing)
        elif isinstance(thing, Volume) and not (self.zones.discard(thing) or self.ladders.discard(thing)):
            self.carried_climbables = [each for each in self.carried_climbables if each is not thing]
        elif isinstance(thing, TileGrid) and self.sealed:
            for cell in list(thing.flipped):
                thing.flip(cell, self.fixed())
        for part in _fixed_parts(thing) if self.sealed else []:
            self.fixed().remove(part)
        self.has_lost_solids = self.has_lost_solids or self.sealed
        del self.pieces[thing.piece], self._groups[_group_of(thing)][thing.piece]
        self.triangle_count, thing.present = self.triangle_count - _triangle_count(thing), False
        self._note(thing)

    def set_cell(self, grid: TileGrid, cell: Cell, solid: bool) -> None:
        if grid.has(cell) != solid:
            grid.flip(cell, self.fixed() if self.sealed else None)
            self._forget("tiles")
            self.journal.note(grid.piece, -1, cell, grid.box_of(cell))
            if self.sealed:
                self.has_lost_solids = True
                self._extend(grid)

    def reserve(self, kind: str, count: int) -> None:
        """Have that many slots taken. Any that is new stands for something that has been removed."""
        self.slots[kind] = max(self.slots[kind], count)
        while len(self.moving_parts) < self.slots["platform"]:
            part = Part(from_corners(box_corners(zero(), offset(zero(), 0.001))), "", False)
            part.movable, part.present = True, False
            self.moving_parts.append(part)
        while len(self.gravity.fields) < self.slots["gravity"]:
            field = GravityField(zero(), zero(), zero(), 0.0, None)
            field.present = False
            self.gravity.fields.append(field)

    def _note(self, thing: Addition) -> None:
        if self.sealed and self.pieces.get(thing.piece) is self.base.get(thing.piece):
            self.edited.discard(thing.piece)
        elif self.sealed:
            self.edited.add(thing.piece)
        self._forget(_group_of(thing))
        self.journal.note(thing.piece, thing.id if isinstance(thing, EntitySpec) else -1, None, thing)

    def _forget(self, group: str) -> None:
        self._lists.pop(group, None)
        if group in SOLIDS:
            self._lists.pop("parts", None)
            self._bounds = None
        if group in ("solid", "tiles") and not self.sealed:
            self._fixed = None

    def _extend(self, thing: Addition) -> None:
        if isinstance(thing, TileGrid) and thing.is_blank:
            return
        self.has_bottom = self.has_bottom or thing.kind in SOLIDS
        if thing.kind in SOLIDS or thing.kind == "gravity" or (isinstance(thing, EntitySpec) and thing.solid):
            self.extent = _joined(self.extent, thing)
        if isinstance(thing, EntitySpec) and thing.solid and thing.motion is not None:
            for stop in thing.motion.stops:
                self.extent = _joined(self.extent, Box(add(thing.low, stop), add(thing.high, stop)))


def parts_of(thing: Addition) -> list[Part]:
    """Its solids, as they now are."""
    if isinstance(thing, TileGrid):
        return thing.parts()
    return [thing.part] if isinstance(thing, EntitySpec) and thing.kind == "platform" else _fixed_parts(thing)


def _fixed_parts(thing: Addition) -> list[Part]:
    return thing.built if isinstance(thing, TileGrid) else [thing] if isinstance(thing, Part) else []


def _triangle_count(thing: Addition) -> int:
    """Boxes and balls of entities share theirs."""
    if isinstance(thing, EntitySpec):
        return len(thing.part.triangles) if thing.shape in ("mesh", "polygon") else 0
    return sum([len(part.triangles) for part in _fixed_parts(thing)])


def _group_of(thing: Addition) -> str:
    return "zone" if thing.kind in ZONES else thing.kind


def _piece(thing: Addition) -> int:
    return thing.piece


def _joined(first: Box | None, second: Box) -> Box:
    if first is None:
        return Box(second.low, second.high)
    return Box(lowest(first.low, second.low), highest(first.high, second.high))


def _check_count(group: str, count: int, most: int) -> None:
    if count >= most:
        raise LevelError(f"a level can have at most {most:,} {PLURALS[group]}")
