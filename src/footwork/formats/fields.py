"""Adds the gravity fields and props that marks ask for, in 2D and 3D alike."""

from dataclasses import dataclass

from footwork.errors import LevelError, brief
from footwork.formats.marks import Marks
from footwork.formats.scene import Floats
from footwork.world.level import Level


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
    if priority != int(priority):
        raise LevelError(f"fw_priority must be a whole number, not {brief(priority)}")
    options = {"name": marks.name, "priority": int(priority), "scale": marks.numbers.get("scale", 1.0)}
    if marks.down is not None:
        if "planet" in marks.flags or "reach" in marks.numbers:
            raise LevelError("fw_gravity with a direction fills its box, and takes neither fw_planet nor fw_reach")
        if not (box.high > box.low).all():
            raise LevelError("fw_gravity with a direction needs a shape with an inside")
        level.add_gravity(direction=marks.down, box=(box.low, box.high), rotation=box.rotation, **options)
        return
    reach = ball.radius + marks.numbers.get("reach", ball.radius if "planet" in marks.flags else 0.0)
    if reach <= 0.0:
        raise LevelError("a field with no size of its own needs fw_reach")
    level.add_gravity(toward=(ball.start, ball.end), reach=reach, **options)


def add_prop(level: Level, marks: Marks, ball: Ball) -> None:
    options = {"radius": ball.radius} if ball.radius else {}
    if "bounce" in marks.numbers:
        options["bounce"] = marks.numbers["bounce"]
    level.add_prop((ball.start + ball.end) / 2.0, name=marks.name, **options)
