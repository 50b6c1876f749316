"""Events on the reliable stream. Every client gets the same bytes, and a word is spelt out only the first time."""

from math import isfinite

from footwork.character.event import Event
from footwork.codec.bits import Reader, Writer
from footwork.errors import Malformed
from footwork.geometry.vector import Vec, is_zero, scale, unit, zero
from footwork.world.layout.spec import MAX_ID

MAX_WORDS = 1024
MAX_BYTES = 1 << 22
PER_METRE = 64.0
PER_HEALTH = 100.0
MAX_STEPS = 1 << 46


class StringTable:
    """The kinds and names that have been sent. A client gets those so far with the roster."""

    def __init__(self, known: list[str]) -> None:
        self.known = known
        self._numbers = {word: number for number, word in enumerate(known)}

    def write(self, out: Writer, word: str) -> None:
        if out.flag(word in self._numbers):
            out.number(self._numbers[word])
        else:
            out.blob(word.encode(errors="replace"))
            self._learn(word)

    def read(self, source: Reader) -> str:
        if source.flag():
            number = source.number()
            if number >= len(self.known):
                raise Malformed("an event has an unknown word")
            return self.known[number]
        word = source.blob().decode(errors="replace")
        self._learn(word)
        return word

    def _learn(self, word: str) -> None:
        if len(self.known) < MAX_WORDS:
            self._numbers[word] = len(self.known)
            self.known.append(word)


def encode_events(events: list[Event], tick: int, words: StringTable) -> bytes:
    out = Writer()
    out.number(tick)
    out.number(len(events))
    for event in events:
        out.number(max(tick - event.tick, 0))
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
    return out.finish()


def decode_events(data: bytes, words: StringTable) -> tuple[int, list[Event]]:
    """The tick on which they were sent, and the events."""
    if len(data) > MAX_BYTES:
        raise Malformed("there are too many events")
    source = Reader(data)
    tick, events = source.at_most(MAX_STEPS), []
    for _ in range(source.at_most(len(data))):
        age, character, kind = source.at_most(tick), source.at_most(MAX_STEPS) - 1, words.read(source)
        name = words.read(source) if source.flag() else ""
        point = _read_vector(source)
        normal = unit(_read_vector(source)) if source.flag() else zero()
        events.append(Event(tick - age, character, kind, point, normal, source.at_most(MAX_STEPS) / PER_METRE, name))
        other, events[-1].entity = source.at_most(MAX_STEPS), source.at_most(MAX_ID) or None
        events[-1].other, events[-1].amount = other - 1 if other else None, source.at_most(MAX_STEPS) / PER_HEALTH
    source.finish()
    return tick, events


def _steps(value: float) -> int:
    return round(max(-MAX_STEPS, min(MAX_STEPS, value * PER_METRE))) if isfinite(value) else 0


def _write_vector(out: Writer, vector: Vec) -> None:
    for part in vector:
        out.signed(_steps(part))


def _read_vector(source: Reader) -> Vec:
    x, y, z = (float(source.within(MAX_STEPS)) for _ in range(3))
    return scale((x, y, z), 1.0 / PER_METRE)
