"""Adds one thing of a map to a level. Its shapes are in metres by now."""

from typing import Any

from footwork.errors import LevelError
from footwork.formats.fields import add_field, add_prop
from footwork.formats.maps.shapes import Shape, area, ball_of, bounds_of, box_of, ellipse_ring
from footwork.formats.marks import FIELDS, VOLUMES, Marks
from footwork.formats.report import Report
from footwork.world.level import Level

POINT_REACH = 0.5  # metres round a point or a line that stands for a volume


def add_solids(
    level: Level, shapes: list[Shape], marks: Marks, report: Report, whole: list[Shape] | None = None
) -> None:
    """`whole` is all that turns about one pivot with them."""
    options: dict[str, Any] = {"name": marks.name, "one_way": "oneway" in marks.flags}
    if marks.moves:
        low, high = bounds_of(whole or shapes)
        options |= {"motion": marks.motion, "movable": "movable" in marks.flags, "pivot": (low + high) / 2.0}
    if "movable" in marks.flags and len(shapes) > 1:
        raise LevelError(f"fw_movable needs one shape, and this has {len(shapes)}")
    radius = marks.numbers.get("radius")
    for shape in shapes:
        points = shape.points
        if radius and shape.kind in ("point", "line"):
            for start, end in zip(points, points[1:] if len(points) > 1 else points, strict=False):
                level.add_ball(start, radius, to=end, **options)
        elif shape.kind == "line":
            level.add_polyline(points, **options)
        elif shape.kind == "point" or (shape.framed and area(points) == 0.0):
            note = report.lose if "planet" in marks.flags or marks.motion else report.ignore
            note("points among the solids", "they have no size; fw_radius gives one", marks.name)
        elif shape.kind == "polygon" or (shape.kind == "box" and "planet" not in marks.flags):
            level.add_polygon(points, **options)
        else:
            ball = ball_of([shape], radius)
            if shape.kind == "ellipse" and (ball.start != ball.end).any():
                level.add_polygon(ellipse_ring(points), **options)
            else:
                level.add_ball(ball.start, ball.radius, to=ball.end, **options)


def add_others(level: Level, shapes: list[Shape], marks: Marks, report: Report) -> None:
    """Volumes, fields and props."""
    radius = marks.numbers.get("radius")
    for kind in VOLUMES:
        if kind in marks.flags:
            box = box_of(shapes)
            if not (box.high > box.low).all():
                box = box_of(shapes, radius or POINT_REACH)
            if any(shape.kind != "box" and len(shape.points) > 2 and not shape.upright_box() for shape in shapes):
                report.ignore("the outlines of volumes", "each is the box around its shape", marks.name)
            getattr(level, f"add_{kind}")(box.low, box.high, name=marks.name, rotation=box.rotation)
    if marks.flags.intersection(FIELDS):
        add_field(level, marks, ball_of(shapes, radius), box_of(shapes))
    if "prop" in marks.flags:
        add_prop(level, marks, ball_of(shapes, radius))


def add_ladder_top(level: Level, left: float, right: float, height: float) -> None:
    """One can stand on it, and climb through it either way."""
    level.add_polyline([(right, height), (left, height)], name="ladder top", one_way=True)
