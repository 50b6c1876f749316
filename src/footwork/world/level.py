"""`Level`: the public way to describe a world."""

from collections.abc import Collection
from importlib import import_module
from typing import TYPE_CHECKING, Any, final

from footwork import arguments
from footwork.argument_types import BallLike, BoxLike, Checked, MeshLike, VectorLike
from footwork.errors import FootworkError, LevelError, brief, suggestion
from footwork.geometry.shapes.mesh import (
    MAX_TRIANGLES,
    box_corners,
    from_corners,
    from_faces,
    from_line,
    from_outline,
    from_ring,
)
from footwork.geometry.shapes.round import capsule_faces, capsule_ring
from footwork.geometry.shapes.tiles import MAX_CELLS, Runs, runs_of
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import Vec
from footwork.world.behavior import Behavior
from footwork.world.layout.layout import Layout
from footwork.world.layout.objects import LevelObject
from footwork.world.layout.part import Addition, Spawn
from footwork.world.layout.shapes import Options, make_entity, make_grid, make_prop, make_solid
from footwork.world.layout.volumes import make_box, make_field, make_region, make_volume, underside
from footwork.world.motion import Motion
from footwork.world.piece import Edit, Piece, Tiles, checked_cell, handle_on, layout_with
from footwork.world.surface import Surface
from footwork.world.world import Hit, World

if TYPE_CHECKING:
    from footwork.argument_types import ArrayLike, Distances


