"""All the characters of one simulation, and the step of a tick in which they move."""

from collections.abc import Callable
from typing import Any, final

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.body_state import NO_MODE
from footwork.character.event import Event
from footwork.character.prefetch import Prefetch
from footwork.character.queries.other import Other
from footwork.entity.entities import Entities
from footwork.geometry.vector import Vec, add_scaled, length, sub
from footwork.motor.crowd.member import Member
from footwork.motor.crowd.separation import Headroom, separate
from footwork.world.world import World


@final
class Characters:
    def __init__(self, world: World, dt: float, collide: bool) -> None:
        self.world = world
        self.dt = dt
        self.collide = collide
        self._actors: list[Actor] = []
        self._stale = False  # that list, which even to free would take as long as it is
        self.by_id: dict[int, Actor] = {}
        self.next_id = 0
        self.revision = 0  # counts comings, goings and changes of profile
        self.simulation: Any = None  # that has them, by which a handle is copied
        self.may_be_armed = False  # until a tick has looked
        self.fighting = False  # this tick has a shot, a wound or a death to resolve
        # On a client: the characters that it doesn't simulate, and stand-ins for those near enough to block.
        self.remote: Callable[[], list[Other]] = list
        self.authoritative = True
        self.blockers: list[Actor] = []
        self.headroom = Headroom([])
        self._prefetch = Prefetch()
        self._outcomes: list[Event] = []  # of a tick's motion, which are reported after those of everyone's moves
        self.entities = Entities(world, self)

    @property
    def actors(self) -> list[Actor]:
        """In order of joining."""
        if self._stale:
            self._actors, self._stale = list(self.by_id.values()), False
        return self._actors

    def add(self, actor: Actor) -> None:
        self.by_id[actor.id], self._stale = actor, True
        self.note_change()

    def remove(self, actor: Actor) -> None:
        del self.by_id[actor.id]
        self._stale = True
        self.note_change()

    def replace(self, actors: list[Actor]) -> None:
        self._actors, self.by_id = actors, {actor.id: actor for actor in actors}
        self.note_change()

    def note_change(self) -> None:
        self.revision, self.may_be_armed = self.revision + 1, True

    def move(self, tick: int, events: list[Event]) -> None:
        actors = self.actors
        try:
            self._move(actors, tick, events)
        except BaseException as error:
            self._outcomes = []
            for actor in actors:
                if actor.calling != NO_MODE:
                    error.add_note(f"It came from the move {actor.moveset.names[actor.calling]!r}.")
                    actor.calling = NO_MODE
            raise

    def _move(self, actors: list[Actor], tick: int, events: list[Event]) -> None:
        outcomes, self.fighting = self._outcomes, False
        if self.collide:
            self.headroom = Headroom([each.motor for each in actors + self.blockers if each.is_tangible()])
        for index, actor in enumerate(actors):
            self._prefetch.prepare(actors, index)
            actor.act(tick, events)
            if not self.collide:  # at once, while it is still in the processor's cache
                self._finish(actor, outcomes)
        if self.collide:
            living = [each for each in actors + self.blockers if each.is_tangible()]
            separate([Member(each.motor, each.start, each.id) for each in living])
            for actor in actors:
                self._finish(actor, outcomes)
        if outcomes:
            events += outcomes
            self._outcomes = []

    def _finish(self, actor: Actor, events: list[Event]) -> None:
        actor.finish(events)
        if actor.volley > 0 or actor.strikes or actor.wounds or actor.vitals.health <= 0.0:
            self.fighting = True

    def targets(self, wanted: object, origin: Vec, span: Vec, radius: object, asker: Actor | None) -> list[Other]:
        """For a ray's `characters`."""
        if not arguments.instance(wanted, bool, "characters"):
            return []
        return self.near(origin, length(span) + arguments.number(radius, "radius", 0.0, 1000.0), asker, 1.0)

    def near(self, center: Vec, reach: float, asker: Actor | None, heights: float = 0.0) -> list[Other]:
        """Those within `reach` and that many of their own `heights`.

        The order of joining changes nothing, since an `asker` is told where those that have moved started.
        """
        found = [each for each in self.remote() if length(sub(each.center, center)) <= reach + heights * each.height]
        tick = -1 if asker is None or self.entities.before_moves() else asker.tick
        for each in self.actors:
            moving = each.moving
            position = each.start if each.tick == tick else moving.position
            distance = length(sub(add_scaled(position, moving.lean, 0.5 * moving.height), center))
            if distance <= reach + heights * moving.height and each is not asker and each.is_tangible():
                radius, shown = each.profile.body.radius, each.record().by_label(True)
                found.append(Other(each.id, each.name, position, moving.lean, radius, moving.height, shown))
        return sorted(found, key=lambda each: (length(sub(each.center, center)), each.id))
