"""Edits a level to keep it in step with an engine's things as they come, move and go."""

import re
from collections import deque
from dataclasses import dataclass
from math import dist
from typing import Any

from footwork import Character, Collider, Piece, Simulation
from footwork.adapters._watch import Change, Scenery, Watch
from footwork.geometry.trees.tree import Box
from footwork.geometry.vector import Vec, offset
from footwork.simulation.simulation import state_of
from footwork.world.layout.layout import SLOTS
from footwork.world.layout.part import Addition
from footwork.world.layout.spec import EntitySpec
from footwork.world.level import layout_of

# What is added as a collider carries a player, and keeps a hook, from its very first move. A fixed solid is quicker to
# add and to collide with. So in a scene of more things than this, one is fixed until it moves.
MOVABLE = 500
# At once. The rest of a level's platforms are for the game's own code, and for ids that aren't free again yet.
MOST_COLLIDERS = 2000
# Ticks after which nothing in a simulation holds on to a collider that has gone.
FORGOTTEN = 2
# Metres in one frame. A thing that goes further has been put there, and carries nobody along.
LEAP = 2.0
OWN_NAME = re.compile(r"solid \d+")


@dataclass
class Solid:
    piece: Piece
    addition: Addition  # a loaded game may have another with the same id
    built: Any  # the place
    collider: Collider | None = None


