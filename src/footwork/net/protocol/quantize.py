"""What other players are told of a character, as the whole numbers of a snapshot's record."""

import struct
from math import floor
from typing import Final

from footwork.character.actor import Actor
from footwork.errors import Malformed
from footwork.geometry.trig import arctangent
from footwork.geometry.vector import Vec, cross, dot, flatten, is_zero, length, unit
from footwork.motor.placing import north_for
from footwork.motor.state import MotorState
from footwork.state.fields import MAX_STEPS, quantized

# Steps to a metre, to a degree, to a unit vector's length, and to a point of health.
PER_METRE: Final = 128.0
PER_DEGREE: Final = 1024.0 / 360.0
PER_UNIT: Final = 512.0
PER_HEALTH: Final = 100.0
BODY_VALUES: Final = 20
# A position's very bits, which end the record of one who stands still where characters collide.
EXACT_VALUES: Final = 6


def describe_character(actor: Actor, version: int) -> list[int]:
    moving, state, look, forward = actor.moving, actor.state, actor.body.look, actor.facing()
    up = _vector(moving.lean, PER_UNIT)
    north, west, sent_up = frame_of(up)
    yaw = arctangent(dot(forward, west), dot(forward, north))
    pitch = arctangent(dot(look, sent_up), length(flatten(look, sent_up)))
    values = _vector(moving.position, PER_METRE)
    values.extend([quantized(yaw * PER_DEGREE), quantized(pitch * PER_DEGREE)])
    # A record is cut after its last change, so the shot counter is cheapest here.
    values.extend([state.shots, _footing(moving), min(actor.carrier(), MAX_STEPS), actor.shown_mode()])
    values.extend([quantized(moving.height * PER_METRE), state.slot, state.shot_slot, moving.teleports, version])
    values.extend(up)
    values.extend(describe_vitals(actor))
    actor.record().quantize(values)
    if actor.characters.collide and moving.grounded and is_zero(moving.velocity) and is_zero(moving.carry):
        values.extend(struct.unpack("<6i", struct.pack("<3d", *moving.position)))
    return values


def _footing(moving: MotorState) -> int:
    """Zero in the air, and otherwise one further from zero than its `surface`."""
    return 0 if not moving.grounded else moving.surface - 1 if moving.surface < 0 else moving.surface + 1


def describe_vitals(actor: Actor) -> list[int]:
    """Health goes as what is lost, so that it is free while full. It never rounds down to none."""
    most, health = actor.profile.health.max, actor.vitals.health
    lost = min(quantized((most - health) * PER_HEALTH), floor(most * PER_HEALTH - 1e-6)) if health > 0.0 else -1
    return [lost, actor.vitals.score, actor.vitals.deaths]


def frame_of(up_steps: list[int]) -> tuple[Vec, Vec, Vec]:
    """Yaw is measured from a north that follows from the up as it was sent, so both ends have the same."""
    up = unit((float(up_steps[0]), float(up_steps[1]), float(up_steps[2])))
    if is_zero(up):
        raise Malformed("a character has no up")
    north = north_for(up)
    return north, cross(up, north), up


def _vector(vector: Vec, scale: float) -> list[int]:
    return [quantized(vector[0] * scale), quantized(vector[1] * scale), quantized(vector[2] * scale)]
