"""All the characters of one simulation, and the step of a tick in which they move."""

from collections.abc import Callable
from typing import final

from footwork.character.actor import Actor
from footwork.character.event import Event
from footwork.character.other import Other
from footwork.character.prefetch import Prefetch
from footwork.geometry.vector import Vec, add_scaled, length, sub
from footwork.motor.crowd import Member, separate
from footwork.motor.placing import place
from footwork.world.world import World


@final
class Characters:
    def __init__(self, world: World, dt: float, collide: bool) -> None:
        self.world = world
        self.dt = dt
        self.collide = collide
        self.actors: list[Actor] = []  # in order of joining; replaced, and never changed, when one leaves
        self.by_id: dict[int, Actor] = {}
        self.next_id = 0
        self.may_be_armed = False  # until a tick has looked
        self.fighting = False  # this tick has a shot, a wound or a death to resolve
        # On a client: the characters that it doesn't simulate, and stand-ins for those near enough to block.
        self.remote: Callable[[], list[Other]] = list
        self.blockers: list[Actor] = []
        self._prefetch = Prefetch()

    def add(self, actor: Actor) -> None:
        self.actors.append(actor)
        self.by_id[actor.id], self.may_be_armed = actor, True

    def take_back(self, actor: Actor) -> None:
        """A removed character returns as it was, unless something has taken its place."""
        self.add(actor)
        place(actor.motor, actor.moving.position)

    def replace(self, actors: list[Actor]) -> None:
        self.actors, self.by_id, self.may_be_armed = actors, {actor.id: actor for actor in actors}, True

    def move(self, tick: int, events: list[Event]) -> None:
        outcomes: list[Event] = []
        self.fighting = False
        for index, actor in enumerate(self.actors):
            self._prefetch.prepare(self.actors, index)
            actor.act(tick, events)
            if not self.collide:  # at once, while it is still in the processor's cache
                self._finish(actor, outcomes)
        if self.collide:
            living = [each for each in self.actors + self.blockers if each.state.dead_ticks == 0]
            separate([Member(each.motor, each.start, each.id) for each in living])
            for actor in self.actors:
                self._finish(actor, outcomes)
        events += outcomes

    def _finish(self, actor: Actor, events: list[Event]) -> None:
        actor.finish(events)
        if actor.volley > 0 or actor.strikes or actor.wounds or actor.vitals.health <= 0.0:
            self.fighting = True

    def near(self, center: Vec, reach: float, asker: Actor) -> list[Other]:
        """The order of joining changes nothing, since one that has already moved is given where it started."""
        found = [each for each in self.remote() if length(sub(each.center, center)) <= reach]
        for each in self.actors:
            moving = each.moving
            position = each.start if each.tick == asker.tick else moving.position
            distance = length(sub(add_scaled(position, moving.lean, 0.5 * moving.height), center))
            if distance <= reach and each is not asker and each.state.dead_ticks == 0:
                radius, shown = each.profile.body.radius, each.record().by_label(True)
                found.append(Other(each.id, each.name, position, moving.lean, radius, moving.height, shown))
        return sorted(found, key=lambda each: (length(sub(each.center, center)), each.id))
