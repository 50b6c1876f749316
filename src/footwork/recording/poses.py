"""What a recording keeps to be watched: poses, by name. Reading them takes none of the physics."""

from dataclasses import dataclass
from typing import Any

from footwork import arguments
from footwork.character.profile import Profile, moveset_of
from footwork.codec.json_fields import FAR, MAX_COUNT, get, get_whole, point
from footwork.geometry.vector import flatten, is_zero, length, unit
from footwork.recording.container import Damaged
from footwork.state.fields import Field
from footwork.view.pose import Pose, Sample


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    human: bool
    profile: Profile


def read_pose(fields: dict[str, Any], member: Member, planar: bool) -> Sample:
    """Its `north` is where it looks, so a camera needs no yaw."""
    body, up = member.profile.body, arguments.direction(fields.get("up"), "up")
    forward = unit(flatten(arguments.direction(fields.get("forward"), "forward"), up))
    if is_zero(forward):
        raise Damaged("a character faces along its own up")
    pose = Pose(
        member.id,
        member.name,
        point(fields.get("position")),
        point(fields.get("velocity")),
        up,
        forward,
        arguments.direction(fields.get("look"), "look"),
        body.radius,
        min(max(arguments.number(fields.get("height"), "height"), 2.0 * body.radius), body.height),
        get(fields, "grounded", bool),
        get(fields, "mode", str),
        {field.label: _shown(field, fields) for field in moveset_of(member.profile).shown},
        get(fields, "weapon", str),
        arguments.number(fields.get("health"), "health"),
        get_whole(fields, "score", -MAX_COUNT, MAX_COUNT),
        get_whole(fields, "deaths", 0, MAX_COUNT),
        planar,
        {name: arguments.whole(count, "a count", 0, MAX_COUNT) for name, count in fields.get("items", {}).items()},
        surface=get({"surface": ""} | fields, "surface", str),
    )
    ahead = flatten(pose.look, up)
    north = forward if body.facing == "look" or length(ahead) < 0.01 else unit(ahead)
    return Sample(pose, (0.0, 0.0, -1.0) if planar else north, get(fields, "teleports", int), 0, 0)


def _shown(field: Field, fields: dict[str, Any]) -> Any:
    """One that a later release has added takes its default."""
    value = as_tuples(fields.get(field.label, field.default), 2)
    field.pack(value)  # refuses the wrong shape
    return value


def as_tuples(value: Any, depth: int) -> Any:
    if isinstance(value, (list, tuple)) and depth > 0:
        return tuple(as_tuples(part, depth - 1) for part in value)
    if isinstance(value, float) and not abs(value) <= FAR:
        raise Damaged("a number is out of range")
    return value
