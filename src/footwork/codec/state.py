"""A character's whole state, for its owner: hashed in every snapshot, and sent only when the owner needs it."""

import struct
import zlib
from dataclasses import dataclass

from footwork.character.actor import Actor
from footwork.character.body_state import ADRIFT, AS_LOOK, NO_MODE
from footwork.character.profile import Profile, moveset_of
from footwork.errors import Malformed
from footwork.geometry.vector import length
from footwork.motor.state import FARTHEST, is_sound
from footwork.state.record import Record, unpacked
from footwork.world.layout.spec import MAX_ID
from footwork.world.world import World

MAX_BYTES = 1 << 20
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


def restore_state(actor: Actor, profile: Profile, packed: bytes) -> None:
    adopt_state(actor, profile, checked_state(profile, packed, actor.world))


def checked_state(profile: Profile, packed: bytes, world: World) -> Record:
    return checked_record(profile, unpacked(moveset_of(profile).schemas, packed), world)


def checked_record(profile: Profile, record: Record, world: World) -> Record:
    """Raises `Malformed` unless it is one that the motor and the moves could have reached."""
    if not _is_sound(record, profile, world):
        raise Malformed("a state is out of range")
    return record


def adopt_state(actor: Actor, profile: Profile, record: Record) -> None:
    if actor.profile is not profile:
        actor.refit(profile)
    actor.record().restore(record.save())
    actor.taps = 0


def _is_sound(record: Record, profile: Profile, world: World) -> bool:
    """Written so that a NaN fails."""
    moveset, (moving, body, *states) = moveset_of(profile), record.states
    return bool(
        is_sound(moving, world)
        and length(body.home) < FARTHEST
        and 2.0 * profile.body.radius <= moving.height <= profile.body.height
        and abs(body.heading) <= AS_LOOK
        and ADRIFT <= body.held_part < MAX_ID
        and len(body.touching) == len(body.touching_since)
        and len(body.item_names) == len(body.item_counts)
        and NO_MODE <= body.announced_mode < len(moveset.names)
        and body.mode in (NO_MODE, body.announced_mode)  # or it would be left as it is entered
        and all(0 <= count < 1 << 62 for count in (body.dead_ticks, body.shots))
        and all(-1 <= slot < max(len(moveset.slots), 1) for slot in (body.slot, body.shot_slot))
        and all(each.move.accepts_state(states[each.index]) for each in moveset.ranked)
    )
