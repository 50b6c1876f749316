"""Keeps a level in step with an engine's objects as they come, move and go."""

from dataclasses import dataclass
from math import dist
from typing import Any, Protocol

from footwork import Collider, Level, Simulation
from footwork.geometry.rotation import Rotation
from footwork.geometry.vector import Vec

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
        self._added = self._most = 0

    def build(self) -> Level:
        """A new level of the things as they are."""
        level = self._scenery.bare_level()
        self._places, self._fixtures = self._scenery.survey(), self._scenery.fixtures()
        self._restless &= self._places.keys()
        self._fixed, self._movables, self._added = set(), {}, 0
        for thing, place in self._places.items():
            if len(self._places) <= MOVABLE or thing in self._restless:
                self._add_movable(level, thing, place)
            elif self._scenery.add(level, thing):
                self._fixed.add(thing)
        self._most = self._added + MOVABLE
        return level

    def follow(self, simulation: Simulation) -> bool:
        """False if it takes a new level."""
        before, self._places = self._places, self._scenery.survey()
        if self._fixtures != self._scenery.fixtures():
            return False
        if before == self._places:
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
        return True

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