@final
class Level:
    """A world to play in, in metres: solids, volumes, gravity and spawns. Many simulations can share one.

    A `planar` level is 2D, and takes points as (x, y). Without `default_gravity`, only fields pull. Each solid takes a
    `name`, a `color` (three numbers from 0 to 1) and a `surface`. A `one_way` solid can only be landed on. One with a
    `motion` is a platform and a `movable` one is moved by your code, each about its `pivot`. Each `add_` method returns
    a `Piece`, and works in play too.
    """

    def __init__(
        self,
        *,
        planar: Checked[bool] = False,
        up: VectorLike = (0.0, 1.0, 0.0),
        default_gravity: Checked[bool] = True,
        pixels_per_meter: Checked[float] = 1.0,
    ) -> None:
        flat = arguments.instance(planar, bool, "planar")
        self._layout = Layout(
            flat, arguments.direction(up, "up", flat), arguments.instance(default_gravity, bool, "default_gravity")
        )
        if flat and self._layout.up[2] != 0.0:
            raise LevelError(f"a planar level's up must lie in the plane z = 0, not be {brief(up)}")
        self._layout.pixels_per_meter = arguments.number(pixels_per_meter, "pixels_per_meter", 1e-9, 1e12)
        self._at_start: World | None = None

    @property
    def planar(self) -> bool:
        """Whether it is 2D."""
        return self._layout.planar

    @property
    def up(self) -> Vec:
        """Against its default gravity."""
        return self._layout.up

    @property
    def triangles(self) -> list[tuple[Vec, Vec, Vec]]:
        """The corners of every solid face, where it was added."""
        return [(each.a, each.b, each.c) for part in self._layout.parts for each in part.triangles]

    @property
    def bounds(self) -> tuple[Vec, Vec]:
        """The low and high corners of a box round its solids."""
        return self._layout.low, self._layout.high

    @property
    def spawns(self) -> list[Vec]:
        """Where characters start."""
        return self._layout.spawns

    @property
    def spawn_yaws(self) -> list[float]:
        """The way that each spawn faces, for your controls to start from."""
        return [spawn.yaw for spawn in self._layout.starts]

    @property
    def objects(self) -> list[LevelObject]:
        """All that its file names, such as coins and enemies, for your own code."""
        return list(self._layout.objects)

    @property
    def pixels_per_meter(self) -> float:
        """The scale of the map that it came from."""
        return self._layout.pixels_per_meter

    def to_pixels(self, point: VectorLike) -> tuple[float, float]:
        """A point in pixels, as its map counts them: Y goes down."""
        x, y, _ = arguments.vector(point, "point", True)
        return (x * self._layout.pixels_per_meter, 0.0 - y * self._layout.pixels_per_meter)

    def from_pixels(self, pixels: VectorLike) -> Vec:
        """The point at a place in its map's pixels."""
        x, y = arguments.numbers(pixels, "pixels", 2, 1e15)
        return (x / self._layout.pixels_per_meter, 0.0 - y / self._layout.pixels_per_meter, 0.0)

    def add_mesh(
        self,
        vertices: Collection[VectorLike],
        faces: Collection[VectorLike],
        *,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
        surface: Checked[Surface | None] = None,
    ) -> Piece:
        """A solid surface. Each of `faces` is the indices of three `vertices`. Both sides block."""
        try:
            triangles = from_faces(vertices, faces)
        except FootworkError as error:
            raise LevelError(f"mesh {brief(name)}: {error}" if name else str(error)) from None
        if not triangles:
            raise LevelError(f"mesh {brief(name)} has no faces" if name else "the mesh has no faces")
        return self._add_solid(
            triangles, [], False, Options(self._layout, name, color, one_way, surface, motion, movable, pivot)
        )

    def add_box(
        self,
        low: VectorLike,
        high: VectorLike,
        *,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
        surface: Checked[Surface | None] = None,
    ) -> Piece:
        """A solid box between two opposite corners."""
        a, b = make_box(self.planar, low, high)
        outline = [(a[0], a[1], 0.0), (b[0], a[1], 0.0), (b[0], b[1], 0.0), (a[0], b[1], 0.0)] if self.planar else []
        triangles = from_outline(outline) if outline else from_corners(box_corners(a, b))
        options = Options(self._layout, name, color, one_way, surface, motion, movable, pivot)
        return self._add_solid(triangles, [outline] if outline else [], True, options)

    def add_polygon(
        self,
        points: Collection[VectorLike],
        *,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
        surface: Checked[Surface | None] = None,
    ) -> Piece:
        """In a planar level, a solid with this outline."""
        self._need_plane("add_polygon")
        outline = self._points(points, 3, "a polygon")
        options = Options(self._layout, name, color, one_way, surface, motion, movable, pivot)
        return self._add_solid(from_outline(outline), [outline], True, options)

    def add_polyline(
        self,
        points: Collection[VectorLike],
        *,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
        surface: Checked[Surface | None] = None,
    ) -> Piece:
        """In a planar level, a solid line with no thickness."""
        self._need_plane("add_polyline")
        line = self._points(points, 2, "a polyline")
        options = Options(self._layout, name, color, one_way, surface, motion, movable, pivot)
        return self._add_solid(from_line(line), [line], False, options)

    def add_ball(
        self,
        center: VectorLike,
        radius: Checked[float],
        *,
        to: VectorLike | None = None,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
        surface: Checked[Surface | None] = None,
    ) -> Piece:
        """A sphere, or in a planar level a circle. With `to`, the capsule that it sweeps on its way there."""
        start, size = self._point(center, "center"), arguments.number(radius, "radius", 1e-3, 1e5)
        end = start if to is None else self._point(to, "to")
        rings = [capsule_ring(start, end, size)] if self.planar else []
        triangles = from_ring(rings[0]) if rings else capsule_faces(start, end, size)
        options = Options(self._layout, name, color, one_way, surface, motion, movable, pivot)
        return self._add_solid(triangles, rings, self.planar, options)

    def add_tiles(
        self,
        cells: Collection[VectorLike],
        *,
        size: VectorLike | Checked[float] = (1.0, 1.0),
        origin: VectorLike = (0.0, 0.0),
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        surface: Checked[Surface | None] = None,
    ) -> Tiles:
        """Cell (x, y) has its lower left corner at `origin` plus that many tiles. Neighbours are merged."""
        self._need_plane("add_tiles")
        listed = arguments.rows(list(cells) if isinstance(cells, set) else cells, "cells", MAX_CELLS)
        runs = runs_of([checked_cell(cell, "each of cells") for cell in listed])
        return add_runs(self, runs, size=size, origin=origin, name=name, color=color, one_way=one_way, surface=surface)

    def add_spawn(self, at: VectorLike, *, yaw: Checked[float] = 0.0) -> Piece:
        """A place for a character to start."""
        return self._add(Spawn(self._point(at, "at"), arguments.number(yaw, "yaw")))

    def add_hazard(
        self, low: VectorLike, high: VectorLike, *, name: Checked[str] = "", rotation: VectorLike | None = None
    ) -> Piece:
        """A box that sends whoever touches it back to their checkpoint. `rotation` is a quaternion (x, y, z, w)."""
        return self._add(make_volume(self.planar, "hazard", low, high, name, rotation))

    def add_goal(
        self, low: VectorLike, high: VectorLike, *, name: Checked[str] = "", rotation: VectorLike | None = None
    ) -> Piece:
        """A box that reports a `goal` event when a character enters it."""
        return self._add(make_volume(self.planar, "goal", low, high, name, rotation))

    def add_checkpoint(
        self,
        low: VectorLike,
        high: VectorLike,
        *,
        name: Checked[str] = "",
        rotation: VectorLike | None = None,
        at: VectorLike | None = None,
    ) -> Piece:
        """A box that sets where a character respawns: `at`, or else the middle of its underside."""
        volume = make_volume(self.planar, "checkpoint", low, high, name, rotation)
        volume.respawn = underside(volume, self.up) if at is None else self._point(at, "at")
        return self._add(volume)

    def add_climbable(
        self,
        low: VectorLike,
        high: VectorLike,
        *,
        name: Checked[str] = "",
        rotation: VectorLike | None = None,
        on: Checked[str | None] = None,
    ) -> Piece:
        """A box in which characters can climb. `on` names a platform or a movable collider that carries it."""
        volume = make_volume(self.planar, "climbable", low, high, name, rotation)
        if on is not None:
            names = [each.name if each.present else "" for each in self._layout.moving_parts]
            if not on or on not in names:
                hint = suggestion(on, filter(None, names))
                raise LevelError(f"the level has no moving part named {brief(on)}; {hint}")
            volume.mover = names.index(str(on))
        return self._add(volume)

    def add_gravity(
        self,
        *,
        toward: VectorLike | Collection[VectorLike] | None = None,
        direction: VectorLike | None = None,
        reach: Checked[float | None] = None,
        box: Collection[VectorLike] | None = None,
        rotation: VectorLike | None = None,
        priority: Checked[int] = 0,
        scale: Checked[float] = 1.0,
        name: Checked[str] = "",
    ) -> Piece:
        """A field. It pulls `toward` a point or a segment, or in a `direction`; within `reach`, or in a `box`."""
        region = None if box is None else make_region(self.planar, box, rotation)
        return self._add(make_field(self.planar, toward, direction, reach, region, priority, scale, name))

    def add_prop(
        self,
        at: VectorLike,
        *,
        radius: Checked[float] = 0.3,
        name: Checked[str] = "",
        bounce: Checked[float] = 0.4,
        gravity: Checked[float] = 20.0,
    ) -> Piece:
        """A loose ball, with its centre at `at`."""
        return self._add(make_prop(self.planar, at, radius, name, bounce, gravity))

    def add_entity(
        self,
        *behaviors: Checked[Behavior[Any, Any]],
        box: BoxLike | None = None,
        ball: BallLike | None = None,
        mesh: MeshLike | None = None,
        polygon: Collection[VectorLike] | None = None,
        solid: Checked[bool] = False,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        motion: Checked[Motion | None] = None,
        surface: Checked[Surface | None] = None,
    ) -> Piece:
        """Something that acts, by its behaviours. It is a trigger unless it is `solid`.

        Its shape is `box=(low, high)`, `ball=(center, radius)`, `mesh=(vertices, faces)`, `polygon=points` or none.
        """
        shapes = {"box": box, "ball": ball, "mesh": mesh, "polygon": polygon}
        return self._add(make_entity(self._layout, behaviors, shapes, solid, name, color, motion, surface))

    @property
    def pieces(self) -> list[Piece]:
        """All that it has, in the order of adding."""
        return [handle_on(self._layout, self._layout.pieces[identity]) for identity in sorted(self._layout.pieces)]

    @property
    def tiles(self) -> list[Tiles]:
        """Those of its pieces that are layers of tiles."""
        return [Tiles(self._layout, grid) for grid in self._layout.grids]

    def piece(self, key: Checked[str | int | None]) -> Piece | None:
        """By id, as a hit gives it, or the first with a name. None for one that has gone."""
        pieces = self._layout.pieces
        if isinstance(key, str):
            key = min([identity for identity, thing in pieces.items() if key and thing.name == key], default=None)
        identity = 0 if key is None else arguments.whole(key, "a piece's id, if it isn't a name,", 0, 1 << 62)
        return handle_on(self._layout, pieces[identity]) if identity in pieces else None

    def remove(self, piece: Checked[Piece]) -> None:
        """Take out what an `add_` method returned, in play or before. One that has gone already is passed over."""
        arguments.require(isinstance(piece, Piece), piece, "piece", "what an add_ method or level.piece returned")
        if layout_with(piece) is not self._layout:
            raise LevelError(f"{piece!r} belongs to another level")
        self._layout.check_own()
        if piece.present:
            self._layout.remove(self._layout.pieces[piece.id])

    @property
    def revision(self) -> int:
        """It goes up with every edit."""
        return self._layout.revision

    def edits(self, since: Checked[int]) -> list[Edit] | None:
        """Those made after an earlier `revision`, to draw only what has changed. None means that anything may have."""
        changes = self._layout.journal.since(arguments.whole(since, "since", -1, 1 << 62))
        return None if changes is None else [Edit(change) for change in changes]

    def raycast(self, origin: VectorLike, direction: VectorLike, reach: Checked[float]) -> Hit | None:
        """The first surface within `reach` metres, with moving parts where they start."""
        return self._world().raycast(origin, direction, reach)

    def raycast_many(self, origins: "ArrayLike", directions: "ArrayLike", reach: Checked[float]) -> "Distances":
        """The distance of each ray's `raycast`, or infinity. The arrays end in an axis of 3, and are broadcast."""
        # By name, since the core is compiled and run without NumPy.
        distances: Distances = import_module("footwork.arrays.rays").raycast_many(
            self._world(), origins, directions, reach
        )
        return distances

    def _world(self) -> World:
        if self._at_start is None:
            self._at_start = World(self._layout)
        return self._at_start

    def _point(self, value: object, what: str) -> Vec:
        return arguments.point(value, what, self.planar)

    def _points(self, value: object, least: int, shape: str) -> list[Vec]:
        points = [self._point(point, "each of points") for point in arguments.rows(value, "points", MAX_TRIANGLES)]
        if len(points) < least:
            raise LevelError(f"{shape} needs at least {least} points, not {len(points)}")
        return points

    def _need_plane(self, method: str) -> None:
        if not self.planar:
            raise LevelError(f"{method} needs a planar level: make it with Level(planar=True)")

    def _add_solid(self, triangles: list[Triangle], outlines: list[list[Vec]], filled: bool, options: Options) -> Piece:
        for other in self._layout.moving_parts if options.movable else []:
            if other.present and other.movable and other.name == options.name:
                raise LevelError(f"there is already a movable collider named {brief(options.name)}")
        return self._add(make_solid(triangles, outlines, filled, options))

    def _add(self, thing: Addition) -> Piece:
        self._layout.add(thing)
        return Piece(self._layout, thing)


def layout_of(level: Level) -> Layout:
    """What has been added to a level, for the rest of footwork."""
    return level._layout  # noqa: SLF001


def add_runs(
    level: Level,
    rows: Runs,
    *,
    size: object = (1.0, 1.0),
    origin: object = (0.0, 0.0),
    name: object = "",
    color: object = None,
    one_way: object = False,
    surface: object = None,
) -> Tiles:
    """`add_tiles`, for cells that are in runs already."""
    layout = layout_of(level)
    grid = make_grid(rows, size, origin, Options(layout, name, color, one_way, surface))
    layout.add(grid)
    return Tiles(layout, grid)
