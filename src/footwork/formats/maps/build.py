"""Builds the level that a map's plan describes."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from footwork.errors import LevelError
from footwork.formats.maps.meaning.guesses import Guesses
from footwork.formats.maps.meaning.links import resolve_links
from footwork.formats.maps.meaning.motions import follow_routes, give_motions
from footwork.formats.maps.meaning.reading import Reading
from footwork.formats.maps.meaning.roles import OPTION, Interpreter
from footwork.formats.maps.meaning.summary import summarise
from footwork.formats.maps.objects import Objects
from footwork.formats.maps.plan import Grid, Label, Plan
from footwork.formats.maps.shapes import POINT_REACH, Shape, area, ball_of, bounds_of, box_of, ellipse_ring, in_metres
from footwork.formats.maps.sprites import art_of
from footwork.formats.maps.starts import grounded, guess_start
from footwork.formats.maps.tiling import Tiling, add_ladder_top, add_tiling, collect, laid_out
from footwork.formats.marks.fields import add_field, add_prop, check_has_gravity, top_of_a_planet
from footwork.formats.marks.parsing import FIELDS, SOLIDS, VOLUMES, MarkReader, Marks, surface_of, without_marks
from footwork.formats.marks.values import Axes
from footwork.formats.objects import UniqueNames, movable_name
from footwork.formats.report import Progress, Report, naming
from footwork.formats.roles.table import Choices
from footwork.world.level import Level, layout_of

MOST_SPAWNS = 1024
TANGIBLE = {*SOLIDS, "hazard", "climbable"}
TALLEST_PLAYER = 2.5  # metres


def build(plan: Plan, choices: Choices, report: Report, progress: Progress) -> Level:
    scale = choices.scale or 1.0
    axes = Axes(scale / plan.tile, planar=True)
    resolve_links(plan)
    interpreter = Interpreter(plan, MarkReader(axes, choices.behaviors, report), choices)
    readings = interpreter.readings()
    follow_routes(readings, axes)
    give_motions(readings, plan, axes.metres, report)
    summarise(readings, choices.solid is not None, report)
    guesses = Guesses(interpreter, readings)
    guesses.note()
    guesses.check_scale(choices.scale)
    in_space = any("space" in flags for flags in interpreter.flags.values())
    level = Level(planar=True, default_gravity=not in_space, pixels_per_meter=plan.tile / scale)
    builder = _Builder(level, axes.metres, report, UniqueNames(each.marks.name for each in readings))
    objects = Objects(plan, axes)
    objects.take(readings)
    for done, reading in enumerate(readings):
        progress("Building", done / len(readings))
        with naming(reading.piece.label.kind, reading.piece.label.title):
            builder.add(reading)
    builder.add_gathered()
    if not layout_of(level).parts:
        raise LevelError(f"nothing in it is solid; mark layers or objects fw_solid, or {OPTION}")
    objects.add_entities(level, report)
    check_has_gravity(level)
    progress("Indexing", 0.0)
    layout_of(level).fixed()
    builder.add_spawns(scale)
    # The game draws the player and the props itself.
    hidden = {each.piece.label.nearest("object") for each in readings if each.roles & {"spawn", "prop"}}
    tangible = {each.piece.label.nearest("object", "layer") for each in readings if each.roles & TANGIBLE}
    layout_of(level).art = art_of(plan, level, objects, builder.platforms, hidden, tangible)
    progress("Indexing", 1.0)
    return level


class _Builder:
    def __init__(self, level: Level, metres: float, report: Report, names: UniqueNames) -> None:
        self.level, self.metres, self.report, self.names = level, metres, report, names
        self.tilings: dict[Grid, Tiling] = {}
        self.spawns: list[tuple[list[Shape], Reading]] = []
        self.moving_layers: dict[Label, list[tuple[list[Shape], Reading]]] = defaultdict(list)
        self.platforms: dict[Label, int] = {}

    def add(self, reading: Reading) -> None:
        if "entity" in reading.roles:
            # Its shape is the entity's, though it may be a volume or a field too.
            flags = reading.marks.flags - {"entity", "solid", "oneway", "movable"}
            reading = replace(reading, marks=replace(reading.marks, flags=flags, surface={}))
        piece, marks = reading.piece, reading.marks
        if marks.surface and reading.roles & {*VOLUMES, "spawn"} and not reading.roles & SOLIDS:
            self.report.ignore("the surfaces of volumes and spawns", "only a solid has one", marks.name)
        if not reading.roles - {"decor"}:
            return
        if marks.moves and reading.roles - {"solid", "oneway"}:
            self.report.lose("the motion of spawns, volumes, fields and props", "only solids move", marks.name)
        if piece.grid is None:
            self.add_figure(in_metres(piece.shapes, self.metres), reading)
        elif marks.moves and reading.roles & SOLIDS:
            figures = laid_out(piece.shapes, piece.grid, piece.cells)
            shapes = [shape for figure in figures for shape in in_metres(figure, self.metres)]
            self.moving_layers[reading.layer].append((shapes, reading))
        else:
            self.add_cells(piece.grid, reading)

    def add_cells(self, grid: Grid, reading: Reading) -> None:
        piece, left = reading.piece, reading.roles - {"decor"}
        if "oneway" in left:
            left.discard("solid")
        # A ladder is as wide as its cell, however thin its rails.
        merged = left & (
            {"solid", "oneway", *VOLUMES} if piece.fills_cell() or piece.covered is not None else {"climbable"}
        )
        for role in sorted(merged):
            found = piece.cells if piece.covered is None else piece.covered
            collect(self.tilings, grid, found, role, without_marks(reading.word), surface_of(reading.marks.surface))
        if left - merged:
            rest = replace(reading, marks=replace(reading.marks, flags=left - merged))
            for figure in laid_out(piece.shapes, grid, piece.cells, join="prop" not in left):
                self.add_figure(in_metres(figure, self.metres), rest)

    def add_figure(self, shapes: list[Shape], reading: Reading) -> None:
        marks, moving = reading.marks, layout_of(self.level).moving_parts
        if reading.roles & SOLIDS:
            before = len(moving)
            self.add_solids(shapes, marks)
            if len(moving) > before:
                self.platforms[reading.piece.label.nearest("object", "layer")] = before
        self.add_others(shapes, marks)
        if "climbable" in marks.flags and len(shapes) == 1 and (box := shapes[0].upright_box()):
            add_ladder_top(self.level, box[0][0], box[1][0], box[1][1])
        if "spawn" in marks.flags:
            self.spawns.append((shapes, reading))
            if len(self.spawns) > MOST_SPAWNS:
                raise LevelError(f"a map can have at most {MOST_SPAWNS:,} spawns")

    def add_gathered(self) -> None:
        for grid, tiling in self.tilings.items():
            add_tiling(self.level, grid, tiling, self.metres)
        for layer, members in self.moving_layers.items():
            whole = [shape for shapes, _ in members for shape in shapes]
            self.platforms[layer] = len(layout_of(self.level).moving_parts)
            with naming("layer", layer.title):
                for shapes, reading in members:
                    self.add_solids(shapes, reading.marks, whole)

    def add_spawns(self, scale: float) -> None:
        tallest = 0.0
        for shapes, reading in self.spawns:
            low, high = bounds_of(shapes)
            feet, height = (float(low[0] + high[0]) / 2.0, float(low[1]), 0.0), float(high[1] - low[1])
            self.level.add_spawn(feet if reading.ground == "mark" else grounded(self.level, feet, height))
            tallest = max(tallest, height)
        if tallest > TALLEST_PLAYER:
            advice = f"For a character of 1 m, try --scale {scale / tallest:.2g}."
            self.report.hints.append(f"The map's player is {tallest:.3g} m tall. {advice}")
        if not self.spawns:
            self.report.spawn_guessed = True
            self.level.add_spawn(top_of_a_planet(self.level) or guess_start(self.level, self.report))

    def add_solids(self, shapes: list[Shape], marks: Marks, whole: list[Shape] | None = None) -> None:
        """`whole` is all that turns about one pivot with them."""
        options: dict[str, Any] = {"name": marks.name, "one_way": "oneway" in marks.flags}
        options["surface"] = surface_of(marks.surface)
        if marks.moves:
            low, high = bounds_of(whole or shapes)
            options |= {"motion": marks.motion, "movable": "movable" in marks.flags, "pivot": (low + high) / 2.0}
        if "movable" in marks.flags and len(shapes) > 1:
            raise LevelError(f"fw_movable needs one shape, and this has {len(shapes)}")
        if "movable" in marks.flags:
            options["name"] = movable_name(self.names, marks.name, self.report)
        radius = marks.numbers.get("radius")
        for shape in shapes:
            points = shape.points
            if radius and shape.kind in ("point", "line"):
                for start, end in zip(points, points[1:] if len(points) > 1 else points, strict=False):
                    self.level.add_ball(start, radius, to=end, **options)
            elif shape.kind == "line":
                self.level.add_polyline(points, **options)
            elif shape.kind == "point" or (shape.framed and area(points) == 0.0):
                note = self.report.lose if "planet" in marks.flags or marks.motion else self.report.ignore
                note("points among the solids", "they have no size; fw_radius gives one", marks.name)
            elif shape.kind == "polygon" or (shape.kind == "box" and "planet" not in marks.flags):
                self.level.add_polygon(points, **options)
            else:
                ball = ball_of([shape], radius)
                if shape.kind == "ellipse" and (ball.start != ball.end).any():
                    self.level.add_polygon(ellipse_ring(points), **options)
                else:
                    self.level.add_ball(ball.start, ball.radius, to=ball.end, **options)

    def add_others(self, shapes: list[Shape], marks: Marks) -> None:
        """Volumes, fields and props."""
        radius = marks.numbers.get("radius")
        for kind in VOLUMES:
            if kind in marks.flags:
                box = box_of(shapes)
                if not (box.high > box.low).all():
                    box = box_of(shapes, radius or POINT_REACH)
                if any(shape.kind != "box" and len(shape.points) > 2 and not shape.upright_box() for shape in shapes):
                    self.report.ignore("the outlines of volumes", "each is the box around its shape", marks.name)
                getattr(self.level, f"add_{kind}")(box.low, box.high, name=marks.name, rotation=box.rotation)
        if marks.flags.intersection(FIELDS):
            add_field(self.level, marks, ball_of(shapes, radius), box_of(shapes))
        if "prop" in marks.flags:
            add_prop(self.level, marks, ball_of(shapes, radius))
