"""Makes a level of a 3D file's objects, by their marks."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from footwork.arguments import MAX_COORDINATE
from footwork.errors import LevelError, brief
from footwork.formats.arrays import Floats
from footwork.formats.fields import TurnedBox, add_field, add_prop, check_has_gravity, top_of_a_planet
from footwork.formats.marks import FIELDS, VOLUMES, Axes, Marks, matching, read_marks
from footwork.formats.report import Progress, Report, naming
from footwork.formats.scenes.boxes import fit_ball, fit_box
from footwork.formats.scenes.scene import SceneObject, Surface, compact, joined, placed
from footwork.formats.spawn import guess_spawn, open_yaw
from footwork.geometry.shapes.mesh import box_corners
from footwork.geometry.vector import Vec
from footwork.world.level import Level, layout_of
from footwork.world.motion import Motion

# What Blender draws for a cube Empty. Only its corners and its axes matter.
EMPTY_CUBE = Surface(np.array(box_corners((-1.0, -1.0, -1.0), (1.0, 1.0, 1.0))), np.array([[0, 1, 2]]))
# A big mesh is added in pieces, so that progress shows and the copies made on the way stay small.
PIECE = 100_000
NOT_SOLID = ("spawn", *VOLUMES, "prop")


@dataclass
class _Carrier:
    """A platform or a movable collider, with the children that move with it."""

    name: str
    motion: Motion | None
    pivot: Floats | None
    one_way: bool
    pieces: list[tuple[Surface, bool]] = field(default_factory=list)  # each with whether it is one-way


@dataclass(frozen=True)
class _Traits:
    """What an object hands down to its children."""

    chosen: bool
    decor: bool = False
    one_way: bool = False
    carrier: _Carrier | None = None


def assemble(
    objects: list[SceneObject], scale: float, solid: list[str] | None, report: Report, progress: Progress
) -> Level:
    marks: dict[SceneObject, Marks] = {}
    for item in objects:
        with naming("object", item.name):
            marks[item] = read_marks(item.name, item.properties, Axes(scale), report)
    level = Level(default_gravity=not any("space" in each.flags for each in marks.values()))
    triangles = sum(len(surface.faces) * len(item.placements()) for item in objects for surface in item.surfaces)
    builder = _Builder(level, scale, report, progress, triangles)
    names, offered = [item.name for item in objects], (item.name.lower() for item in objects if item.surfaces)
    chosen = {name for pattern in solid or [] for name in matching(pattern, names, offered, "object")}
    parents = {item.parent for item in objects}
    traits: dict[SceneObject | None, _Traits] = {None: _Traits(chosen=solid is None)}
    for item in objects:
        wanted = item.name in chosen or marks[item].flags & {"solid", "planet"}
        inherited = replace(traits[item.parent], chosen=True) if wanted else traits[item.parent]
        with naming("object", item.name):
            traits[item] = builder.add(item, marks[item], inherited, item in parents)
    return builder.finish()


class _Builder:
    def __init__(self, level: Level, scale: float, report: Report, progress: Progress, triangles: int) -> None:
        self.level = level
        self.scale = scale
        self.report = report
        self.progress = progress
        self.triangles = triangles
        self.carriers: list[_Carrier] = []
        self.spawns: list[tuple[Vec, float | None]] = []
        self.carried_ladders: list[tuple[_Carrier, str, TurnedBox]] = []

    def add(self, item: SceneObject, marks: Marks, traits: _Traits, has_children: bool) -> _Traits:
        matrices = item.placements() * np.array([self.scale] * 3 + [1.0])[:, None]
        self.heed_bare_name(item, marks, has_children)
        roles = [flag for flag in NOT_SOLID if flag in marks.flags]
        roles += ["gravity"] if marks.flags.intersection(FIELDS) else []
        stays_solid = bool(marks.flags & {"solid", "planet"})
        if roles and (marks.moves or (traits.carrier and roles != ["climbable"])):
            self.report.lose("the motion of spawns, volumes, fields and props", "only solids move", item.name)
        for role in roles:
            self.add_role(role, item, marks, matrices, traits.carrier)
        if roles and not stays_solid:
            if "oneway" in marks.flags:
                self.report.lose("fw_oneway", "spawns, volumes, fields and props aren't solid", item.name)
            # A spawn's children are a stand-in for the player, and would trap the real one.
            return replace(traits, decor=traits.decor or "spawn" in roles or "decor" in marks.flags)

        traits = replace(traits, decor=traits.decor or "decor" in marks.flags)
        traits = replace(traits, one_way=traits.one_way or "oneway" in marks.flags)
        if marks.moves:
            traits = replace(traits, carrier=self.start_carrier(item, marks, traits))
        if not item.surfaces:
            if "planet" in marks.flags and not has_children:
                self.report.lose("the ground of planets", "the object has no faces, so it is only a field", item.name)
            elif "oneway" in marks.flags and not has_children:
                self.report.lose("fw_oneway", "the object has no faces", item.name)
            elif item.matrix is not None and not (has_children or marks.flags or marks.motion):
                self.report.ignore("objects with no faces and no marks", "nothing in them is solid", item.name)
        elif traits.decor:
            self.report.ignore("decoration", "it is marked fw_decor, or is part of a spawn", item.name)
        elif not traits.chosen:
            self.report.ignore("objects", "`solid` doesn't name them", item.name)
        else:
            self.add_solid([_placed(surface, matrices) for surface in item.surfaces], marks.name, traits)
        return traits

    def heed_bare_name(self, item: SceneObject, marks: Marks, has_children: bool) -> None:
        """A plain `Goal` in someone else's level may be a wall. Only a lone Empty called `Spawn` is beyond doubt."""
        word = re.sub(r"\.\d+$", "", item.name).lower()
        if word in ("spawn", *VOLUMES) and not marks.flags:
            if word == "spawn" and item.matrix is not None and not item.surfaces and not has_children:
                marks.flags.add("spawn")
            else:
                self.report.ignore("names that look like marks", f"a mark would be 'fw_{word}'", item.name)

    def start_carrier(self, item: SceneObject, marks: Marks, traits: _Traits) -> _Carrier:
        if marks.motion and "movable" in marks.flags:
            raise LevelError("it can't both be fw_movable and have fw_move or fw_spin")
        if traits.carrier:
            self.report.lose("the motion of parents", "a child with a motion of its own follows only that", item.name)
        pivot = None if item.matrix is None else item.matrix[:3, 3] * self.scale
        self.carriers.append(_Carrier(marks.name, marks.motion, pivot, traits.one_way))
        return self.carriers[-1]

    def add_role(self, role: str, item: SceneObject, marks: Marks, matrices: Floats, carrier: _Carrier | None) -> None:
        if item.matrix is None and not item.surfaces:
            self.report.lose(f"fw_{role}", "in an OBJ file, only an object with faces has a place", item.name)
            return
        whole = joined(item.surfaces) if item.surfaces else EMPTY_CUBE
        for matrix in matrices:
            shape = _placed(whole, matrix[None])
            if role == "spawn":
                low, high = shape.vertices.min(axis=0), shape.vertices.max(axis=0)
                underside = np.array([(low[0] + high[0]) / 2.0, low[1], (low[2] + high[2]) / 2.0])
                x, y, z = (underside if item.surfaces else matrix[:3, 3]).tolist()
                # Rounded, since the last bits of an arctangent differ between machines.
                yaw = round(math.degrees(math.atan2(matrix[0, 2], matrix[2, 2])), 3) + 0.0
                self.spawns.append(((x, y, z), None if item.matrix is None else yaw))
                continue
            box = fit_box(shape, matrix)
            if role == "gravity":
                add_field(self.level, marks, fit_ball(box, marks.numbers.get("radius")), box)
            elif role == "prop":
                add_prop(self.level, marks, fit_ball(box, marks.numbers.get("radius")))
            elif role == "climbable" and carrier:
                self.carried_ladders.append((carrier, marks.name, box))
            else:
                getattr(self.level, f"add_{role}")(box.low, box.high, name=marks.name, rotation=box.rotation)

    def add_solid(self, surfaces: list[Surface], name: str, traits: _Traits) -> None:
        # A one-way mesh stays whole, since which side is its top depends on whether it is closed.
        for surface in [joined(surfaces)] if traits.one_way else surfaces:
            if traits.carrier:
                traits.carrier.pieces.append((surface, traits.one_way))
            elif traits.one_way or len(surface.faces) <= PIECE:
                self.add_mesh(surface, name, one_way=traits.one_way)
            else:
                for start in range(0, len(surface.faces), PIECE):
                    self.add_mesh(compact(surface.vertices, surface.faces[start : start + PIECE], surface.color), name)

    def add_mesh(self, surface: Surface, name: str, **options: Any) -> None:
        self.level.add_mesh(surface.vertices, surface.faces, name=name, color=surface.color, **options)
        self.progress("Building", layout_of(self.level).triangle_count / self.triangles)

    def add_carrier(self, carrier: _Carrier) -> None:
        if not carrier.pieces:
            self.report.lose("platforms and movable colliders", "nothing in them is solid", carrier.name)
            return
        whole = joined([surface for surface, _ in carrier.pieces])
        middle = (whole.vertices.min(axis=0) + whole.vertices.max(axis=0)) / 2.0
        pivot = middle if carrier.pivot is None else carrier.pivot
        if carrier.motion:
            for surface, one_way in carrier.pieces:
                self.add_mesh(surface, carrier.name, one_way=one_way, motion=carrier.motion, pivot=pivot)
            return
        if any(one_way != carrier.one_way for _, one_way in carrier.pieces):
            self.report.lose("fw_oneway on children", "a movable collider is one-way as a whole", carrier.name)
        self.add_mesh(whole, carrier.name, one_way=carrier.one_way, movable=True, pivot=pivot)

    def finish(self) -> Level:
        level = self.level
        for carrier in self.carriers:
            self.add_carrier(carrier)
        if not layout_of(level).parts:
            causes = "; ".join(f"ignored {omission}" for omission in self.report.omissions[:2])
            raise LevelError(f"it has no solid faces; {causes}" if causes else "it has no solid faces")
        names = Counter(carrier.name for carrier in self.carriers)
        for carrier, name, box in self.carried_ladders:
            if names[carrier.name] > 1:
                rider = f"{brief(name)} rides on {brief(carrier.name)}"
                raise LevelError(f"{rider}, which needs a name of its own for that")
            level.add_climbable(box.low, box.high, name=name, rotation=box.rotation, on=carrier.name)
        check_has_gravity(level)
        self.progress("Indexing", 0.0)
        layout_of(level).fixed()
        for point, yaw in self.spawns:
            level.add_spawn(point, yaw=open_yaw(level, point) if yaw is None else yaw)
        if not self.spawns:
            self.report.spawn_guessed = True
            point = top_of_a_planet(level) or guess_spawn(level, self.report)
            level.add_spawn(point, yaw=open_yaw(level, point))
        self.progress("Indexing", 1.0)
        return level


def _placed(surface: Surface, matrices: Floats) -> Surface:
    result = placed(surface, matrices)
    within = (np.abs(result.vertices) <= MAX_COORDINATE).all(axis=1)
    if not within.all():
        corner = tuple(result.vertices[within.argmin()].tolist())
        raise LevelError(f"a corner is at {brief(corner)}, and must be finite and within ±{MAX_COORDINATE:,.0f} m")
    return result
