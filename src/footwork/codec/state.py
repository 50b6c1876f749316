"""A character's whole state, for its owner: hashed in every snapshot, and sent only when the owner needs it."""

import struct
import zlib
from dataclasses import dataclass
from typing import Any

from footwork.character.body import MAX_SPEED
from footwork.character.body_state import ADRIFT, NO_MODE
from footwork.character.character import BODY_SCHEMA, MOTOR_SCHEMA, Character
from footwork.character.profile import Profile
from footwork.codec.bits import Malformed
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, dot, length
from footwork.moves.hook import HookState
from footwork.weapons.trigger import GunsState
from footwork.world.world import World

MAX_BYTES = 1 << 20
FARTHEST = 1e12
RAW_DEFLATE = -15


def owner_hash(packed: bytes, version: int) -> int:
    """The profile's version is in it, since the same state under another profile goes on differently."""
    return zlib.crc32(packed, version)


def encode_state(packed: bytes, version: int) -> bytes:
    return zlib.compress(struct.pack("<I", version) + packed, wbits=RAW_DEFLATE)


@dataclass(frozen=True, slots=True)
class OwnerState:
    version: int
    packed: bytes


def decode_state(data: bytes) -> OwnerState:
    try:
        plain = zlib.decompressobj(RAW_DEFLATE).decompress(data, MAX_BYTES)
        return OwnerState(struct.unpack_from("<I", plain)[0], plain[4:])
    except (zlib.error, struct.error):
        raise Malformed("a state can't be unpacked") from None


def restore_state(character: Character, profile: Profile, packed: bytes) -> None:
    """Nothing is changed unless the state is one that the motor could have reached."""
    schemas, values, end = [MOTOR_SCHEMA, BODY_SCHEMA, *profile._schemas], [], 0
    try:
        for schema in schemas:
            fields, end = schema.unpack(packed, end)
            values.append(fields)
    except struct.error:
        raise Malformed("a state doesn't fit its profile") from None
    moving, body, *moves = [schema.new() for schema in schemas]
    for schema, state, fields in zip(schemas, [moving, body, *moves], values, strict=True):
        schema.restore(state, fields)
    world = character._actor.world
    if end != len(packed) or not _is_sound(moving, body, profile, world) or not all(map(_move_is_sound, moves)):
        raise Malformed("a state is out of range")
    actor = character._actor if character.profile is profile else character._refit(profile)
    for schema, state, fields in zip(schemas, [actor.moving, actor.state, *actor.states], values, strict=True):
        schema.restore(state, fields)
    actor.taps = 0


def _is_sound(moving: Any, body: Any, profile: Profile, world: World) -> bool:
    """Written so that a NaN fails."""
    return bool(
        length(moving.position) < FARTHEST
        and length(body.home) < FARTHEST
        and length(moving.velocity) < 2.0 * MAX_SPEED
        and length(moving.carry) < FARTHEST
        and _is_unit(moving.up)
        and _is_unit(moving.lean)
        and _is_unit(moving.north)
        and all(max(index, ~index) < len(world.layout.gravity.fields) for index in body.fields)
        and abs(dot(moving.up, moving.north)) < 1e-6
        and length(moving.wall_normal) < 1.001
        and length(moving.ground_normal) < 1.001
        and (not moving.grounded or dot(moving.ground_normal, moving.up) > 0.01)
        and 2.0 * profile.body.radius <= moving.height <= profile.body.height
        and STATIC <= moving.ground < len(world.movers)
        and ADRIFT <= body.held_part < len(world.movers)
        and NO_MODE <= body.mode < len(profile._names)
        and NO_MODE <= body.announced_mode < len(profile._names)
        and body.mode in (NO_MODE, body.announced_mode)  # or it would be left as it is entered
        and all(0 <= count < 1 << 62 for count in (body.teleports, body.dead_ticks, body.shots))
        and all(0 <= slot < max(len(profile._slots), 1) for slot in (body.slot, body.shot_slot))
    )


def _move_is_sound(state: object) -> bool:
    """What a built-in move takes for granted."""
    if isinstance(state, GunsState):  # it fires until the wait is made up
        return 0.0 <= state.wait < FARTHEST
    return not (isinstance(state, HookState) and state.attached and not state.head)


def _is_unit(vector: Vec) -> bool:
    return abs(length(vector) - 1.0) < 1e-6
