"""Events as data: by name for files, and as bits for the reliable stream, where a word is spelt out only once."""

from math import isfinite
from typing import Any

from footwork import arguments
from footwork.character.event import Event, Impact
from footwork.codec.bits import Reader, Writer
from footwork.codec.json_fields import FAR, MAX_COUNT, get, point
from footwork.errors import Malformed
from footwork.geometry.vector import Vec, is_zero, scale, unit, zero
from footwork.world.layout.spec import MAX_ID

MAX_WORDS = 1024
MAX_BYTES = 1 << 22
PER_METRE = 64.0
PER_HEALTH = 100.0
MAX_STEPS = 1 << 46


class StringTable:
    """The kinds and names that have been sent. A client gets those so far with the roster, and more in time."""

    def __init__(self, known: list[str]) -> None:
        self.known = known
        self._numbers = {word: number for number, word in enumerate(known)}

    def write(self, out: Writer, word: str) -> None:
        if word not in self._numbers and len(self.known) < MAX_WORDS:
            self._numbers[word] = len(self.known)
            self.known.append(word)
        if out.flag(word in self._numbers):
            out.number(self._numbers[word])
        else:
            out.blob(word.encode(errors="replace"))

    def read(self, source: Reader) -> str:
        if not source.flag():
            return source.blob().decode(errors="replace")
        number = source.number()
        if number >= len(self.known):
            raise Malformed("an event has an unknown word")
        return self.known[number]


def write_head(out: Writer, tick: int, new_words: list[str], count: int) -> None:
    """That many events follow. Each is its age in ticks, and then what `write_event` gives."""
    out.number(tick)
    out.number(len(new_words))
    for word in new_words:
        out.blob(word.encode(errors="replace"))
    out.number(count)


def write_event(out: Writer, event: Event, words: StringTable) -> None:
    out.number(event.character + 1)
    words.write(out, event.kind)
    if out.flag(bool(event.name)):
        words.write(out, event.name)
    _write_vector(out, event.point)
    if out.flag(not is_zero(event.normal)):
        _write_vector(out, event.normal)
    out.number(abs(_steps(event.speed)))
    out.number(0 if event.other is None else event.other + 1)
    out.number(0 if event.entity is None else event.entity)
    out.number(min(round(event.amount * PER_HEALTH), MAX_STEPS))


def decode_events(data: bytes, words: StringTable) -> tuple[int, list[Event]]:
    """The tick on which they were sent, and the events."""
    if len(data) > MAX_BYTES:
        raise Malformed("there are too many events")
    source = Reader(data)
    tick, events = source.at_most(MAX_STEPS), []
    for _ in range(source.at_most(MAX_WORDS - len(words.known))):
        words.known.append(source.blob().decode(errors="replace"))
    for _ in range(source.at_most(len(data))):
        age, character, kind = source.at_most(tick), source.at_most(MAX_STEPS) - 1, words.read(source)
        name = words.read(source) if source.flag() else ""
        at = _read_vector(source)
        normal = unit(_read_vector(source)) if source.flag() else zero()
        events.append(Event(tick - age, character, kind, at, normal, source.at_most(MAX_STEPS) / PER_METRE, name))
        other, events[-1].entity = source.at_most(MAX_STEPS), source.at_most(MAX_ID) or None
        events[-1].other, events[-1].amount = other - 1 if other else None, source.at_most(MAX_STEPS) / PER_HEALTH
    source.finish()
    return tick, events


def event_fields(event: Event) -> dict[str, Any]:
    impacts = [[each.point, each.normal, each.character, each.moving] for each in event.impacts]
    optional = {"speed": event.speed, "name": event.name, "amount": event.amount, "entity": event.entity}
    fields = {"character": event.character, "kind": event.kind, "point": event.point, "normal": event.normal}
    fields |= {key: value for key, value in (optional | {"impacts": impacts}).items() if value}
    return fields | {"other": event.other}


def read_event(fields: Any, tick: int) -> Event:
    identity, kind = get(fields, "character", int), get(fields, "kind", str)
    speed, name = arguments.number(fields.get("speed", 0), "speed", 0.0, FAR), get({"name": ""} | fields, "name", str)
    event = Event(tick, identity, kind, point(fields.get("point")), point(fields.get("normal")), speed, name)
    event.other, event.entity = _identity(fields.get("other")), _identity(fields.get("entity"))
    event.amount = arguments.number(fields.get("amount", 0), "amount", 0, FAR)
    event.impacts = tuple(
        Impact(point(at), point(normal), _identity(struck), bool(moving))
        for at, normal, struck, moving in fields.get("impacts", ())
    )
    return event


def _identity(value: object) -> int | None:
    return None if value is None else arguments.whole(value, "an id", 0, MAX_COUNT)


def _steps(value: float) -> int:
    return round(max(-MAX_STEPS, min(MAX_STEPS, value * PER_METRE))) if isfinite(value) else 0


def _write_vector(out: Writer, vector: Vec) -> None:
    for part in vector:
        out.signed(_steps(part))


def _read_vector(source: Reader) -> Vec:
    x, y, z = float(source.within(MAX_STEPS)), float(source.within(MAX_STEPS)), float(source.within(MAX_STEPS))
    return scale((x, y, z), 1.0 / PER_METRE)
