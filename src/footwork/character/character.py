"""`Character`: a user's handle on one character of a simulation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from footwork import arguments
from footwork.argument_types import Checked, StateValue, VectorLike
from footwork.character.body_state import MAX_SCORE, NO_MODE
from footwork.character.input import Input
from footwork.character.move import Preview
from footwork.character.moveset import FIRST_MOVE
from footwork.character.profile import Profile
from footwork.errors import FootworkError, brief, suggestion
from footwork.geometry.vector import Vec, add, add_scaled, dot, zero
from footwork.motor.motor import LIFT_OFF
from footwork.motor.placing import settle
from footwork.world.layout.pixels import warn_of_pixels

if TYPE_CHECKING:
    from footwork.character.actor import Actor


@final
class Character:
    """One character of a simulation, from `Simulation.spawn`. Set its `input`, step, and read where it is."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    @property
    def id(self) -> int:
        """Never used twice in a simulation."""
        return self._actor.id

    @property
    def name(self) -> str:
        """As it was spawned."""
        return self._actor.name

    @property
    def input(self) -> Input:
        """What it is asked to do. It stays until you replace it."""
        return self._actor.input

    @input.setter
    def input(self, value: Checked[Input]) -> None:
        self._actor.input = arguments.instance(value, Input, "input")

    @property
    def position(self) -> Vec:
        """The bottom of its capsule."""
        return self._actor.moving.position

    @property
    def center(self) -> Vec:
        """The middle of its capsule."""
        return self._actor.body.center

    @property
    def eye(self) -> Vec:
        """Where it looks and shoots from."""
        return self._actor.body.eye

    @property
    def home(self) -> Vec:
        """Where it respawns."""
        return self._actor.state.home

    @home.setter
    def home(self, value: VectorLike) -> None:
        self._actor.state.home = arguments.point(value, "home", self._actor.world.layout.planar)
        self._actor.edits += 1

    @property
    def velocity(self) -> Vec:
        """It includes a platform's. Set it for a knock-back. One with an upward part is a launch."""
        return add(self._actor.moving.velocity, self._actor.moving.carry)

    @velocity.setter
    def velocity(self, value: VectorLike) -> None:
        actor = self._actor
        actor.motor.launch(arguments.vector(value, "velocity", actor.world.layout.planar))
        if dot(self.velocity, actor.moving.up) > LIFT_OFF and not actor.moving.grounded:
            actor.note_launch(False)
        actor.edits += 1

    @property
    def up(self) -> Vec:
        """Along its capsule."""
        return self._actor.moving.lean

    @property
    def forward(self) -> Vec:
        """The way that it faces, horizontally."""
        return self._actor.facing()

    @property
    def gravity(self) -> Vec:
        """The acceleration where it is."""
        return add_scaled(zero(), self._actor.moving.up, -self._actor.body.gravity)

    @property
    def grounded(self) -> bool:
        """Whether it stands on something."""
        return self._actor.moving.grounded

    @property
    def surface(self) -> str:
        """The name of the `Surface` that it stands on, or ""."""
        return self._actor.motor.surface().name

    @property
    def height(self) -> float:
        """Of its capsule, which is shorter in a crouch."""
        return self._actor.moving.height

    @property
    def mode(self) -> str:
        """ "walk", "air", "dead", or the name of the move that has it."""
        return self._actor.body.mode

    @property
    def weapon(self) -> str:
        """The name of the one in hand, or ""."""
        return self._actor.body.weapon

    @property
    def rope(self) -> tuple[Vec, ...]:
        """From the anchor, or the arrow in flight, to the hand."""
        points: tuple[Vec, ...] = self._actor.record().by_label(True).get("rope.points", ())
        return (*points, self.center) if points else ()

    @property
    def preview(self) -> Preview | None:
        """Where the shot that it is aiming would go, if its weapon shows that."""
        actor = self._actor
        for each in actor.moveset.wielders.values():
            preview = each.move.weapon_preview(actor.body, actor.states[each.index])
            if preview is not None:
                return preview
        return None

    @property
    def health(self) -> float:
        """Set it to heal the living. At 0 it dies on the next tick."""
        return self._actor.vitals.health

    @health.setter
    def health(self, value: Checked[float]) -> None:
        health = min(arguments.number(value, "health", -1e15, 1e15), self._actor.profile.health.max)
        if self._actor.state.dead_ticks == 0:
            self._actor.vitals.health = max(health, 0.0)
            self._actor.characters.fighting = True

    @property
    def alive(self) -> bool:
        """False from its death until it respawns."""
        return self._actor.state.dead_ticks == 0

    @property
    def score(self) -> int:
        """A kill adds one. You can set it."""
        return self._actor.vitals.score

    @score.setter
    def score(self, value: Checked[int]) -> None:
        self._actor.vitals.score = arguments.whole(value, "score", -MAX_SCORE, MAX_SCORE)

    @property
    def deaths(self) -> int:
        """How often it has been killed. You can set it."""
        return self._actor.vitals.deaths

    @deaths.setter
    def deaths(self, value: Checked[int]) -> None:
        self._actor.vitals.deaths = arguments.whole(value, "deaths", 0, MAX_SCORE)

    def respawn(self) -> None:
        """Put it at its `home` now, alive and healed."""
        self._actor.world.refresh()
        self._actor.lend()
        self._actor.respawn()

    def hurt(self, amount: Checked[float], *, by: Checked[Character | None] = None, weapon: Checked[str] = "") -> None:
        """Deal damage on the next tick, as a shot would."""
        attacker = None if by is None else arguments.instance(by, Character, "by")
        cause = arguments.instance(weapon, str, "weapon")
        self._actor.wounds += ((arguments.number(amount, "amount", 0.0, 1e15), attacker, cause),)
        self._actor.characters.fighting = True

    @property
    def items(self) -> dict[str, int]:
        """A copy of how many it has of each. They outlast a death."""
        return self._actor.items()

    def give(self, item: Checked[str], count: Checked[int] = 1) -> None:
        """Add to its `items`."""
        self._actor.add_items(item, arguments.whole(count, "count", 0, MAX_SCORE))
        self._actor.edits += 1

    def take(self, item: Checked[str], count: Checked[int] = 1) -> bool:
        """Remove that many, if it has them. Returns whether it had."""
        self._actor.edits += 1
        return self._actor.add_items(item, -arguments.whole(count, "count", 0, MAX_SCORE))

    @property
    def profile(self) -> Profile:
        """Set it to change the settings in play. It keeps its place and speed, and its moves' state."""
        return self._actor.profile

    @profile.setter
    def profile(self, value: Checked[Profile]) -> None:
        actor, state = self._actor, self._actor.state
        old, values, weapon = actor.moveset, actor.record().save(), self.weapon
        mode, announced, height = state.mode, state.announced_mode, actor.moving.height
        actor.refit(arguments.instance(value, Profile, "profile"))
        new, state.announced_mode = actor.moveset, NO_MODE
        state.slot = state.shot_slot = new.slots.index(weapon) if weapon in new.slots else 0
        for index, schema in enumerate(new.move_schemas):
            was = old.names.index(schema.owner) if schema.owner in old.names else NO_MODE
            if was != NO_MODE and old.move_schemas[was].state_class is schema.state_class:
                schema.restore(actor.states[index], values[FIRST_MOVE + was])
                if was == mode:
                    state.mode, state.announced_mode, actor.moving.height = index, index, actor.possible_height(height)
        if announced != NO_MODE and state.announced_mode == NO_MODE:
            actor.lost_mode = old.names[announced]
        settle(actor.motor)
        actor.edits += 1

    def state(self, move: Checked[str]) -> Any:
        """A copy of one move's declared state."""
        return self._actor.record().copy_of(self._index_of(move))

    def set_state(self, move: Checked[str], /, **fields: Checked[StateValue]) -> None:
        """Change some fields of one move's state, as a pick-up might."""
        self._actor.record().change(self._index_of(move), fields)
        self._actor.edits += 1

    def teleport(self, at: VectorLike) -> None:
        """Put it there, or at the nearest room. This stops it and clears its moves, but leaves its `home`."""
        actor = self._actor
        point = arguments.point(at, "at", actor.world.layout.planar)
        warn_of_pixels(actor.world.layout, point)
        actor.world.refresh()
        actor.teleport(point)
        actor.edits += 1

    def _index_of(self, move: object) -> int:
        names = self._actor.moveset.names
        if move not in names:
            raise FootworkError(f"this character has no move {brief(move)}; {suggestion(move, names)}")
        return FIRST_MOVE + names.index(str(move))

    def __repr__(self) -> str:
        return f"<Character {self.id} at {self.position}, {self.mode}>"


def actor_of(character: Character) -> Actor:
    return character._actor  # noqa: SLF001
