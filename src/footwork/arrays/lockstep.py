"""Characters that each have a level to themselves, stepped together. `Batch` is their face, which uses arrays."""

from typing import final

from librt.strings import BytesWriter, read_f64_le
from mypy_extensions import i64

from footwork.arrays.packed import NUMBER_SIZE, VECTOR_SIZE, Caster, vector_at, write_vector
from footwork.character.actor import Actor
from footwork.character.character import actor_of
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.geometry.vector import Vec, add, add_scaled, scale
from footwork.simulation.saved import Saved, SavedActor
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.level import Level

# An input as it was asked for: right, forward, yaw, pitch, lift, aim, buttons and slot.
Numbers = tuple[float, float, float, float, float, float, float, float]


@final
class Order:
    def __init__(self, row: int, numbers: Numbers) -> None:
        right, forward, yaw, pitch, lift, aim, buttons, slot = numbers
        self.row = row
        self.numbers = numbers
        self.input = Input(
            (right, forward), yaw=yaw, pitch=pitch, lift=lift, aim=aim, buttons=int(buttons), slot=int(slot)
        )


@final
class Lockstep:
    """Characters that are `aloof` can't touch each other. They share a simulation, which is quicker, until the level
    has an entity.
    """

    def __init__(self, level: Level, profile: Profile, tick_rate: int, count: int, aloof: bool) -> None:
        self._shared = Simulation(level, tick_rate)
        self._aloof = aloof
        self.actors = [actor_of(self._shared.spawn(profile)) for _ in range(count)]
        self._starts = [SavedActor(actor) for actor in self.actors]
        self._orders = [_looking(row, 0.0) for row in range(count)]
        self._began = [0] * count  # the tick of each one's simulation from which its own are counted
        self._revision = level.revision
        self._own: list[Simulation] = []
        self._own_starts: list[Saved] = []
        self._part_if_needed()

    def _part_if_needed(self) -> None:
        if not self._own and (not self._aloof or state_of(self._shared).world.layout.specs):
            self._part()

    def _part(self) -> None:
        shared = state_of(self._shared)
        for index, actor in enumerate(self.actors):
            now, simulation = SavedActor(actor), Simulation(shared.level, shared.tick_rate)
            game = state_of(simulation)
            game.world.workspace = shared.world.workspace  # so that it stays in the processor's cache
            game.characters.next_id = len(self.actors)
            actor.transfer(game.characters)
            game.characters.add(self._starts[index].restored(game))
            self._own.append(simulation)
            self._own_starts.append(Saved(game))
            game.world.go_to(shared.world.tick)
            now.restored(game)
            if self._aloof:  # the entity may be where it stands
                game.world.disturb_all()

    def order(
        self, move: bytes, yaw: bytes, pitch: bytes, lift: bytes, aim: bytes, buttons: bytes, slot: bytes
    ) -> None:
        """Each has a value for every character, or one for all. A bad one changes nobody."""
        changed: list[Order] = []
        at: i64 = 0
        for order in self._orders:
            pair: i64 = 2 * at if len(move) > 2 * NUMBER_SIZE else 0
            numbers = (
                read_f64_le(move, pair),
                read_f64_le(move, pair + NUMBER_SIZE),
                _number(yaw, at),
                _number(pitch, at),
                _number(lift, at),
                _number(aim, at),
                _number(buttons, at),
                _number(slot, at),
            )
            if numbers != order.numbers or self.actors[order.row].input is not order.input:
                changed.append(Order(order.row, numbers))
            at += NUMBER_SIZE
        for order in changed:
            self._give(order)

    def face(self, rows: list[int], yaws: list[float]) -> None:
        """Give some an input that only looks that way."""
        for row, yaw in zip(rows, yaws, strict=True):
            self._give(_looking(row, yaw))

    def _give(self, order: Order) -> None:
        self._orders[order.row], self.actors[order.row].input = order, order.input

    def step(self, ticks: int) -> list[Event]:
        self._part_if_needed()
        events: list[Event] = []
        for _ in range(0 if self._own else ticks):
            events += self._shared.step()
        for index, simulation in enumerate(self._own):
            for _ in range(ticks):
                for event in simulation.step():
                    event.character = index  # an entity's may have had none
                    events.append(event)
        for event in events:
            event.tick -= self._began[event.character]
        return events if self._own or len(events) < 2 else sorted(events, key=_row_of)

    def reset(self, indices: list[int]) -> None:
        self._part_if_needed()
        for index in indices:
            if self._own:
                self._own[index].restore(self._own_starts[index])
            else:
                self._starts[index].restored(state_of(self._shared))
            actor, self._began[index] = self.actors[index], 0 if self._own else self._shared.tick
            if self._shared.level.revision != self._revision:  # its floor may have gone, or a wall come
                actor.character.teleport(actor.moving.position)
            self._give(_looking(index, 0.0))

    def save(self) -> tuple[bool, list[Saved], list[int]]:
        self._part_if_needed()
        return bool(self._own), [each.save() for each in self._own or [self._shared]], self._began.copy()

    def restore(self, is_parted: bool, saved: list[Saved], began: list[int]) -> None:
        """Into a new one."""
        if is_parted and not self._own:
            self._part()
        for simulation, each in zip(self._own or [self._shared], saved, strict=True):
            simulation.restore(each)
        self.actors = [actor for each in self._own or [self._shared] for actor in state_of(each).characters.actors]
        self._began = began

    def sense(self, directions: bytes, reach: float) -> bytes:
        self._part_if_needed()
        caster = Caster(reach)
        for actor in self.actors:
            actor.characters.entities.refresh()
            center, right, up, forward = _frame(actor)
            for start in range(0, i64(len(directions)), VECTOR_SIZE):
                x, y, z = vector_at(directions, start)
                caster.cast(actor.world, center, add_scaled(add_scaled(scale(right, x), up, y), forward, z))
            caster.flush(actor.world)
        return caster.out.getvalue()

    def positions(self) -> bytes:
        out = BytesWriter()
        for actor in self.actors:
            write_vector(out, actor.moving.position)
        return out.getvalue()

    def velocities(self) -> bytes:
        out = BytesWriter()
        for actor in self.actors:
            write_vector(out, add(actor.moving.velocity, actor.moving.carry))
        return out.getvalue()

    def frames(self) -> bytes:
        out = BytesWriter()
        for actor in self.actors:
            center, right, up, forward = _frame(actor)
            write_vector(out, center)
            write_vector(out, right)
            write_vector(out, up)
            write_vector(out, forward)
        return out.getvalue()

    def grounded(self) -> bytes:
        out = BytesWriter()
        for actor in self.actors:
            out.append(actor.moving.grounded)
        return out.getvalue()


def _looking(row: int, yaw: float) -> Order:
    return Order(row, (0.0, 0.0, yaw, 0.0, 0.0, 0.0, 0.0, 0.0))


def _row_of(event: Event) -> int:
    return event.character


def _number(data: bytes, at: i64) -> float:
    return read_f64_le(data, at if len(data) > NUMBER_SIZE else 0)


def _frame(actor: Actor) -> tuple[Vec, Vec, Vec, Vec]:
    """Its center, right, up and forward."""
    body = actor.body
    return body.center, body.right, body.up, actor.moving.north if body.planar else body.forward
