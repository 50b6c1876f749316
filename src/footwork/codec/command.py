"""A command from a client or a recording."""

from footwork.character.command import Command
from footwork.character.input import ANGLE_STEPS, MAX_SLOT, STICK_STEPS
from footwork.codec.bits import COUNTER_MASK, unwrap
from footwork.errors import Malformed


def decode_command(row: list[int]) -> Command:
    """From its `numbers`. Only what `Input` could have made gets through."""
    right, forward, lift, pitch = unwrap(row[0], 0), unwrap(row[1], 0), unwrap(row[2], 0), unwrap(row[4], 0)
    slot = row[7] & COUNTER_MASK
    if max(abs(right), max(abs(forward), abs(lift))) > STICK_STEPS or abs(pitch) > ANGLE_STEPS // 4 or slot > MAX_SLOT:
        raise Malformed("an input is out of range")
    steps = (right, forward, lift, unwrap(row[3], 1), pitch, unwrap(row[5], 1), row[6] & COUNTER_MASK, slot)
    return Command(steps, row[8] & COUNTER_MASK, (row[9] & COUNTER_MASK, row[10] & COUNTER_MASK))
