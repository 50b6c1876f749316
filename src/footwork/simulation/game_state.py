"""A simulation from the inside: all that it holds, which servers, clients and recorders work on too."""

from collections.abc import Callable
from typing import Protocol, final

from footwork.character.actor import Actor
from footwork.character.characters import Characters
from footwork.character.event import Event, notice
from footwork.character.profile import Profile
from footwork.combat.combat import Combat
from footwork.errors import FootworkError
from footwork.geometry.trees.tree import overlaps
from footwork.geometry.vector import Vec, zero
from footwork.motor.placing import place, settle
from footwork.world.level import Level, layout_of
from footwork.world.world import World


class Observer(Protocol):
    def before_tick(self) -> None: ...

    def after_tick(self, events: list[Event]) -> None: ...


@final
class GameState:
    def __init__(self, level: Level, tick_rate: int, collide: bool) -> None:
        self.level = level
        self.tick_rate = tick_rate
        self.restores = 0
        self.failed = False  # a tick has ended in an error, and left it half changed
        self.observers: list[Observer] = []
        self.players: set[int] = set()  # the characters that people play, for a saved game to give back to them
        self.newcomers: list[Profile] = []  # what a server gives to whoever joins
        # By which a `Local` or a `Server` hears of another level, or of a game that has been loaded.
        self.on_restart: Callable[[bool], None] | None = None
        self.characters = _empty(level, tick_rate, collide)
        self.world = self.characters.world
        self.entities = self.characters.entities
        self.combat = Combat(self.characters, tick_rate)

    def enter(self, level: Level) -> None:
        """Take the characters to another level, or to the start of this one. The entities stay behind."""
        old, combat = self.characters, self.combat
        characters = _empty(level, self.tick_rate, old.collide)
        characters.world.go_to(self.world.tick)
        characters.simulation, characters.next_id = old.simulation, old.next_id
        characters.entities.next_id, characters.entities.events = self.entities.next_id, self.entities.events
        self.level, self.characters = level, characters
        self.world, self.entities = characters.world, characters.entities
        self.combat = Combat(characters, self.tick_rate)
        self.combat.rule, self.combat.rewind = combat.rule, combat.rewind
        for actor in old.actors:
            self.take_back(actor)
        for node in old.entities.nodes.values():
            node.present = False
        self.entities.events.append(notice(self.world.tick + 1, -1, "level"))
        self.restarted(False)

    def take_back(self, actor: Actor) -> None:
        """One that has been away returns as it was, or at a spawn if it was in an earlier level."""
        if actor.characters is self.characters:
            self.world.refresh()
            self.characters.add(actor)
            place(actor.motor, actor.moving.position)
            actor.edits += 1
            return
        actor.transfer(self.characters)
        actor.character.teleport(self.spawn_for(actor.id))
        actor.state.home = actor.moving.position
        self.characters.add(actor)

    def spawn_for(self, identity: int) -> Vec:
        starts = self.world.layout.starts
        return starts[identity % len(starts)].low if starts else zero()

    def restarted(self, loaded: bool) -> None:
        self.restores += 1
        if self.on_restart is not None:
            self.on_restart(loaded)

    def check_whole(self) -> None:
        if self.failed:
            raise FootworkError("the last tick ended in an error, so this simulation must be restored from a save")

    def check_between_ticks(self, method: str) -> None:
        if self.entities.in_tick:
            raise FootworkError(f"{method} can't be called during a tick")

    def fail(self) -> None:
        self.failed, self.entities.in_tick, self.entities.updating = True, False, False

    def begin_tick(self) -> list[Event]:
        """Take in what has been done since the last. Returns the list for the tick's events."""
        entities = self.entities
        entities.refresh()
        entities.commit()
        entities.in_tick = True
        return entities.events

    def make_room_to_ride(self, tick: int, events: list[Event]) -> None:
        """Characters have yet to be carried and pushed, so they must find the movers where they last were."""
        if self.world.disturbed is not None:
            moves = self.world.step_back()
            self.make_room(tick, events)
            for mover, position, rotation in moves:
                self.world.move(mover, position, rotation)

    def make_room(self, tick: int, events: list[Event]) -> None:
        """For any solid that has appeared, and under any that has gone."""
        region, self.world.disturbed = self.world.disturbed, None
        if region is None:
            return
        for actor in self.characters.actors:
            low, high = actor.motor.probe.bounds(actor.moving.position, actor.moving.position)
            if overlaps(region, low, high) and not settle(actor.motor):
                actor.tick, actor.events = tick, events
                actor.perish("crushed", "")
        for node in self.entities.props:
            ball = node.ball
            if ball is not None and overlaps(region, node.mover.low, node.mover.high):
                if not settle(ball.motor):
                    ball.teleport(ball.state.home, 0.0)
                node.thrown()

    def end_tick(self) -> None:
        self.entities.commit()
        self.entities.in_tick, self.entities.events = False, []


def _empty(level: Level, tick_rate: int, collide: bool) -> Characters:
    layout_of(level).seal()
    characters = Characters(World(layout_of(level), tick_rate), 1.0 / tick_rate, collide)
    characters.entities.refresh()
    characters.world.disturbed = None
    return characters
