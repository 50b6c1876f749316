"""`Character`: a user's handle on one character of a simulation, and its saved form."""

from typing import Any, Final, final

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.body_state import NO_MODE, BodyState
from footwork.character.input import Input
from footwork.character.move import Preview
from footwork.character.profile import Profile
from footwork.character.vitals import MAX_SCORE, Vitals
from footwork.errors import FootworkError, brief, suggestion
from footwork.geometry.vector import Vec, add, add_scaled, sub, zero
from footwork.motor.placing import settle
from footwork.motor.state import MotorState
from footwork.state.declared import Schema
from footwork.world.world import World

MOTOR_SCHEMA: Final = Schema("motor", MotorState)
BODY_SCHEMA: Final = Schema("body", BodyState)
VITALS_SCHEMA: Final = Schema("vitals", Vitals)


@final
class Character:
    def __init__(self, identity: int, name: str, profile: Profile, world: World, dt: float) -> None:
        self._id = identity
        self._name = name
        self._actor = Actor(identity, profile, world, dt)
        self._edits = 0  # counts changes made from outside a tick, which a server must tell the owner of
        self._wounds: list[tuple[float, Character | None, str]] | None = None  # from `hurt`, for the next tick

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
    def center(self) -> Vec:
        return self._actor.body.center

    @property
    def eye(self) -> Vec:
        return self._actor.body.eye

    @property
    def home(self) -> Vec:
        """Where it respawns."""
        return self._actor.state.home

    @home.setter
    def home(self, value: object) -> None:
        self._actor.state.home = self._point(value, "home")
        self._edits += 1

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
        return self._actor.moving.lean

    @property
    def forward(self) -> Vec:
        return self._actor.body._facing()

    @property
    def gravity(self) -> Vec:
        return add_scaled(zero(), self._actor.moving.up, -self._actor.body.gravity)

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
    def weapon(self) -> str:
        return self._actor.body.weapon

    @property
    def rope(self) -> tuple[Vec, ...]:
        """From the anchor, or the arrow in flight, to the hand."""
        points: tuple[Vec, ...] = self._shown().get("rope.points", ())
        return (*points, self.center) if points else ()

    @property
    def preview(self) -> Preview | None:
        actor = self._actor
        for each in actor.profile._ranked:
            preview = each.move._preview(actor.body, actor.states[each.index])
            if preview is not None:
                return preview
        return None

    @property
    def health(self) -> float:
        return self._actor.vitals.health

    @health.setter
    def health(self, value: object) -> None:
        health = min(arguments.number(value, "health", -1e15, 1e15), self._actor.profile._health.max)
        if self._actor.state.dead_ticks == 0:
            self._actor.vitals.health = max(health, 0.0)

    @property
    def alive(self) -> bool:
        return self._actor.state.dead_ticks == 0

    @property
    def score(self) -> int:
        return self._actor.vitals.score

    @score.setter
    def score(self, value: object) -> None:
        self._actor.vitals.score = arguments.whole(value, "score", -MAX_SCORE, MAX_SCORE)

    @property
    def deaths(self) -> int:
        return self._actor.vitals.deaths

    def hurt(self, amount: object, *, by: object = None, weapon: object = "") -> None:
        """Deal damage on the next tick, as a shot would."""
        attacker = None if by is None else arguments.instance(by, Character, "by")
        cause = arguments.instance(weapon, str, "weapon")
        self._wound(arguments.number(amount, "amount", 0.0, 1e15), attacker, cause)

    def _wound(self, amount: float, attacker: "Character | None", cause: str) -> None:
        if self._wounds is None:
            self._wounds = []
        self._wounds.append((amount, attacker, cause))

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
        new.state.slot = new.profile._slots.index(old.body.weapon) if old.body.weapon in new.profile._slots else 0
        new.state.shot_slot = new.state.slot
        for was, name in enumerate(old.profile._names):
            if name in new.profile._names:
                index, schema = new.profile._names.index(name), old.profile._schemas[was]
                if schema.state_class is new.profile._schemas[index].state_class:
                    schema.restore(new.states[index], schema.save(old.states[was]))
                    if was == old.state.mode:
                        new.state.mode = new.state.announced_mode = index
                        new.moving.height = new.body._possible(old.moving.height)
        lost = old.state.announced_mode != NO_MODE and new.state.announced_mode == NO_MODE
        new.lost_mode = old.profile._names[old.state.announced_mode] if lost else old.lost_mode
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

    def set_state(self, move: object, /, **fields: object) -> None:
        """Change some fields of one move's state, as a pick-up might."""
        changed = self.state(move)
        index = self._actor.profile._names.index(str(move))
        schema = self._actor.profile._schemas[index]
        names = [field.name for field in schema.fields]
        for name, value in fields.items():
            if name not in names:
                raise FootworkError(f"the state of {brief(move)} has no field {brief(name)}; {suggestion(name, names)}")
            field = schema.fields[names.index(name)]
            setattr(changed, name, field.unpack(field.pack(value), 0)[0])  # checked, and as a client will be sent it
        schema.restore(self._actor.states[index], schema.save(changed))
        self._edits += 1

    def teleport(self, at: object) -> None:
        self._teleport(at, 0.0)

    def _teleport(self, at: object, lift: float) -> None:
        actor = self._actor
        point = self._point(at, "at")
        actor.world.refresh()
        actor.teleport(point, lift)
        self._edits += 1

    def _point(self, value: object, what: str) -> Vec:
        planar = self._actor.world.layout.planar
        x, y, z = arguments.vector(value, what, planar)
        return (x, y, 0.0 if planar else z)

    def __repr__(self) -> str:
        return f"<Character {self._id} at {self.position}, {self.mode}>"

    def _refit(self, profile: Profile) -> Actor:
        old = self._actor
        self._actor = Actor(self._id, profile, old.world, old.motor.dt)
        self._actor.body._input, self._actor.taps = old.body._input, old.taps
        share = old.vitals.health / old.profile._health.max
        self._actor.vitals = Vitals(share * profile._health.max, old.vitals.score, old.vitals.deaths)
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
        self.lost_mode = actor.lost_mode
        self.lags = (actor.lag, actor.own_lag)
        self.wounds = list(character._wounds or [])
        self.vitals = VITALS_SCHEMA.save(actor.vitals)
        self.moving = MOTOR_SCHEMA.save(actor.moving)
        self.state = BODY_SCHEMA.save(actor.state)
        self.states = [self.profile._schemas[index].save(actor.states[index]) for index in range(len(actor.states))]

    def restore(self, character: Character) -> None:
        actor = character._actor if character._actor.profile is self.profile else character._refit(self.profile)
        actor.body._input, actor.taps = self.input, self.taps
        actor.lag, actor.own_lag = self.lags
        actor.lost_mode = self.lost_mode
        VITALS_SCHEMA.restore(actor.vitals, self.vitals)
        MOTOR_SCHEMA.restore(actor.moving, self.moving)
        BODY_SCHEMA.restore(actor.state, self.state)
        for index in range(len(self.states)):
            self.profile._schemas[index].restore(actor.states[index], self.states[index])
