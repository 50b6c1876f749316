"""What other players are told of a character, a collider or a prop, as the whole numbers of a snapshot's record."""

import struct
from math import floor
from typing import Any, Final

from footwork.character.actor import north_for
from footwork.character.character import Character
from footwork.character.prop import Prop
from footwork.codec.bits import Malformed
from footwork.geometry.trig import arctangent
from footwork.geometry.vector import Vec, cross, dot, flatten, is_zero, length, unit
from footwork.state.declared import Field
from footwork.world.layout import MAX_MOVERS
from footwork.world.mover import Mover

# Steps to a metre, to a degree, to a unit vector's length, and to a point of health.
PER_METRE: Final = 128.0
PER_DEGREE: Final = 1024.0 / 360.0
PER_UNIT: Final = 512.0
PER_HEALTH: Final = 100.0
BODY_VALUES: Final = 20
MAX_STEPS: Final = 1 << 36
# Keys count down from this for props, and from -1 for colliders.
FIRST_PROP: Final = -1 - MAX_MOVERS
COLLIDER: Final = struct.Struct("<7d")
COLLIDER_BITS: Final = struct.Struct("<7q")


def describe_character(character: Character, version: int) -> list[int]:
    actor = character._actor
    moving, state, look, forward = actor.moving, actor.state, actor.body.look, character.forward
    up = _vector(moving.lean, PER_UNIT)
    north, west, sent_up = frame_of(up)
    yaw = arctangent(dot(forward, west), dot(forward, north))
    pitch = arctangent(dot(look, sent_up), length(flatten(look, sent_up)))
    values = _vector(moving.position, PER_METRE)
    values.extend([_steps(yaw * PER_DEGREE), _steps(pitch * PER_DEGREE)])
    # A record is cut after its last change, so the shot counter is cheapest here.
    values.extend([state.shots, 1 if moving.grounded else 0, actor.body._carrier(), actor.body._shown_mode()])
    values.extend([_steps(moving.height * PER_METRE), state.slot, state.shot_slot, state.teleports, version])
    values.extend(up)
    values.extend(describe_vitals(character))
    for index in range(len(actor.states)):
        for field in actor.profile._schemas[index].shown:
            _add_field(values, field, getattr(actor.states[index], field.name))
    return values


def describe_vitals(character: Character) -> list[int]:
    """Health goes as what is lost, so that it is free while full. It never rounds down to none."""
    most, health = character.profile._health.max, character.health
    lost = min(_steps((most - health) * PER_HEALTH), floor(most * PER_HEALTH - 1e-6)) if health > 0.0 else -1
    return [lost, character.score, character.deaths]


def describe_collider(mover: Mover) -> list[int]:
    return [*COLLIDER_BITS.unpack(COLLIDER.pack(*mover.position, *mover.rotation)), int(mover.solid)]


def describe_prop(prop: Prop) -> list[int]:
    return [*_vector(prop.position, PER_METRE), prop._character._actor.state.teleports, 0]  # a record has five at least


def frame_of(up_steps: list[int]) -> tuple[Vec, Vec, Vec]:
    """Yaw is measured from a north that follows from the up as it was sent, so both ends have the same."""
    up = unit((float(up_steps[0]), float(up_steps[1]), float(up_steps[2])))
    if is_zero(up):
        raise Malformed("a character has no up")
    north = north_for(up)
    return north, cross(up, north), up


def _steps(value: float) -> int:
    """Zero for what isn't a number."""
    return floor(max(-float(MAX_STEPS), min(float(MAX_STEPS), value)) + 0.5) if abs(value) < 1e300 else 0


def _vector(vector: Vec, scale: float) -> list[int]:
    return [_steps(vector[0] * scale), _steps(vector[1] * scale), _steps(vector[2] * scale)]


def _add_field(values: list[int], field: Field, value: Any) -> None:
    if not (field.most == 0 == field.width and type(value) is type(field.default)):
        field.pack(value)  # names a value of the wrong shape
    if field.most:
        values.append(len(value))
    for element in value if field.most else (value,):
        for number in element if field.width else (element,):
            values.append(_steps(float(number) / field.precision))
