"""A simulation from the inside: all that it holds, which servers, clients and recorders work on too."""

from typing import Protocol, final

from footwork.character.characters import Characters
from footwork.character.event import Event
from footwork.combat.combat import Combat
from footwork.errors import FootworkError
from footwork.geometry.trees.tree import overlaps
from footwork.motor.placing import settle
from footwork.world.layout.layout import Layout
from footwork.world.world import World


class Observer(Protocol):
    def before_tick(self) -> None: ...

    def after_tick(self, events: list[Event]) -> None: ...


@final
class GameState:
    def __init__(self, layout: Layout, tick_rate: int, collide: bool) -> None:
        self.tick_rate = tick_rate
        self.restores = 0
        self.failed = False  # a tick has ended in an error, and left it half changed
        self.observers: list[Observer] = []
        self.world = World(layout, tick_rate)
        self.characters = Characters(self.world, 1.0 / tick_rate, collide)
        self.entities = self.characters.entities
        self.combat = Combat(self.characters, tick_rate)
        self.entities.refresh()
        self.world.disturbed = None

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
