"""A simulation from the inside: all that it holds, which servers, clients and recorders work on too."""

from typing import Protocol, final

from footwork.character.characters import Characters
from footwork.character.event import Event
from footwork.combat.combat import Combat
from footwork.entity.prop import Ball
from footwork.motor.placing import settle
from footwork.world.layout import Layout
from footwork.world.world import World


class Observer(Protocol):
    def before_tick(self) -> None: ...

    def after_tick(self, events: list[Event]) -> None: ...


@final
class GameState:
    def __init__(self, layout: Layout, tick_rate: int, collide: bool) -> None:
        self.tick = 0
        self.tick_rate = tick_rate
        self.authoritative = True  # false on a client
        self.restores = 0
        self.observers: list[Observer] = []
        self.world = World(layout)
        self.world.disturbed = False
        self.characters = Characters(self.world, 1.0 / tick_rate, collide)
        self.combat = Combat(self.characters, tick_rate)
        self.balls: list[Ball] = []

    def refresh(self) -> None:
        """Take in what has been added to the level."""
        self.world.refresh()
        starts = self.world.layout.props
        while len(self.balls) < len(starts):
            self.balls.append(Ball(starts[len(self.balls)], self.world, self.characters.dt))

    def make_room(self) -> None:
        """For whatever has appeared since the last tick."""
        self.refresh()
        if self.world.disturbed:
            self.world.disturbed = False
            for actor in self.characters.actors:
                settle(actor.motor)
            for ball in self.balls:
                settle(ball.motor)

    def advance_world(self) -> None:
        self.tick += 1
        self.world.advance(self.tick / self.tick_rate)

    def move_props(self) -> None:
        for ball in self.balls:
            for actor in self.characters.actors:
                ball.be_kicked(actor.motor)
            ball.roll()

    def go_to(self, tick: int) -> None:
        self.tick = tick
        self.world.put_platforms(tick / self.tick_rate)
