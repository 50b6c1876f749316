"""A character in a simulation of its own, in which things are tried. Nothing there changes but the character."""

from typing import Final, final

from footwork.character.character import actor_of
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.entity.entities import Entities
from footwork.entity.meeting import meet
from footwork.entity.table import EMPTY, NOBODY, Version
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, add_scaled, flatten, highest, length, lowest, scale, sub, zero
from footwork.navigation.manoeuvre import FAILED, LANDED, RUNNING, Attempt, Manoeuvre, part_under, rests
from footwork.navigation.steering import Gait, steer
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.layout.spec import EntitySpec
from footwork.world.level import Level
from footwork.world.world import FALL_MARGIN, World

# An arc is the same at any tick rate, so a low one does.
RATE: Final = 20
USUAL_RATE: Final = 60
# How a stride ends.
ARRIVED: Final = 0
BLOCKED: Final = 1
LEFT: Final = 2  # the ground
HARMED: Final = 3
MAX_STRIDE_TICKS: Final = 24
NOTICED: Final = 0.5  # metres that a solid goes before it is followed, unless it has stopped


@final
class Scout:
    def __init__(self, level: Level, profile: Profile) -> None:
        simulation = Simulation(level, RATE)
        self._game = state_of(simulation)
        self.world = self._game.world
        self.actor = actor_of(simulation.spawn(profile))
        self.gait = Gait(profile)
        self.ticks = 0  # ever run, as a measure of work
        self.path = Box(zero(), zero())  # round the last attempt
        self.met_platform = False  # in it
        self._fresh = self._stance = self.actor.record().save()
        self._harmed = False
        self._clock = -1  # the tick at which a trial starts, or -1 while the platforms stand still
        self._table = EMPTY
        self._seen = EMPTY
        self._moving: dict[int, Version | None] = {}
        self.refresh()

    # Following a game

    def refresh(self) -> None:
        """Take in the level's edits."""
        entities = self._game.entities
        entities.refresh()
        for node in [each for each in entities.nodes.values() if not _shapes_routes(each.spec)]:
            entities.remove(node)
        self._table, self.world.disturbed = entities.table(), None

    def follow(self, real: Entities) -> list[Box]:
        """Put doors, crates and colliders where a game has them. Returns where something has changed."""
        table, own = real.table(), self._game.entities
        if table is self._seen and not self._moving:
            return []
        before, self._moving = self._moving, {}
        changes: dict[int, Version | None] = {}
        for identity in {*self._seen.differences(table), *before}:
            now, was = real.version_in(table, identity), own.version_in(self._table, identity)
            either = now or was
            if either is None or either.spec.motion is not None or not _shapes_routes(either.spec):
                continue
            if now is None or was is None or real.nodes[identity].mover.solid != own.nodes[identity].mover.solid:
                changes[identity] = now or Version(either.spec, [], (), NOBODY)
            elif now.position != was.position or now.rotation != was.rotation:
                last = before.get(identity)
                stopped = last is not None and last.position == now.position and last.rotation == now.rotation
                if stopped or length(sub(now.position, was.position)) > NOTICED:
                    changes[identity] = now
                else:
                    self._moving[identity] = now
        self._seen = table
        return self._apply(changes) if changes else []

    def _apply(self, changes: dict[int, Version | None]) -> list[Box]:
        own = self._game.entities
        boxes = [own.nodes[identity].mover.resting_bounds() for identity in changes if identity in own.nodes]
        self._table = self._table.changed(changes)
        own.restore(self._table)
        self.world.disturbed = None
        return boxes + [own.nodes[identity].mover.resting_bounds() for identity in changes if identity in own.nodes]

    # Trials

    def set_rate(self, rate: int) -> None:
        """For a closer look. Set the time afterwards."""
        self.world.tick_rate = rate
        self.actor.motor.dt = self._game.characters.dt = self._game.entities.dt = 1.0 / rate

    def set_time(self, seconds: float) -> None:
        """Trials start at this moment of the platforms' motion. With a negative one, they stand at their start."""
        self._clock = -1 if seconds < 0.0 else int(seconds * self.world.tick_rate + 0.5)
        self.world.go_to(max(self._clock, 0))

    def stand(self, at: Vec, buttons: int) -> bool:
        """Start the next trials from here. Returns whether it can stay."""
        actor = self.actor
        self._stance = self._fresh
        self.go_back()
        actor.teleport(at)
        teleports = actor.moving.teleports
        self._step(Input(buttons=buttons))
        self._stance = actor.record().save()
        self._clock += 1 if self._clock >= 0 else 0
        return not self._harmed and rests(actor) and actor.moving.teleports == teleports

    def go_back(self) -> None:
        actor, entities = self.actor, self._game.entities
        if self._clock >= 0:
            self.world.go_to(self._clock)
        if entities.count > 0 and entities.table() is not self._table:
            entities.restore(self._table)
        actor.record().restore(self._stance)
        actor.wounds, actor.vitals.health, self._harmed = (), actor.profile.health.max, False

    def _step(self, wish: Input) -> None:
        game, actor = self._game, self.actor
        events: list[Event] = []
        entities, count = game.entities, game.entities.count
        actor.input, entities.events, entities.in_tick = wish, events, True
        if self._clock >= 0:
            self.world.advance()
        else:
            self.world.tick += 1
        game.characters.move(self.world.tick, events)
        meet(entities, events)
        entities.in_tick = False
        self.ticks += 1
        for event in events:
            self._harmed = self._harmed or event.kind == "respawn"
        self._harmed = self._harmed or bool(actor.wounds) or entities.count < count

    def stride(self, to: Vec, buttons: int, upright: bool, tolerance: float) -> int:
        """Go on from where it is, straight for a point nearby. If `upright`, only the way across gravity counts."""
        actor, speed = self.actor, self.gait.speed
        moving = actor.moving
        part, teleports, last = part_under(actor), moving.teleports, 1e300
        for _ in range(MAX_STRIDE_TICKS):
            way = sub(to, moving.position)
            way = flatten(way, moving.up) if upright else way
            distance = length(way)
            if distance < tolerance:
                return ARRIVED
            if distance > last - 0.3 * tolerance:
                return BLOCKED
            velocity, last = scale(way, min(speed / distance, 1.0 / actor.motor.dt)), distance
            if moving.grounded and upright:  # it is taken to be under way already
                moving.velocity = velocity
            self._step(steer(actor, scale(velocity, 1.0 / speed), flatten(way, moving.up), buttons))
            if self._harmed:
                return HARMED
            if not rests(actor) or moving.teleports != teleports or part_under(actor) != part:
                return LEFT
        return BLOCKED

    def attempt(self, manoeuvre: Manoeuvre, way: Vec, platform: int, start: Vec) -> float:
        """From its stance. Returns the seconds that it took to land, or a negative number."""
        self.go_back()
        moving = self.actor.moving
        attempt, progress = Attempt(self.actor, self.gait, manoeuvre, start, way, platform), RUNNING
        low = high = moving.position
        self.met_platform = False
        while progress == RUNNING:
            self._step(attempt.input())
            progress = FAILED if self._harmed or self._is_under_all() else attempt.progress()
            low, high = lowest(low, moving.position), highest(high, moving.position)
            for touch in self.actor.motor.touches:
                self.met_platform = self.met_platform or touch.mover in self.world.platforms
        self.path = Box(low, high)
        return attempt.seconds if progress == LANDED else -1.0

    def _is_under_all(self) -> bool:
        """A game lets it fall much further."""
        moving = self.actor.moving
        return self.world.is_lost(add_scaled(moving.position, moving.up, -0.9 * FALL_MARGIN)) and not moving.fields


def _shapes_routes(spec: EntitySpec) -> bool:
    """Solids do, and pads, teleporters and the like. A trigger with an `update`, such as an enemy, comes and goes."""
    return spec.prop is None and (spec.solid or "update" not in spec.hooks)


def as_built(world: World, part: int, point: Vec) -> Vec:
    """Where a point on a platform is, when that is where it was added."""
    mover = None if part == STATIC else world.mover(part)
    return point if mover is None else add(sub(mover.to_part(point), mover.part.pivot), mover.spec.position)


def as_placed(world: World, part: int, point: Vec) -> Vec:
    """The reverse."""
    mover = None if part == STATIC else world.mover(part)
    return point if mover is None else mover.to_world(add(sub(point, mover.spec.position), mover.part.pivot))
