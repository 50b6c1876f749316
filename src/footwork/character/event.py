"""Something that happened to a character, for the game to show or act on."""

from typing import final

from footwork.geometry.vector import Vec, zero


@final
class Impact:
    """Where one pellet ended: its `point`, and the `normal` there, which is zero if it met nothing within range.

    `character` and `entity` are the id of what it struck, or None. `moving` is true on anything that can move.
    """

    def __init__(self, point: Vec, normal: Vec, character: int | None, moving: bool) -> None:
        self.point = point
        self.normal = normal
        self.character = character
        self.entity: int | None = None
        self.moving = moving  # on a platform or a collider, where a mark wouldn't stay

    def __repr__(self) -> str:
        return f"Impact(point={self.point}, normal={self.normal}, character={self.character})"


@final
class Event:
    """Something that happened on a `tick` to a `character` (an id), at a `point`. Ignore any `kind` that you don't
    know.

    Where they apply, it has a `normal`, a `speed`, a `name`, a `text`, an `other` character, an `entity`, an `amount`
    and `impacts`.
    """

    def __init__(self, tick: int, character: int, kind: str, point: Vec, normal: Vec, speed: float, name: str) -> None:
        self.tick = tick
        self.character = character
        self.kind = kind
        self.point = point
        self.normal = normal
        self.speed = speed
        self.name = name
        self.text = ""
        self.other: int | None = None
        self.entity: int | None = None
        self.amount = 0.0
        self.impacts: tuple[Impact, ...] = ()

    def _values(self) -> tuple[object, ...]:
        place = (self.point, self.normal, self.speed)
        return (self.tick, self.character, self.kind, place, self.name, self.text, self.other, self.entity, self.amount)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        named = f", name={self.name!r}" if self.name else ""
        text = f", text={self.text!r}" if self.text else ""
        other = "" if self.other is None else f", other={self.other}"
        return f"Event(tick={self.tick}, character={self.character}, kind={self.kind!r}{named}{text}{other})"


def notice(tick: int, character: int, kind: str, name: str = "", text: str = "") -> Event:
    """An event that happens at no place, such as a join or a message."""
    event = Event(tick, character, kind, zero(), zero(), 0.0, name)
    event.text = text
    return event
