"""What a recording keeps to be watched: poses and events, by name. Reading them takes none of the physics."""

from dataclasses import dataclass
from typing import Any

from footwork import arguments
from footwork.character.character import Character, actor_of
from footwork.character.event import Event, Impact
from footwork.character.input import AIM, buttons_of
from footwork.character.profile import Profile, moveset_of
from footwork.codec.json_fields import get, get_whole
from footwork.geometry.vector import Vec, flatten, is_zero, unit
from footwork.recording.container import Damaged
from footwork.state.fields import Field
from footwork.view.pose import Pose, Sample

DIGITS = 4
FAR = 1e15
MAX_COUNT = 1 << 62


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    human: bool
    profile: Profile


def rounded(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, DIGITS) + 0.0 if abs(value) <= FAR else 0.0
    return [rounded(part) for part in value] if isinstance(value, tuple) else value


def pose_fields(character: Character) -> dict[str, Any]:
    actor = actor_of(character)
    fields = {
        "position": character.position,
        "velocity": character.velocity,
        "up": character.up,
        "forward": character.forward,
        "look": actor.body.look,
        "height": character.height,
        "grounded": character.grounded,
        "mode": character.mode,
        "weapon": character.weapon,
        "aiming": bool(buttons_of(character.input) & AIM),
        "health": character.health,
        "score": character.score,
        "deaths": character.deaths,
        "items": character.items,
        "teleports": actor.moving.teleports,
    }
    return {key: rounded(value) for key, value in (fields | actor_of(character).record().by_label(True)).items()}


def read_pose(fields: dict[str, Any], member: Member, planar: bool) -> Sample:
    """Its `north` is where it faces, so a camera needs no yaw."""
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
    )
    return Sample(pose, (0.0, 0.0, -1.0) if planar else forward, get(fields, "teleports", int), 0, 0)


def event_fields(event: Event) -> dict[str, Any]:
    impacts = [[rounded(each.point), rounded(each.normal), each.character, each.moving] for each in event.impacts]
    optional = {
        "speed": event.speed,
        "name": event.name,
        "amount": event.amount,
        "entity": event.entity,
        "impacts": impacts,
    }
    fields = {"character": event.character, "kind": event.kind, "point": event.point, "normal": event.normal}
    fields |= {key: value for key, value in optional.items() if value} | {"other": event.other}
    return {key: rounded(value) for key, value in fields.items()}


def read_event(fields: Any, tick: int) -> Event:
    identity, kind = get(fields, "character", int), get(fields, "kind", str)
    speed, name = arguments.number(fields.get("speed", 0), "speed", 0.0, FAR), get({"name": ""} | fields, "name", str)
    event = Event(tick, identity, kind, point(fields.get("point")), point(fields.get("normal")), speed, name)
    event.other, event.amount = (
        _identity(fields.get("other")),
        arguments.number(fields.get("amount", 0), "amount", 0, FAR),
    )
    event.entity = _identity(fields.get("entity"))
    event.impacts = tuple(
        Impact(point(at), point(normal), _identity(struck), bool(moving))
        for at, normal, struck, moving in fields.get("impacts", ())
    )
    return event


def point(value: object) -> Vec:
    x, y, z = arguments.numbers(value, "a point", 3, FAR)
    return (x, y, z)


def _identity(value: object) -> int | None:
    return None if value is None else arguments.whole(value, "an id", 0, MAX_COUNT)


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
