"""Which characters a client isn't told of, because they are too far away or behind the level's fixed solids.

A client moves ahead of the server, and may be round a corner before a snapshot comes. So each character is taken to be
anywhere that it could get to by then, and two are hidden only if no ray joins the outermost of those places.
"""

from typing import Final, final

from footwork.character.actor import Actor
from footwork.character.command import LAG_STEPS
from footwork.combat.rewind import MAX_REWIND
from footwork.geometry.trees.ray import Ray
from footwork.geometry.triangle import END, MISS
from footwork.geometry.vector import Vec, add, add_scaled, cross, dot, is_zero, length, scale, sub, unit
from footwork.world.world import World

# Seconds between looks at one who is hidden, for which one who was seen stays shown, and allowed for a lost snapshot.
LOOK_AGAIN: Final = 0.1
LINGER: Final = 1.0
SPARE: Final = 0.15
DIAGONAL: Final = 0.7071067811865476
WALL_GAP: Final = 0.02  # metres


@final
class Reach:
    """The places that a character's eye could be by the time that it matters, and its feet."""

    def __init__(self, actor: Actor, seconds: float) -> None:
        body, moving = actor.body, actor.moving
        self.eye = body.eye
        self.up = moving.lean
        self.feet = add_scaled(moving.position, moving.lean, WALL_GAP)
        velocity = add(moving.velocity, moving.carry)
        self.radius = max(body.run_speed, length(velocity)) * seconds + body.settings.radius
        rise = max(min(body.jump_speed * seconds, actor.moveset.jump_height), dot(velocity, self.up) * seconds)
        self._actor = actor
        self._travel, self._rise = scale(velocity, seconds), rise + body.settings.height - moving.height + 0.2
        self._places: list[Vec] = []

    def outline(self, other: Vec) -> list[Vec]:
        """As seen from a point: where it is heading, its eye, its feet, and the outermost of its places."""
        places = self._places or self._find_places()
        toward = unit(sub(self.eye, other))
        side = cross(toward, self.up) if not self._actor.motor.probe.planar else (-toward[1], toward[0], 0.0)
        left = right = near = places[0]
        for place in places:
            bearing = dot(unit(sub(place, other)), side)
            left = place if bearing < dot(unit(sub(left, other)), side) else left
            right = place if bearing > dot(unit(sub(right, other)), side) else right
            near = place if dot(sub(place, near), toward) < 0.0 else near
        return [places[0], self.eye, left, right, near, places[1], self.feet]

    def _find_places(self) -> list[Vec]:
        north, planar = self._actor.moving.north, self._actor.motor.probe.planar
        east = cross(north, self.up)
        ways = [east] if planar else [east, north, scale(add(east, north), DIAGONAL), scale(sub(east, north), DIAGONAL)]
        self._places = [self._toward(self._travel), self._toward(scale(self.up, self._rise))]
        for way in ways:
            self._places.append(self._toward(scale(way, self.radius)))
            self._places.append(self._toward(scale(way, -self.radius)))
        return self._places

    def _toward(self, span: Vec) -> Vec:
        """As far as is free, and then on along the wall, as a character would slide."""
        place = self.eye
        for _ in range(2):
            ray = Ray(place, span, False)
            if not is_zero(span):
                self._actor.world.static.trace(ray)
            if ray.time == MISS:
                return add(place, span)
            place = add_scaled(place, span, max(ray.time - WALL_GAP / length(span), 0.0))
            span = scale(add_scaled(span, ray.normal(), -dot(span, ray.normal())), 1.0 - ray.time)
        return place


@final
class Sight:
    """A server's rule, and what it has worked out in the present tick."""

    def __init__(self, distance: float, blocked: bool) -> None:
        self.distance = distance
        self.blocked = blocked
        self._reaches: dict[int, Reach] = {}
        self._tick = -1

    def reach_of(self, actor: Actor, snapshot_ticks: int) -> Reach:
        if self._tick != actor.world.tick:
            self._reaches, self._tick = {}, actor.world.tick
        if actor.id not in self._reaches:
            # A player says how old its picture is, and a lie gains it little.
            lag = min(float(actor.lags[0]) / LAG_STEPS * actor.motor.dt, MAX_REWIND)
            ahead = lag + LOOK_AGAIN + SPARE + float(snapshot_ticks) * actor.motor.dt
            self._reaches[actor.id] = Reach(actor, ahead)
        return self._reaches[actor.id]

    def sees(self, world: World, viewer: Reach, other: Reach) -> bool:
        if length(sub(other.eye, viewer.eye)) > self.distance + viewer.radius + other.radius:
            return False
        if not self.blocked or _is_clear(world, viewer.eye, other.eye):
            return True
        blocker, ends = END, other.outline(viewer.eye)
        for start in viewer.outline(other.eye)[:-1]:
            for end in ends:
                ray = Ray(start, sub(end, start), False)
                ray.against(blocker)  # most are stopped by the same triangle as the last
                if ray.time == MISS:
                    world.static.trace(ray)
                if ray.time == MISS:
                    return True
                blocker = ray.triangle
        return False


def _is_clear(world: World, start: Vec, end: Vec) -> bool:
    ray = Ray(start, sub(end, start), False)
    world.static.trace(ray)
    return ray.time == MISS


@final
class View:
    """One player's."""

    def __init__(self, sight: Sight, viewer: Actor) -> None:
        self._sight = sight
        self._viewer = viewer
        self._teleports = viewer.moving.teleports
        self._until: dict[int, int] = {}  # the tick for which each verdict holds
        self.hidden: set[int] = set()

    def update(self, snapshot_ticks: int) -> None:
        viewer, sight, world = self._viewer, self._sight, self._viewer.world
        characters, own = viewer.characters, sight.reach_of(viewer, snapshot_ticks)
        if self._teleports != viewer.moving.teleports or len(self._until) > 2 * len(characters.actors):
            self._teleports, self._until, self.hidden = viewer.moving.teleports, {}, set()
        for actor in characters.actors:
            is_due = self._until.get(actor.id, -1) <= world.tick
            if actor is not viewer and (is_due or actor.state.teleported_at > world.tick - snapshot_ticks - 1):
                is_seen = sight.sees(world, own, sight.reach_of(actor, snapshot_ticks))
                self._until[actor.id] = world.tick + int((LINGER if is_seen else LOOK_AGAIN) * world.tick_rate)
                if is_seen:
                    self.hidden.discard(actor.id)
                else:
                    self.hidden.add(actor.id)
