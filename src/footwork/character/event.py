"""Something that happened to a character, for the game to show or act on."""

from typing import final

from footwork.geometry.vector import Vec


@final
class Event:
    def __init__(self, tick: int, character: int, kind: str, point: Vec, normal: Vec, speed: float, name: str) -> None:
        self.tick = tick
        self.character = character
        self.kind = kind
        self.point = point
        self.normal = normal
        self.speed = speed
        self.name = name

    def _values(self) -> tuple[int, int, str, Vec, Vec, float, str]:
        return (self.tick, self.character, self.kind, self.point, self.normal, self.speed, self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        named = f", name={self.name!r}" if self.name else ""
        return f"Event(tick={self.tick}, character={self.character}, kind={self.kind!r}{named})"
