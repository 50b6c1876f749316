"""A recorder's work for each character, which is to find what has changed since the last tick.

Commands and vectors change all the time, so they are packed as bits: the gap from the last character's id, and then the
changes to its numbers. The rest goes by name. `unpacking` reads the bits.
"""

import struct
from hashlib import blake2b
from math import floor
from typing import Any, Final, final

from footwork.character.actor import Actor
from footwork.character.body_state import VITALS_SCHEMA
from footwork.character.input import AIM, Input, buttons_of
from footwork.codec.bits import Writer
from footwork.geometry.vector import Vec, add, dot, zero
from footwork.simulation.game_state import GameState
from footwork.state.fields import Field

STEPS: Final = 10_000.0  # to a unit
FAR: Final = 1e14  # so that the steps between two fit 62 bits
VECTORS: Final = ("position", "velocity", "up", "forward", "look")
COMMAND_NUMBERS: Final = 11
# A tick's check covers the whole state of at least this many characters, and of all in turn within this many ticks.
CHECKED: Final = 4
CHECK_TICKS: Final = 30

Steps = tuple[int, int, int]


def rounded(value: Any) -> Any:
    if isinstance(value, float):
        return float(_steps(value)) / STEPS
    return [rounded(part) for part in value] if isinstance(value, (tuple, list)) else value


def _steps(value: float) -> int:
    return floor(value * STEPS + 0.5) if abs(value) <= FAR else 0


@final
class Series:
    """One of a character's vectors, as it was last written."""

    def __init__(self) -> None:
        self.value = zero()
        self._steps: Steps = (0, 0, 0)

    def write(self, out: Writer, value: Vec) -> None:
        if out.flag(value != self.value):
            x, y, z = _steps(value[0]), _steps(value[1]), _steps(value[2])
            out.signed(x - self._steps[0])
            out.signed(y - self._steps[1])
            out.signed(z - self._steps[2])
            self.value, self._steps = value, (x, y, z)


@final
class Shown:
    def __init__(self, index: int, field: Field) -> None:
        self.index = index
        self.field = field
        self.value: object = None


@final
class Track:
    """What the present chunk has said of one character."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self._position, self._velocity, self._up = Series(), Series(), Series()
        self._forward, self._look = Series(), Series()
        self._looked_by: Input | None = None
        self._input: Input | None = None
        self._command = [0] * COMMAND_NUMBERS
        self._extras = (0, 0, 0)
        self._profile: object = None
        self._shown: list[Shown] = []
        self._stance = (0, False, 0, 0, False)
        self._vitals = (0.0, 0.0, 0, 0, 0, 0)
        self._items: tuple[object, object] = (None, None)
        self._named: dict[str, Any] = {}

    def has_new_command(self) -> bool:
        actor = self.actor
        return actor.input is not self._input or self._extras != (actor.taps, actor.lags[0], actor.lags[1])

    def write_command(self, out: Writer) -> None:
        actor = self.actor
        before, self._command = self._command, actor.command.numbers()
        self._input, self._extras = actor.input, (actor.taps, actor.lags[0], actor.lags[1])
        for index in range(COMMAND_NUMBERS):
            out.signed(self._command[index] - before[index])

    def write_motion(self, out: Writer) -> None:
        actor, moving, forward = self.actor, self.actor.moving, self.actor.facing()
        is_same = actor.input is self._looked_by and forward == self._forward.value and moving.lean == self._up.value
        look, self._looked_by = self._look.value if is_same and not actor.faces_move else actor.body.look, actor.input
        self._position.write(out, moving.position)
        self._velocity.write(out, add(moving.velocity, moving.carry))
        self._up.write(out, moving.lean)
        self._forward.write(out, forward)
        self._look.write(out, look)

    def vectors(self) -> list[Vec]:
        return [self._position.value, self._velocity.value, self._up.value, self._forward.value, self._look.value]

    def name_changes(self, news: dict[str, Any]) -> None:
        actor, moving, state = self.actor, self.actor.moving, self.actor.state
        is_new = actor.profile is not self._profile
        if is_new:
            schemas, self._profile = actor.moveset.move_schemas, actor.profile
            self._shown = [Shown(index, field) for index, schema in enumerate(schemas) for field in schema.shown]
        aiming = buttons_of(actor.input) & AIM != 0
        stance = (actor.shown_mode(), moving.grounded, moving.ground, moving.surface, aiming)
        if is_new or stance != self._stance:
            self._stance = stance
            self._name("grounded", moving.grounded, news)
            self._name("mode", actor.body.mode, news)
            self._name("aiming", aiming, news)
            self._name("surface", actor.motor.surface().name, news)
        own = actor.vitals
        vitals = (moving.height, own.health, own.score, own.deaths, moving.teleports, state.slot)
        if is_new or vitals != self._vitals:
            self._vitals = vitals
            self._name("height", moving.height, news)
            self._name("weapon", actor.body.weapon, news)
            self._name("health", own.health, news)
            self._name("score", own.score, news)
            self._name("deaths", own.deaths, news)
            self._name("teleports", moving.teleports, news)
        if state.item_names is not self._items[0] or state.item_counts is not self._items[1]:
            self._items = (state.item_names, state.item_counts)
            self._name("items", actor.items(), news)
        for each in self._shown:
            value = getattr(actor.states[each.index], each.field.name)
            if value is not each.value and value != each.value:
                each.value = value
                self._name(each.field.label, value, news)

    def _name(self, key: str, exact: object, news: dict[str, Any]) -> None:
        value = rounded(exact)
        if self._named.get(key) != value:
            self._named[key] = news[key] = value


@final
class Left:
    """As much of how a tick left a character as shows whether a game's own code has changed it since."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.profile = actor.profile
        self._marks = (-1, 0.0, 0, 0)
        self._wounds: object = None

    def note(self) -> None:
        actor = self.actor
        self._marks = (actor.edits, actor.vitals.health, actor.vitals.score, actor.vitals.deaths)
        self._wounds = actor.wounds

    def is_changed(self) -> bool:
        actor = self.actor
        marks = (actor.edits, actor.vitals.health, actor.vitals.score, actor.vitals.deaths)
        return marks != self._marks or actor.wounds is not self._wounds


