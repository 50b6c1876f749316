"""Characters that each have a level to themselves, stepped together. `Batch` is their face, which uses arrays."""

from typing import Any, final

from footwork.character.actor import Actor
from footwork.character.character import actor_of
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.geometry.doubles import VECTOR_SIZE, vector_at
from footwork.geometry.vector import Vec, add, add_scaled, scale
from footwork.simulation.saved import Saved, SavedActor
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.level import Level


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
        self._own: list[Simulation] = []
        self._own_starts: list[Saved] = []
        self._part_if_needed()

    def _part_if_needed(self) -> None:
        shared = state_of(self._shared)
        if self._own or (self._aloof and not shared.world.layout.specs):
            return
        for index, actor in enumerate(self.actors):
            now, simulation = SavedActor(actor), Simulation(shared.level, shared.tick_rate)
            game = state_of(simulation)
            game.world.workspace = shared.world.workspace  # so that it stays in the processor's cache
            actor.transfer(game.characters)
            game.characters.add(self._starts[index].restored(game))
            self._own.append(simulation)
            self._own_starts.append(Saved(game))
            game.world.go_to(shared.world.tick)
            now.restored(game)
            if self._aloof:  # the entity may be where it stands
                game.world.disturb_all()

    def order(self, indices: list[int], numbers: list[Any]) -> None:
        """Each has eight numbers: right, forward, yaw, pitch, lift, aim, buttons and slot. A bad one changes nobody."""
        inputs = [_input(numbers, 8 * place) for place in range(len(indices))]
        for place, index in enumerate(indices):
            self.actors[index].input = inputs[place]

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
        return events

    def reset(self, indices: list[int]) -> None:
        for index in indices:
            if self._own:
                self._own[index].restore(self._own_starts[index])
            else:
                self._starts[index].restored(state_of(self._shared))

    def sense(self, directions: bytes, reach: float) -> list[float]:
        distances: list[float] = []
        for actor in self.actors:
            actor.characters.entities.refresh()
            center, right, up, forward = _frame(actor)
            for index in range(len(directions) // VECTOR_SIZE):
                x, y, z = vector_at(directions, index)
                way = add_scaled(add_scaled(scale(right, x), up, y), forward, z)
                distances.append(actor.world.distance(center, way, reach))
        return distances

    def positions(self) -> list[float]:
        numbers: list[float] = []
        for actor in self.actors:
            _append(actor.moving.position, numbers)
        return numbers

    def velocities(self) -> list[float]:
        numbers: list[float] = []
        for actor in self.actors:
            _append(add(actor.moving.velocity, actor.moving.carry), numbers)
        return numbers

    def frames(self) -> list[float]:
        numbers: list[float] = []
        for actor in self.actors:
            center, right, up, forward = _frame(actor)
            _append(center, numbers)
            _append(right, numbers)
            _append(up, numbers)
            _append(forward, numbers)
        return numbers

    def grounded(self) -> list[bool]:
        return [actor.moving.grounded for actor in self.actors]


def _input(numbers: list[Any], at: int) -> Input:
    return Input(
        (numbers[at], numbers[at + 1]),
        yaw=numbers[at + 2],
        pitch=numbers[at + 3],
        lift=numbers[at + 4],
        aim=numbers[at + 5],
        buttons=int(float(numbers[at + 6])),
        slot=int(float(numbers[at + 7])),
    )


def _frame(actor: Actor) -> tuple[Vec, Vec, Vec, Vec]:
    """Its center, right, up and forward."""
    body = actor.body
    return body.center, body.right, body.up, actor.moving.north if body.planar else body.forward


def _append(vector: Vec, numbers: list[float]) -> None:
    numbers.append(vector[0])
    numbers.append(vector[1])
    numbers.append(vector[2])
