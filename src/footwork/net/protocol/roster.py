"""What a roster says: who is playing and, after a restart, how the client's own character starts."""

from base64 import b64decode, b64encode
from typing import Any, NamedTuple

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.body_state import MAX_ITEMS
from footwork.character.command import Command
from footwork.character.event import Event, notice
from footwork.codec.command import decode_command
from footwork.codec.json_fields import get
from footwork.codec.profile import encode_profile
from footwork.codec.state import encode_state
from footwork.errors import FootworkError, Malformed
from footwork.net.protocol.dequantize import Member
from footwork.net.protocol.quantize import describe_vitals
from footwork.net.protocol.snapshots import MAX_KEY

REASONS = ("", "load", "edit")


class Start(NamedTuple):
    why: str  # the name of the `level` event
    state: bytes
    vitals: list[int]
    command: Command  # that the server repeats until it hears from the client


def member_fields(member: Member, before: Member | None = None) -> dict[str, Any]:
    """The profile is left out if it is that of the one `before`, in a list."""
    fields = {"id": member.id, "name": member.name, "version": member.version, "items": member.items}
    return (
        fields if before and before.profile is member.profile else fields | {"profile": encode_profile(member.profile)}
    )


def read_items(fields: Any) -> dict[str, int]:
    items = get(fields, "items", dict)
    if len(items) > MAX_ITEMS or not all(type(count) is int for count in items.values()):
        raise Malformed("a character's items are out of range")
    return items


def starting_fields(actor: Actor, why: str) -> dict[str, Any]:
    state, command = b64encode(encode_state(actor.record().pack(), 0)).decode(), Command(actor.command.steps)
    return {"why": why, "state": state, "vitals": describe_vitals(actor), "command": command.numbers()}


def read_start(fields: Any) -> Start:
    try:
        lost, score, deaths = [
            arguments.whole(each, "vitals", -MAX_KEY, MAX_KEY) for each in get(fields, "vitals", list)
        ]
        command = decode_command([arguments.whole(each, "input", -MAX_KEY, MAX_KEY) for each in fields["command"]])
        why = REASONS[REASONS.index(fields["why"])]
        return Start(why, b64decode(get(fields, "state", str)), [lost, score, deaths], command)
    except (FootworkError, ValueError, LookupError, TypeError):
        raise Malformed("its roster makes no sense") from None


def roster_events(tick: int, before: dict[int, str], after: dict[int, str]) -> list[Event]:
    """From two lists of names, by id."""
    events = [notice(tick, key, "leave", name) for key, name in before.items() if after.get(key) != name]
    return events + [notice(tick, key, "join", name) for key, name in after.items() if before.get(key) != name]