@final
class Tracks:
    def __init__(self) -> None:
        self.revision = 0  # of who is present, and with which profiles
        self._left: list[Left] = []
        self._tracks: list[Track] = []
        self._by_id: dict[int, Track] = {}

    def forget(self) -> None:
        """Everyone will count as changed."""
        self._left = []

    def begin_chunk(self) -> None:
        self._by_id = {}
        self._tracks = [self._track(each.actor) for each in self._tracks]

    def changed(self, actors: list[Actor]) -> list[Actor]:
        """Those that are new, or aren't as the last tick left them."""
        self._follow(actors)
        return [each.actor for each in self._left if each.is_changed()]

    def commands(self) -> bytes:
        out, last = Writer(), -1
        for track in self._tracks:
            if track.has_new_command():
                last = _write_id(out, track.actor.id, last)
                track.write_command(out)
        return out.finish() if last >= 0 else b""

    def motion(self, actors: list[Actor], named: dict[str, Any]) -> bytes:
        """After a tick. What else has changed is put in `named`, by id."""
        self._follow(actors)
        out, last = Writer(), -1
        news: dict[str, Any] = {}
        for track in self._tracks:
            last = _write_id(out, track.actor.id, last)
            track.write_motion(out)
            track.name_changes(news)
            if news:
                named[str(track.actor.id)], news = news, {}
        for each in self._left:
            each.note()
        return out.finish()

    def _follow(self, actors: list[Actor]) -> None:
        is_same = len(actors) == len(self._left) == len(self._tracks)
        for index in range(len(actors) if is_same else 0):
            left = self._left[index]
            is_same = is_same and left.actor is actors[index] and left.profile is left.actor.profile
        if not is_same:
            left_of = {each.actor: each for each in self._left if each.profile is each.actor.profile}
            self._left, self.revision = [left_of.get(actor) or Left(actor) for actor in actors], self.revision + 1
            self._tracks = [self._track(actor) for actor in actors]

    def _track(self, actor: Actor) -> Track:
        """It goes by the id, as a reader does, even where a restore has given that to another."""
        if actor.id not in self._by_id:
            self._by_id[actor.id] = Track(actor)
        self._by_id[actor.id].actor = actor
        return self._by_id[actor.id]


def _write_id(out: Writer, identity: int, last: int) -> int:
    out.flag(True)  # the last byte's spare bits are zero, which ends the list
    out.signed(identity - last - 1)
    return identity


def pose_fields(actor: Actor) -> dict[str, Any]:
    """All that a recording has of it, by name."""
    track = Track(actor)
    track.write_motion(Writer())
    fields = {name: rounded(vector) for name, vector in zip(VECTORS, track.vectors(), strict=True)}
    track.name_changes(fields)
    return fields


def check(game: GameState) -> str:
    """A checksum of everyone's motion and health, of the entities, and of the whole of a few characters."""
    actors, tick, total = game.characters.actors, game.world.tick, 0.0
    for actor in actors:
        moving = actor.moving
        total += dot(moving.position, (1.1, 1.3, 1.7)) + dot(moving.velocity, (1.9, 2.3, 2.9)) + actor.vitals.health
    digest = blake2b(struct.pack("<qQd", tick, game.entities.checksum(), total), digest_size=8)
    count = min(max(-(-len(actors) // CHECK_TICKS), CHECKED), len(actors))
    for turn in range(tick * count, (tick + 1) * count):
        actor = actors[turn % len(actors)]
        digest.update(actor.record().pack() + VITALS_SCHEMA.pack(actor.vitals))
    return digest.hexdigest()
