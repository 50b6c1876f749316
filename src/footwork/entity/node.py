"""An entity from the inside. `Entity`, `Collider` and `Prop` are its public faces."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from footwork import arguments
from footwork.entity.entity import Entity
from footwork.entity.prop import Ball, Prop
from footwork.entity.state import (
    AIRBORNE,
    ASLEEP,
    AWAKE,
    FIRST_BEHAVIOR,
    PLACEMENT,
    EntityState,
    Schedule,
    schemas_of,
    version_of,
)
from footwork.entity.table import Version
from footwork.errors import BehaviorError, FootworkError, brief, printable
from footwork.geometry.rotation import Rotation, about
from footwork.geometry.vector import Vec
from footwork.state.record import Record, Values
from footwork.world.layout.spec import FIRST_ENTITY
from footwork.world.mover import Mover

if TYPE_CHECKING:
    from footwork.entity.entities import Entities

UNCAUSED: Final = -2  # in place of a character: it keeps its owner


@final
class Node:
    def __init__(self, mover: Mover, entities: Entities) -> None:
        spec = mover.spec
        self.id = spec.id
        self.spec = spec
        self.mover = mover
        self.entities = entities
        self.present = False
        self.state = EntityState()
        self.states = tuple([schema.new() for schema in spec.schemas])
        self.ball = None if spec.prop is None else Ball(spec.prop, entities.world, entities.dt)
        self.updaters = spec.hooks.get("update", [])
        self.sleeps = bool(self.updaters) or self.ball is not None
        self.shootable = "hurt" in spec.hooks and bool(spec.shape)
        # Whether touching it is noted, even as a trigger.
        self.feels = self.ball is not None or any(hook in spec.hooks for hook in ("enter", "stay", "leave"))
        awake = self.ball is not None or not all(spec.behaviors[index].starts_asleep for index in self.updaters)
        self.schedule = Schedule(AWAKE if awake else ASLEEP)
        own = self.states if self.ball is None else (self.ball.motor.state, self.ball.state)
        self.record = Record(schemas_of(spec), (mover, *own, self.state, self.schedule))
        self.entity = Entity(self)
        self.prop = None if self.ball is None else Prop(self.ball, self.thrown)
        self.cause = UNCAUSED  # of what has happened to it since its last version
        self.updated_in = -1  # a pass
        self.frame_target: object = None  # the `bound_for` that a frame has left for the next tick to reach
        self.sleeps_until = AWAKE  # as the behaviour that is running has asked
        self.follow_ball()
        self.version = self.new_version()

    def new_version(self) -> Version:
        version = version_of(self.spec, self.record, self.record.save())
        version.node = self
        return version

    def restore_behaviors(self, values: Values) -> None:
        for index in range(len(self.states)):
            self.spec.schemas[index].restore(self.states[index], values[FIRST_BEHAVIOR + index])

    def follow_ball(self) -> None:
        if self.ball is not None:
            self.mover.put(self.ball.motor.center(), self.mover.rotation)

    def thrown(self) -> None:
        self.follow_ball()
        self.entities.wake(self)

    def call(self, hook: str, argument: object) -> None:
        """One method of each behaviour that has it, for as long as the entity is there."""
        entities = self.entities
        entities.wake(self)
        for index in self.spec.hooks.get(hook, ()):
            if self.present:
                self.call_one(index, hook, (self.entity, self.states[index], argument))

    def call_one(self, index: int, hook: str, arguments: tuple[Any, ...]) -> None:
        entities, behavior = self.entities, self.spec.behaviors[index]
        outer, entities.running = entities.running, self
        try:
            getattr(behavior, hook)(*arguments)
        except BehaviorError:
            raise
        except Exception as error:
            where = f"the behaviour {brief(behavior.name)} of {self.entity!r}"
            raise BehaviorError(printable(f"{where} raised {type(error).__name__} in {hook}: {error}")) from error
        finally:
            entities.running = outer

    def set_solid(self, solid: bool) -> None:
        if solid and not self.spec.shape:
            raise FootworkError(f"{self.entity!r} has no shape, so it can't be solid")
        if solid != self.mover.solid and self.present:
            self.mover.solid = solid
            self.entities.world.file(self.mover)
            self.entities.wake(self)
            self.entities.disturb(self.mover)

    def move_to(self, position: object, rotation: object, angle: object) -> None:
        place, turn = self._pose(position, rotation, angle)
        if not self.present:
            return
        self.entities.wake(self)
        if self.entities.updating:
            self.travel_to(place, turn)
        else:
            self.state.bound_for = ((*place, *turn),)
            self.entities.bound[self.id] = self

    def is_catching_up(self) -> bool:
        return bool(self.state.bound_for) and self.state.bound_for is self.frame_target

    def position(self) -> Vec:
        """Between frames it is the last frame's target, so that a game that adds to it in each loses no distance."""
        if self.frame_target is None or self.entities.in_tick or not self.is_catching_up():
            return self.mover.position
        x, y, z = self.state.bound_for[0][:3]
        return (x, y, z)

    def travel_to(self, position: Vec, rotation: Rotation) -> None:
        mover = self.mover
        if position != mover.position or rotation != mover.rotation:
            self.entities.world.move(mover, position, rotation)
            if mover.solid:
                self.entities.wake_around(mover)

    def teleport(self, position: object, rotation: object, angle: object) -> None:
        place, turn = self._pose(position, rotation, angle)
        if self.present:
            self.put(place, turn)

    def put(self, place: Vec, turn: Rotation) -> None:
        mover, entities = self.mover, self.entities
        entities.wake(self)
        self.state.bound_for, self.state.fall_speed = (), 0.0
        if (place, turn) != (mover.position, mover.rotation):
            self.state.ground = min(self.state.ground, AIRBORNE)
            if mover.solid:
                entities.disturb(mover)
            mover.put(place, turn)
            mover.teleported_at = entities.world.tick + 1
            if mover.solid:
                entities.disturb(mover)

    def check_movable(self) -> None:
        if self.id < FIRST_ENTITY and not self.spec.part.movable:
            raise FootworkError(
                f"{brief(self.spec.name)} follows its Motion; add it with movable=True to move it yourself"
            )
        if self.record.schemas[0] is not PLACEMENT:
            raise FootworkError(
                f"{self.entity!r} can't be moved: it {'follows its Motion' if self.spec.shape else 'has no shape'}"
            )

    def _pose(self, position: object, rotation: object, angle: object) -> tuple[Vec, Rotation]:
        layout, place, turn = self.entities.world.layout, self.mover.position, self.mover.rotation
        self.check_movable()
        if rotation is not None and angle is not None:
            raise FootworkError("give a rotation or an angle, not both")
        for x, y, z, i, j, k, w in self.state.bound_for:
            place, turn = (x, y, z), (i, j, k, w)
        if position is not None:
            place = arguments.vector(position, "position", layout.planar)
        if rotation is not None:
            turn = arguments.quaternion(rotation, "rotation")
        if angle is not None:
            turn = about((0.0, 0.0, 1.0) if layout.planar else layout.up, arguments.number(angle, "angle"))
        if layout.planar and (place[2] != 0.0 or turn[0] != 0.0 or turn[1] != 0.0):
            raise FootworkError(f"in a planar level, {brief(self.spec.name)} must stay in the plane z = 0")
        return place, turn
