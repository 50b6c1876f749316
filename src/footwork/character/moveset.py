"""A profile's moves, in the order and the groups in which a tick calls them."""

from typing import Any, Final, final

from footwork.character.body_state import BODY_SCHEMA
from footwork.character.event import Event
from footwork.character.move import Move
from footwork.character.queries.shot import Aim, Shot
from footwork.errors import ProfileError, brief
from footwork.motor.state import MOTOR_SCHEMA
from footwork.state.schema import Schema

MAX_MOVES: Final = 64
MAX_WEAPONS: Final = 64
FIRST_MOVE: Final = 2  # in a character's record, after the motor and the body


@final
class Ranked:
    """A move and its place in a profile. Compiled, these are quicker to read than a move in a list."""

    def __init__(self, index: int, move: Move[Any, Any]) -> None:
        self.index = index
        self.move = move


@final
class Moveset:
    def __init__(self, moves: list[Move[Any, Any]]) -> None:
        if len(moves) > MAX_MOVES:
            raise ProfileError(f"a profile can have at most {MAX_MOVES} moves, not {len(moves)}")
        self.given = moves  # in the order that gives the weapons their slots
        # By name within a priority, so that the order of a file's tables changes nothing.
        self.ranked = [Ranked(index, move) for index, move in enumerate(sorted(moves, key=_rank))]
        self.names = [type(each.move).name for each in self.ranked]
        self.move_schemas = [Schema(type(each.move).name, type(each.move).State) for each in self.ranked]
        self.schemas = [MOTOR_SCHEMA, BODY_SCHEMA, *self.move_schemas]
        self.shown = [field for schema in self.move_schemas for field in schema.shown]
        # Calling a method that a move has left empty would cost every character.
        self.updaters = [each for each in self.ranked if overrides(each.move, "update")]
        self.claimers = [each for each in self.ranked if overrides(each.move, "claims")]
        self.finishers = [each for each in self.ranked if overrides(each.move, "finish")]
        self.guards = [each for each in self.ranked if overrides(each.move, "damage_taken")]
        self.weapons: dict[str, Any] = {}
        self.wielders: dict[str, Ranked] = {}
        for move in moves:
            for name, weapon in move.weapons().items():
                if name in self.weapons:
                    raise ProfileError(f"two weapons are named {brief(name)}")
                self.weapons[name], self.wielders[name] = weapon, self.ranked[self.names.index(type(move).name)]
        if len(self.weapons) > MAX_WEAPONS:
            raise ProfileError(f"a profile can have at most {MAX_WEAPONS} weapons, not {len(self.weapons)}")
        self.slots = list(self.weapons)
        # `Body` offers these to every move, from whichever moves have the names.
        self.walk = self.ranked[self.names.index("walk")] if "walk" in self.names else None
        self.run_speed = self._setting("walk", "speed")
        self.jump_height = self._setting("jump", "height")

    def weapon_name(self, slot: int) -> str:
        return self.slots[slot] if 0 <= slot < len(self.slots) else ""

    def cast(self, tick: int, slot: int, number: int, aim: Aim) -> Event | None:
        """A shot's event, if the weapon in that slot has shots. Its rays are left in `aim.pellets`."""
        name = self.weapon_name(slot)
        if not name or not overrides(self.wielders[name].move, "cast_shot"):
            return None
        aim.pellets = []
        try:
            self.wielders[name].move.cast_shot(Shot(name, number, aim))
        except Exception as error:
            error.add_note(f"It came from the move {self.names[self.wielders[name].index]!r}.")
            raise
        event = Event(tick, aim.shooter, "shot", aim.eye, aim.look, 0.0, name)
        event.impacts = tuple([impact for impact, _ in aim.pellets])
        return event

    def _setting(self, move: str, key: str) -> float:
        return (
            float(getattr(self.ranked[self.names.index(move)].move.settings, key, 0.0)) if move in self.names else 0.0
        )


def _rank(move: Move[Any, Any]) -> tuple[int, str]:
    return -type(move).priority, type(move).name


def overrides(move: Move[Any, Any], method: str) -> bool:
    return getattr(type(move), method) is not getattr(Move, method) or method in getattr(move, "__dict__", ())
