"""Makes a level of a 3D file's objects, by their roles."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from footwork.arguments import MAX_COORDINATE
from footwork.errors import LevelError, brief
from footwork.formats.arrays import Floats
from footwork.formats.marks.fields import TurnedBox, add_field, add_prop, check_has_gravity, top_of_a_planet
from footwork.formats.marks.parsing import FIELDS, VOLUMES, MarkReader, Marks, surface_of
from footwork.formats.marks.values import Axes
from footwork.formats.objects import UniqueNames, movable_name
from footwork.formats.report import Progress, Report, naming
from footwork.formats.roles.table import Choices
from footwork.formats.scenes.boxes import fit_ball, fit_box
from footwork.formats.scenes.meaning import Meanings
from footwork.formats.scenes.objects import Objects
from footwork.formats.scenes.scene import EMPTY_CUBE, SceneObject, Submesh, compact, joined, placed
from footwork.formats.spawn import guess_spawn, open_yaw
from footwork.geometry.vector import Vec
from footwork.world.level import Level, layout_of
from footwork.world.motion import Motion

# A big mesh is added in pieces, so that progress shows and the copies made on the way stay small.
PIECE = 100_000
NOT_SOLID = ("spawn", *VOLUMES, "prop")


@dataclass(eq=False)
class _Carrier:
    """A platform or a movable collider, with the children that move with it."""

    name: str
    motion: Motion | None
    pivot: Floats | None
    pieces: "list[tuple[Submesh, _Traits]]" = field(default_factory=list)


@dataclass(frozen=True)
class _Traits:
    """What an object hands down to its children."""

    chosen: bool
    decor: bool = False
    one_way: bool = False
    surface: dict[str, Any] = field(default_factory=dict)
    carrier: _Carrier | None = None
    entity: list[Submesh] | None = None  # the shape of the entity that they are part of

    def options(self) -> dict[str, Any]:
        return {"one_way": self.one_way, "surface": surface_of(self.surface)}


def assemble(items: list[SceneObject], choices: Choices, report: Report, progress: Progress) -> Level:
    axes = Axes(choices.scale or 1.0)
    meanings = Meanings(items, MarkReader(axes, choices.behaviors, report), choices)
    builder = _Builder(items, meanings, axes, progress)
    traits: dict[SceneObject | None, _Traits] = {None: _Traits(chosen=meanings.chosen is None)}
    for item in items:
        inherited = traits[item.parent]
        if item in (meanings.chosen or ()) or meanings.marks[item].flags & {"solid", "planet"}:
            inherited = replace(inherited, chosen=True)
        if item in meanings.restored:
            inherited = replace(inherited, decor=False)
        with naming("object", item.name):
            traits[item] = inherited if item in builder.taken else builder.add(item, inherited)
    return builder.finish()


class _Builder:
    def __init__(self, items: list[SceneObject], meanings: Meanings, axes: Axes, progress: Progress) -> None:
        self.level = Level(default_gravity=not any("space" in each.flags for each in meanings.marks.values()))
        self.meanings, self.report, self.scale, self.progress = meanings, meanings.report, axes.metres, progress
        self.triangles = sum(len(each.faces) * len(item.placements()) for item in items for each in item.submeshes)
        self.objects = Objects(axes)
        self.names = UniqueNames(each.name for each in meanings.marks.values())
        self.carriers: dict[_Carrier, _Traits] = {}
        self.spawns: list[tuple[Vec, float | None]] = []
        self.carried_ladders: list[tuple[_Carrier, str, TurnedBox]] = []
        # Optimisers and physics extensions leave an object's shape on unnamed children.
        self.parts: dict[SceneObject | None, list[SceneObject]] = {}
        self.taken: set[SceneObject] = set()
        for item in items:
            marks, parent = meanings.marks[item], item.parent
            is_plain = not (marks.flags or marks.motion or marks.surface or item in meanings.parents)
            is_part = item.anonymous and item.submeshes and is_plain and item.instances is None
            if is_part and parent and meanings.marks[parent].flags & {*NOT_SOLID, *FIELDS, "entity"}:
                if not parent.submeshes:
                    self.parts.setdefault(parent, []).append(item)
                if item.is_twin or not parent.submeshes:
                    self.taken.add(item)

    def add(self, item: SceneObject, traits: _Traits) -> _Traits:
        marks, has_children = self.meanings.marks[item], item in self.meanings.parents
        own = [item, *self.parts.get(item, [])]
        whole = [_placed(each, self.matrices(part)) for part in own for each in part.submeshes]
        roles = [flag for flag in NOT_SOLID if flag in marks.flags]
        roles += ["gravity"] if marks.flags.intersection(FIELDS) else []
        is_entity = "entity" in marks.flags
        if item.matrix is None and not whole and (roles or is_entity):
            self.report.lose(f"fw_{[*roles, 'entity'][0]}", "in an OBJ file, only faces have a place", item.name)
            return traits
        copies = self.copies(item, whole) if roles or is_entity else []
        indices = self.objects.add(item, marks, whole, [shape for shape, _ in copies] if roles != ["spawn"] else [])
        if (roles and marks.moves) or ((roles or is_entity) and traits.carrier and roles != ["climbable"]):
            self.report.lose("the motion of spawns, volumes, fields and props", "only solids move", item.name)
        for role in roles:
            for shape, matrix in copies:
                self.add_role(role, item, shape, matrix, traits.carrier)
        traits = replace(traits, surface=traits.surface | marks.surface, entity=None if marks.moves else traits.entity)
        if is_entity:
            if item in (self.meanings.chosen or ()):
                marks.flags.add("solid")
            for (shape, _), index in zip(copies, indices, strict=True):
                traits = replace(traits, entity=[shape] * bool(whole))
                self.objects.plan_entity(replace(marks, surface=traits.surface), shape, traits.entity, index)
            return traits
        if roles and not marks.flags & {"solid", "planet"}:
            if "oneway" in marks.flags:
                self.report.lose("fw_oneway", "spawns, volumes, fields and props aren't solid", item.name)
            # A spawn's children are a stand-in for the player, and would trap the real one.
            return replace(traits, decor=traits.decor or "spawn" in roles or "decor" in marks.flags)

        traits = replace(traits, decor=traits.decor or "decor" in marks.flags)
        traits = replace(traits, one_way=traits.one_way or "oneway" in marks.flags)
        if marks.moves:
            traits = self.start_carrier(item, marks, traits)
        if not whole:
            if "planet" in marks.flags and not has_children:
                self.report.lose("the ground of planets", "the object has no faces, so it is only a field", item.name)
            elif ("oneway" in marks.flags or marks.surface) and not has_children:
                self.report.lose("fw_oneway and surfaces", "the object has no faces", item.name)
            elif item.matrix is not None and not (has_children or marks.flags or marks.motion):
                self.report.ignore("objects with no faces and no marks", "nothing in them is solid", item.name)
        elif traits.decor:
            self.report.ignore("decoration", "its mark or its role says so, or it is part of a spawn", item.name)
        elif traits.entity is not None:
            traits.entity.extend(whole)
        elif not traits.chosen:
            self.report.ignore("objects", "`solid` doesn't name them", item.name)
        else:
            self.add_solid(whole, marks.name, traits)
        return traits

    def matrices(self, item: SceneObject) -> Floats:
        scaled: Floats = item.placements() * np.array([self.scale] * 3 + [1.0])[:, None]
        return scaled

    def copies(self, item: SceneObject, whole: list[Submesh]) -> list[tuple[Submesh, Floats]]:
        """The shape of each, with its matrix."""
        if item in self.parts:
            return [(joined(whole), self.matrices(item)[0])]
        shape = joined(item.submeshes) if whole else EMPTY_CUBE
        return [(_placed(shape, matrix[None]), matrix) for matrix in self.matrices(item)]

    def start_carrier(self, item: SceneObject, marks: Marks, traits: _Traits) -> _Traits:
        if marks.motion and "movable" in marks.flags:
            raise LevelError("it can't both be fw_movable and have fw_move or fw_spin")
        if traits.carrier:
            self.report.lose("the motion of parents", "a child with a motion of its own follows only that", item.name)
        pivot = None if item.matrix is None else item.matrix[:3, 3] * self.scale
        name = marks.name if marks.motion else movable_name(self.names, marks.name, self.report)
        carrier = _Carrier(name, marks.motion, pivot)
        self.carriers[carrier] = replace(traits, carrier=carrier)
        return self.carriers[carrier]

    def add_role(self, role: str, item: SceneObject, shape: Submesh, matrix: Floats, carrier: _Carrier | None) -> None:
        marks = self.meanings.marks[item]
        if role == "spawn":
            low, high = shape.vertices.min(axis=0), shape.vertices.max(axis=0)
            underside = np.array([(low[0] + high[0]) / 2.0, low[1], (low[2] + high[2]) / 2.0])
            x, y, z = (underside if item.submeshes or item in self.parts else matrix[:3, 3]).tolist()
            # Rounded, since the last bits of an arctangent differ between machines.
            yaw = round(math.degrees(math.atan2(matrix[0, 2], matrix[2, 2])), 3) + 0.0
            self.spawns.append(((x, y, z), None if item.matrix is None else yaw))
            return
        box = fit_box(shape, matrix)
        if role == "gravity":
            add_field(self.level, marks, fit_ball(box, marks.numbers.get("radius")), box)
        elif role == "prop":
            add_prop(self.level, marks, fit_ball(box, marks.numbers.get("radius")))
        elif role == "climbable" and carrier:
            self.carried_ladders.append((carrier, marks.name, box))
        else:
            getattr(self.level, f"add_{role}")(box.low, box.high, name=marks.name, rotation=box.rotation)

    def add_solid(self, submeshes: list[Submesh], name: str, traits: _Traits) -> None:
        # A one-way mesh stays whole, since which side is its top depends on whether it is closed.
        for each in [joined(submeshes)] if traits.one_way else submeshes:
            if traits.carrier:
                traits.carrier.pieces.append((each, traits))
            elif traits.one_way or len(each.faces) <= PIECE:
                self.add_mesh(each, name, traits)
            else:
                for start in range(0, len(each.faces), PIECE):
                    self.add_mesh(compact(each.vertices, each.faces[start : start + PIECE], each.color), name, traits)

    def add_mesh(self, shape: Submesh, name: str, traits: _Traits, **options: Any) -> None:
        self.level.add_mesh(shape.vertices, shape.faces, name=name, color=shape.color, **traits.options(), **options)
        self.progress("Building", layout_of(self.level).triangle_count / self.triangles)

    def add_carrier(self, carrier: _Carrier, traits: _Traits) -> None:
        if not carrier.pieces:
            self.report.lose("platforms and movable colliders", "nothing in them is solid", carrier.name)
            return
        whole = joined([shape for shape, _ in carrier.pieces])
        middle = (whole.vertices.min(axis=0) + whole.vertices.max(axis=0)) / 2.0
        pivot = middle if carrier.pivot is None else carrier.pivot
        if carrier.motion:
            for shape, own in carrier.pieces:
                self.add_mesh(shape, carrier.name, own, motion=carrier.motion, pivot=pivot)
            return
        if any(own.options() != traits.options() for _, own in carrier.pieces):
            self.report.lose("fw_oneway and surfaces on children", "a movable collider is all alike", carrier.name)
        self.add_mesh(whole, carrier.name, traits, movable=True, pivot=pivot)

    def finish(self) -> Level:
        level = self.level
        for carrier, traits in self.carriers.items():
            with naming("object", carrier.name):
                self.add_carrier(carrier, traits)
        self.objects.add_to(level, self.report)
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


def _placed(submesh: Submesh, matrices: Floats) -> Submesh:
    result = placed(submesh, matrices)
    within = (np.abs(result.vertices) <= MAX_COORDINATE).all(axis=1)
    if not within.all():
        corner = tuple(result.vertices[within.argmin()].tolist())
        raise LevelError(f"a corner is at {brief(corner)}, and must be finite and within ±{MAX_COORDINATE:,.0f} m")
    return result