class LiveLevel:
    def __init__(self, scenery: Scenery, watch: Watch) -> None:
        self._scenery, self._watch = scenery, watch
        self.level = scenery.bare_level()
        self._solids: dict[Any, Solid] = {}
        self._moved_at: dict[Any, int] = {}  # the tick for each collider, from the one that has rested longest
        self._waiting: list[Any] = []  # for room, before they are solid
        self._retired: deque[tuple[int, int]] = deque()  # a tick, and the id of a collider that went then
        self._added = self._restores = self._tick = 0

    def fill(self) -> None:
        """The things are edits from the start, so that a saved game fits whatever the scene is when it is loaded."""
        layout_of(self.level).seal()
        self._watch.look()
        for thing in self._watch.places:
            self._add(thing, self._is_small())

    def follow(self, simulation: Simulation, changes: dict[Any, Change], spared: Character | None) -> None:
        """Nothing is let crush the `spared`."""
        self._tick = simulation.tick
        if state_of(simulation).restores != self._restores:
            self._resume(simulation, changes)
        while self._retired and self._retired[0][0] + FORGOTTEN <= self._tick:
            layout_of(self.level).spare_platforms.append(self._retired.popleft()[1])
        moved, arriving = {}, []
        for thing in [*changes, *(each for each in self._waiting if each not in changes)]:
            before, after = changes.get(thing) or (None, self._watch.places[thing])
            if after is not None and self._move(simulation, thing, after):
                moved[thing] = before
                continue
            is_moving = thing in self._solids and before is not None and after is not None
            self._remove(thing)
            if after is not None and is_moving and self._start_moving(simulation, thing, before):
                moved[thing] = before
            elif after is not None:
                self._add(thing, self._is_small())
                arriving.append(thing)
        self._waiting = []
        if spared is not None and (moved or arriving):
            self._spare(simulation, spared, moved, arriving)
        self._restores = state_of(simulation).restores

    def _resume(self, simulation: Simulation, changes: dict[Any, Change]) -> None:
        """After a change of level, a load or a restore, the scene still says what is solid and where."""
        if simulation.level is not self.level:
            for thing in list(self._solids):
                self._remove(thing)
            layout_of(self.level).spare_platforms.clear()
            self.level = simulation.level
        layout = layout_of(self.level)
        kept = {solid.addition for solid in self._solids.values()}
        for stale in [each for each in layout.pieces.values() if each not in kept and OWN_NAME.fullmatch(each.name)]:
            layout.remove(stale)
        layout.spare_platforms.clear()
        self._retired = deque((self._tick, index) for index, part in enumerate(layout.moving_parts) if not part.present)
        for thing in [thing for thing, solid in self._solids.items() if not self._is_present(solid)]:
            self._remove(thing)
        for thing in list(self._moved_at):
            self._solids[thing].collider, self._moved_at[thing] = None, self._tick - 1
            place = changes[thing].before if thing in changes else self._watch.places[thing]
            self._move(simulation, thing, place, leap=0.0)
        self._waiting = [thing for thing in self._watch.places if thing not in self._solids]

    def _spare(self, simulation: Simulation, spared: Character, moved: dict[Any, Any], arriving: list[Any]) -> None:
        """Undoes each change that would crush it. `moved` has where each thing was."""
        around = set(self._watch.within(box_round(spared.position, LEAP + spared.height)))
        near = [thing for thing in [*moved, *arriving] if thing in around]
        # Unless something is moving too, a newcomer has to touch the character to harm it.
        touching = self._watch.within(box_round(spared.center, 0.6 * spared.height))
        if not any(thing in moved or thing in touching for thing in near) or not _would_crush(simulation, spared):
            return

        def allow(thing: Any, allowed: bool) -> None:
            if thing in moved:
                self._move(simulation, thing, self._watch.places[thing] if allowed else moved[thing])
            elif allowed:
                self._add(thing, self._is_small())
            else:
                self._remove(thing)

        for thing in near:
            allow(thing, False)
        for thing in near:
            allow(thing, True)
            if _would_crush(simulation, spared):
                allow(thing, False)
                if thing in moved:
                    self._scenery.put_back(thing, moved[thing])
                    self._watch.note(thing, moved[thing])
                else:
                    self._waiting.append(thing)

    def _is_small(self) -> bool:
        return len(self._watch.places) <= MOVABLE

    def _is_present(self, solid: Solid) -> bool:
        return layout_of(self.level).pieces.get(solid.piece.id) is solid.addition

    def _has_room_to_move(self) -> bool:
        layout = layout_of(self.level)
        has_id = bool(layout.spare_platforms) or layout.slots["platform"] < SLOTS["platform"] - MOVABLE
        return has_id and len(self._moved_at) < MOST_COLLIDERS

    def _add(self, thing: Any, movable: bool) -> None:
        name, self._added = f"solid {self._added}", self._added + 1
        piece = self._scenery.add(self.level, thing, name=name, movable=movable and self._has_room_to_move())
        if piece is not None:
            self._solids[thing] = Solid(piece, layout_of(self.level).pieces[piece.id], self._watch.places[thing])
            if piece.kind == "platform":
                self._moved_at[thing] = self._tick

    def _remove(self, thing: Any) -> None:
        solid = self._solids.pop(thing, None)
        self._moved_at.pop(thing, None)
        if solid is not None and self._is_present(solid):
            if isinstance(solid.addition, EntitySpec):
                self._retired.append((self._tick, solid.addition.id))
            self.level.remove(solid.piece)

    def _start_moving(self, simulation: Simulation, thing: Any, before: Any) -> bool:
        """Adds it as a collider that comes from where it was. False if it can't be one, or its shape has changed."""
        now = self._watch.places[thing]
        if self._scenery.rigid_move(now, before) is None:
            return False
        if len(self._moved_at) >= MOST_COLLIDERS:
            idle, since = next(iter(self._moved_at.items()))
            if since + FORGOTTEN < self._tick and idle in self._watch.places:
                self._remove(idle)
                self._add(idle, False)
        if not self._has_room_to_move():
            return False
        self._add(thing, True)
        self._move(simulation, thing, before, leap=0.0)
        self._move(simulation, thing, now)
        return True

    def _move(self, simulation: Simulation, thing: Any, place: Any, leap: float = LEAP) -> bool:
        solid = self._solids[thing] if thing in self._moved_at else None
        move = solid and self._is_present(solid) and self._scenery.rigid_move(solid.built, place)
        if not solid or not move:
            return False
        collider = solid.collider = solid.collider or simulation.collider(solid.piece.name)
        travel = collider.move_to if dist(collider.position, move[0]) < leap else collider.teleport
        travel(move[0], rotation=move[1])
        del self._moved_at[thing]
        self._moved_at[thing] = self._tick
        return True


def box_round(point: Vec, reach: float) -> Box:
    return Box(offset(point, -reach), offset(point, reach))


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
