"""Keeps a level in step with an engine's objects as they come, move and go."""

from dataclasses import dataclass
from math import dist
from typing import Any, Protocol

from footwork import Character, Collider, Level, Simulation
from footwork.geometry.rotation import Rotation
from footwork.geometry.trees.tree import overlaps
from footwork.geometry.vector import Vec, offset
from footwork.simulation.simulation import state_of

# A movable collider can change with no new level, but each costs a little on every tick. Up to this many things are
# all movable; in a larger scene only those that have moved are, and up to this many newcomers.
MOVABLE = 500
# Metres in one frame. A thing that goes further has been put there, and carries nobody along.
LEAP = 2.0


class Scenery(Protocol):
    """An engine's solid things. A place is whatever says where one is and what shape, and can be compared."""

    def survey(self) -> dict[Any, Any]:
        """Each thing with its place."""

    def fixtures(self) -> object:
        """Differs whenever `bare_level` would."""

    def bare_level(self) -> Level: ...

    def add(self, level: Level, thing: Any, **options: Any) -> bool:
        """With its origin as the pivot. False if nothing of it is solid."""

    def rigid_move(self, built: Any, now: Any) -> tuple[Vec, Rotation] | None:
        """The new origin and the turn between two places, or None if the shape has changed."""

    def put_back(self, thing: Any, place: Any) -> None:
        """Undo a rigid move."""


@dataclass
class Movable:
    name: str
    built: Any
    collider: Collider | None = None

    def found_in(self, simulation: Simulation) -> Collider:
        self.collider = self.collider or simulation.collider(self.name)
        return self.collider


class LiveLevel:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._places: dict[Any, Any] = {}
        self._fixtures: object = None
        self._fixed: set[Any] = set()
        self._movables: dict[Any, Movable] = {}
        self._restless: set[Any] = set()
        self._waiting: set[Any] = set()  # for room, before they are solid
        self._added = self._most = 0

    def build(self) -> Level:
        """A new level of the things as they are."""
        level = self._scenery.bare_level()
        self._places, self._fixtures = self._scenery.survey(), self._scenery.fixtures()
        self._restless &= self._places.keys()
        self._fixed, self._movables, self._added, self._waiting = set(), {}, 0, set()
        for thing, place in self._places.items():
            if len(self._places) <= MOVABLE or thing in self._restless:
                self._add_movable(level, thing, place)
            elif self._scenery.add(level, thing):
                self._fixed.add(thing)
        self._most = self._added + MOVABLE
        return level

    def follow(self, simulation: Simulation, spared: Character | None) -> bool:
        """False if it takes a new level. Nothing is let crush the `spared`."""
        before, self._places = self._places, self._scenery.survey()
        if self._fixtures != self._scenery.fixtures():
            return False
        if before == self._places and not self._waiting:
            return True
        changed = [thing for thing, place in self._places.items() if thing not in before or before[thing] != place]
        gone = before.keys() - self._places.keys()
        self._restless.update(thing for thing in changed if thing in before)
        if not self._fixed.isdisjoint([*changed, *gone]):
            return False
        for thing in gone:
            self._retire(simulation, thing)
        fresh = [thing for thing in changed if not self._move(simulation, thing)]
        if self._added + len(fresh) > self._most:
            return False
        for thing in fresh:
            self._retire(simulation, thing)
            self._add_movable(simulation.level, thing, self._places[thing])
        arriving, self._waiting = [thing for thing in [*self._waiting, *fresh] if thing in self._movables], set()
        for thing in arriving:
            self._movables[thing].found_in(simulation).solid = True
        if spared is not None:
            moved = {thing: before[thing] for thing in changed if thing not in fresh}
            self._spare(simulation, spared, moved, arriving)
        return True

    def _spare(self, simulation: Simulation, spared: Character, moved: dict[Any, Any], arriving: list[Any]) -> None:
        """Undoes each change that would crush it. `moved` has where each thing was."""
        changed = dict.fromkeys([*moved, *arriving])
        near = [thing for thing in changed if _is_near(simulation, self._movables[thing], spared)]
        if not near or not _would_crush(simulation, spared):
            return
        wanted = dict(self._places)

        def allow(thing: Any, allowed: bool) -> None:
            if thing in arriving:
                self._movables[thing].found_in(simulation).solid = allowed
            else:
                self._places[thing] = wanted[thing] if allowed else moved[thing]
                self._move(simulation, thing)

        for thing in near:
            allow(thing, False)
        for thing in near:
            allow(thing, True)
            if _would_crush(simulation, spared):
                allow(thing, False)
                if thing in arriving:
                    self._waiting.add(thing)
                else:
                    self._scenery.put_back(thing, moved[thing])

    def _add_movable(self, level: Level, thing: Any, place: Any) -> None:
        name = f"solid {self._added}"
        if self._scenery.add(level, thing, name=name, movable=True):
            self._movables[thing] = Movable(name, place)
            self._added += 1

    def _move(self, simulation: Simulation, thing: Any) -> bool:
        movable = self._movables.get(thing)
        move = movable and self._scenery.rigid_move(movable.built, self._places[thing])
        if not movable or not move:
            return False
        collider = movable.found_in(simulation)
        travel = collider.move_to if dist(collider.position, move[0]) < LEAP else collider.teleport
        travel(move[0], rotation=move[1])
        return True

    def _retire(self, simulation: Simulation, thing: Any) -> None:
        if thing in self._movables:
            self._movables.pop(thing).found_in(simulation).solid = False


def _is_near(simulation: Simulation, movable: Movable, character: Character) -> bool:
    part, reach = movable.found_in(simulation).part, LEAP + character.height
    return overlaps(
        state_of(simulation).world.by_id[part], offset(character.position, -reach), offset(character.position, reach)
    )


def _would_crush(simulation: Simulation, character: Character) -> bool:
    """Tries the next tick, and takes it back. A recording never hears of it."""
    state, saved = state_of(simulation), simulation.save()
    observers, state.observers = state.observers, []
    try:
        events = simulation.step()
        simulation.restore(saved)
    finally:
        state.observers = observers
    return any(event.kind == "crushed" and event.character == character.id for event in events)
