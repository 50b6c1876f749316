"""`Character`: a user's handle on one character of a simulation, and its saved form."""

from typing import Any, Final, final

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.body import NO_MODE, BodyState
from footwork.character.declared import Schema
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.errors import FootworkError, brief, suggestion
from footwork.geometry.vector import Vec, add, sub
from footwork.motor.placing import settle
from footwork.motor.state import MotorState
from footwork.world.world import World

MOTOR_SCHEMA: Final = Schema("motor", MotorState)
BODY_SCHEMA: Final = Schema("body", BodyState)


@final
class Character:
    def __init__(self, identity: int, name: str, profile: Profile, world: World, dt: float) -> None:
        self._id = identity
        self._name = name
        self._actor = Actor(identity, profile, world, dt)
        self._edits = 0  # counts changes made from outside a tick, which a server must tell the owner of

    @property
    def id(self) -> int:
        return self._id

    @property
    def name(self) -> str:
        return self._name

    @property
    def input(self) -> Input:
        return self._actor.body._input

    @input.setter
    def input(self, value: object) -> None:
        self._actor.body._input = arguments.instance(value, Input, "input")

    @property
    def position(self) -> Vec:
        return self._actor.moving.position

    @property
    def velocity(self) -> Vec:
        return add(self._actor.moving.velocity, self._actor.moving.carry)

    @velocity.setter
    def velocity(self, value: object) -> None:
        actor = self._actor
        actor.body.velocity = sub(arguments.vector(value, "velocity", actor.world.layout.planar), actor.moving.carry)
        actor.body._lift_off()
        self._edits += 1

    @property
    def up(self) -> Vec:
        return self._actor.moving.up

    @property
    def forward(self) -> Vec:
        return self._actor.body.forward

    @property
    def grounded(self) -> bool:
        return self._actor.moving.grounded

    @property
    def height(self) -> float:
        return self._actor.moving.height

    @property
    def mode(self) -> str:
        return self._actor.body.mode

    @property
    def profile(self) -> Profile:
        return self._actor.profile

    @profile.setter
    def profile(self, value: object) -> None:
        """The character keeps its place and speed, and the state of each move that both profiles have."""
        old = self._actor
        new = self._refit(arguments.instance(value, Profile, "profile"))
        MOTOR_SCHEMA.restore(new.moving, MOTOR_SCHEMA.save(old.moving))
        BODY_SCHEMA.restore(new.state, BODY_SCHEMA.save(old.state))
        new.reset_moves()
        new.state.announced_mode = NO_MODE
        for was, name in enumerate(old.profile._names):
            if name in new.profile._names:
                index, schema = new.profile._names.index(name), old.profile._schemas[was]
                if schema.state_class is new.profile._schemas[index].state_class:
                    schema.restore(new.states[index], schema.save(old.states[was]))
                    if was == old.state.mode:
                        new.state.mode = new.state.announced_mode = index
                        new.moving.height = new.body._possible(old.moving.height)
        settle(new.motor)
        self._edits += 1

    def state(self, move: object) -> Any:
        """A copy of one move's declared state."""
        profile = self._actor.profile
        if move not in profile._names:
            raise FootworkError(f"this character has no move {brief(move)}; {suggestion(move, profile._names)}")
        index = profile._names.index(str(move))
        schema = profile._schemas[index]
        copy = schema.new()
        schema.restore(copy, schema.save(self._actor.states[index]))
        return copy

    def teleport(self, at: object) -> None:
        actor = self._actor
        point = arguments.vector(at, "at", actor.world.layout.planar)
        actor.world.refresh()
        actor.teleport(point)
        self._edits += 1

    def __repr__(self) -> str:
        return f"<Character {self._id} at {self.position}, {self.mode}>"

    def _refit(self, profile: Profile) -> Actor:
        old = self._actor
        self._actor = Actor(self._id, profile, old.world, old.motor.dt)
        self._actor.body._input, self._actor.taps = old.body._input, old.taps
        return self._actor

    def _shown(self) -> dict[str, Any]:
        """The fields of its moves that others may see, as "move.field"."""
        actor = self._actor
        values: dict[str, Any] = {}
        for index in range(len(actor.states)):
            for field in actor.profile._schemas[index].shown:
                values[field.label] = getattr(actor.states[index], field.name)
        return values

    def _packed(self) -> bytes:
        actor = self._actor
        pieces = [MOTOR_SCHEMA.pack(actor.moving), BODY_SCHEMA.pack(actor.state)]
        for index in range(len(actor.states)):
            pieces.append(actor.profile._schemas[index].pack(actor.states[index]))
        return b"".join(pieces)


@final
class SavedCharacter:
    def __init__(self, character: Character) -> None:
        actor = character._actor
        self.character = character
        self.profile = actor.profile
        self.input = actor.body._input
        self.taps = actor.taps
        self.moving = MOTOR_SCHEMA.save(actor.moving)
        self.state = BODY_SCHEMA.save(actor.state)
        self.states = [self.profile._schemas[index].save(actor.states[index]) for index in range(len(actor.states))]

    def restore(self, character: Character) -> None:
        actor = character._actor if character._actor.profile is self.profile else character._refit(self.profile)
        actor.body._input, actor.taps = self.input, self.taps
        MOTOR_SCHEMA.restore(actor.moving, self.moving)
        BODY_SCHEMA.restore(actor.state, self.state)
        for index in range(len(self.states)):
            self.profile._schemas[index].restore(actor.states[index], self.states[index])
