"""Adds the gravity fields and props that marks ask for, in 2D and 3D alike."""

from dataclasses import dataclass
from typing import Any

from footwork.arguments import require
from footwork.errors import LevelError
from footwork.formats.arrays import Floats
from footwork.formats.marks.parsing import Marks
from footwork.formats.spawn import is_safe
from footwork.geometry.vector import Vec, add
from footwork.world.level import Level, layout_of

LEAST_PLANET_REACH = 5.0  # metres above the ground, so that a jump stays within it


@dataclass(frozen=True)
class Ball:
    """A capsule, which is round where its ends are the same."""

    start: Floats
    end: Floats
    radius: float


@dataclass(frozen=True)
class TurnedBox:
    low: Floats
    high: Floats
    rotation: Floats  # a quaternion, about its centre


def add_field(level: Level, marks: Marks, ball: Ball, box: TurnedBox) -> None:
    """`ball` fits the marked object, and `box` holds it."""
    priority = marks.numbers.get("priority", 0.0)
    require(priority == int(priority), priority, "fw_priority", "a whole number", LevelError)
    options: dict[str, Any] = {"name": marks.name, "priority": int(priority), "scale": marks.numbers.get("scale", 1.0)}
    if marks.down is not None:
        if "planet" in marks.flags or "reach" in marks.numbers:
            raise LevelError("fw_gravity with a direction fills its box, and takes neither fw_planet nor fw_reach")
        if not (box.high > box.low).all():
            raise LevelError("fw_gravity with a direction needs a shape with an inside")
        level.add_gravity(direction=marks.down, box=(box.low, box.high), rotation=box.rotation, **options)
        return
    usual = max(ball.radius, LEAST_PLANET_REACH) if "planet" in marks.flags else 0.0
    reach = ball.radius + marks.numbers.get("reach", usual)
    if reach <= 0.0:
        raise LevelError("a field with no size of its own needs fw_reach")
    level.add_gravity(toward=(ball.start, ball.end), reach=reach, **options)


def add_prop(level: Level, marks: Marks, ball: Ball) -> None:
    options: dict[str, Any] = {"radius": ball.radius} if ball.radius else {}
    if "bounce" in marks.numbers:
        options["bounce"] = marks.numbers["bounce"]
    level.add_prop((ball.start + ball.end) / 2.0, name=marks.name, **options)


def check_has_gravity(level: Level) -> None:
    gravity = layout_of(level).gravity
    if not gravity.has_default and not gravity.fields:
        raise LevelError("it is marked fw_space, and so needs an fw_planet or an fw_gravity")


def top_of_a_planet(level: Level) -> Vec | None:
    """Where to start in a level that has no other down than its fields'."""
    gravity = layout_of(level).gravity
    for field in [] if gravity.has_default else gravity.fields:
        if field.box is None:
            core = max(field.start, field.end, key=lambda end: end[1])
            hit = level.raycast(add(core, (0.0, field.reach, 0.0)), (0.0, -1.0, 0.0), field.reach)
            if hit is not None and is_safe(level, hit.point):
                return hit.point
    return None
