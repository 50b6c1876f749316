"""`Entity`: a handle on one entity of a simulation, for its behaviours and for the game's own code."""

from __future__ import annotations

from collections.abc import Collection
from math import floor, inf
from typing import TYPE_CHECKING, Any, final

from footwork import arguments
from footwork.argument_types import BallLike, BoxLike, Checked, Ignorable, MeshLike, StateValue, VectorLike
from footwork.character.body import Body
from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.character.queries.casting import cast, cast_at, listed, nearer
from footwork.character.queries.other import Other
from footwork.entity.state import ASLEEP, AWAKE, CRUSHED, FIRST_BEHAVIOR
from footwork.entity.table import NOBODY
from footwork.entity.touching import contact, depth
from footwork.entity.travel import travel, up_at
from footwork.errors import FootworkError, brief, suggestion
from footwork.geometry.rotation import Rotation
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, length, sub, zero
from footwork.world.behavior import Behavior
from footwork.world.layout.shapes import make_entity
from footwork.world.layout.spec import FIRST_ENTITY
from footwork.world.motion import Motion
from footwork.world.mover import in_order
from footwork.world.surface import Surface
from footwork.world.world import Hit

if TYPE_CHECKING:
    from footwork.entity.node import Node


@final
class EntityDamage:
    """What an entity is hurt by: the `amount`, the `weapon`'s name, the `point`, and the `attacker`'s body or None."""

    def __init__(self, amount: float, weapon: str, point: Vec, attacker: Body | None) -> None:
        self.amount = amount
        self.weapon = weapon
        self.point = point
        self.attacker = attacker


@final
class Entity:
    """One entity of a simulation. Once it has been removed it can still be read, and changing it does nothing."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._mover = node.mover
        self._entities = node.entities

    @property
    def id(self) -> int:
        """Never used twice in a simulation, and the same on a server and its clients."""
        return self._node.id

    @property
    def name(self) -> str:
        """As it was added. Many can share one."""
        return self._node.spec.name

    @property
    def behaviors(self) -> tuple[str, ...]:
        """Their names."""
        return tuple([schema.owner for schema in self._node.spec.schemas])

    @property
    def removed(self) -> bool:
        """Whether it has gone."""
        return not self._node.present

    @property
    def position(self) -> Vec:
        """The middle of its shape."""
        return self._node.position()

    @property
    def home(self) -> Vec:
        """The position at which it was added."""
        return self._node.spec.position

    @property
    def rotation(self) -> Rotation:
        """A quaternion (x, y, z, w), from how it was added."""
        return self._mover.rotation

    @property
    def size(self) -> Vec:
        """Of the box round its shape, as it was added."""
        return sub(self._mover.part.high, self._mover.part.low)

    @property
    def solid(self) -> bool:
        """You can set it. A character that it appears on is pushed out, or crushed."""
        return self._mover.solid

    @solid.setter
    def solid(self, value: Checked[bool]) -> None:
        self._node.set_solid(arguments.instance(value, bool, "solid"))

    @property
    def visible(self) -> bool:
        """You can set it. It only tells the game whether to draw the entity."""
        return self._node.state.visible

    @visible.setter
    def visible(self, value: Checked[bool]) -> None:
        if arguments.instance(value, bool, "visible") != self.visible and not self.removed:
            self._node.state.visible = value
            self._entities.wake(self._node)

    @property
    def hurtable(self) -> bool:
        """Whether shots stop at it and hurt it: a behaviour has `hurt`, and it is solid or visible."""
        return self._node.shootable and (self.visible or self.solid)

    def state(self, behavior: Checked[str]) -> Any:
        """A copy of one behaviour's declared state."""
        return self._node.record.copy_of(self._index_of(behavior))

    def set_state(self, behavior: Checked[str], /, **fields: Checked[StateValue]) -> None:
        """Change some fields of one behaviour's state."""
        index = self._index_of(behavior)
        if not self.removed:
            self._node.record.change(index, fields)
            self._entities.wake(self._node)

    def _index_of(self, behavior: object) -> int:
        names = self.behaviors
        if not isinstance(behavior, str) or behavior not in names:
            raise FootworkError(f"{self!r} has no behaviour {brief(behavior)}; {suggestion(behavior, names)}")
        return FIRST_BEHAVIOR + names.index(behavior)

    # Time

    @property
    def tick(self) -> int:
        """The simulation's."""
        return self._entities.world.tick

    @property
    def dt(self) -> float:
        """The seconds in a tick."""
        return self._entities.dt

    def ticks(self, seconds: Checked[float]) -> int:
        """A time as the nearest whole number of ticks."""
        return floor(arguments.number(seconds, "seconds", -1e12, 1e12) / self._entities.dt + 0.5)

    def sleep(self, until: Checked[int | None] = None) -> None:
        """In `update`: don't call it again before that tick, or at all, unless something wakes the entity."""
        self._need_update("sleep")
        tick = ASLEEP if until is None else arguments.whole(until, "until", 0, 1 << 62)
        self._node.sleeps_until = AWAKE if 0 <= tick <= self.tick + 1 else tick

    def _need_update(self, method: str) -> None:
        if not self._entities.updating or self._entities.running is not self._node:
            raise FootworkError(f"{method} can only be called in the entity's own update")

    # Motion

    def move_to(
        self,
        position: VectorLike | None = None,
        *,
        rotation: VectorLike | None = None,
        angle: Checked[float | None] = None,
    ) -> None:
        """Travel there through anything, carrying and pushing: at once in `update`, and otherwise in the next tick."""
        self._node.move_to(position, rotation, angle)

    def teleport(
        self,
        position: VectorLike | None = None,
        *,
        rotation: VectorLike | None = None,
        angle: Checked[float | None] = None,
    ) -> None:
        """Be there now, without passing what lies between."""
        self._node.teleport(position, rotation, angle)

    def travel(self, velocity: VectorLike, gravity: Checked[float] = 20.0) -> Hit | None:
        """In `update`: go at `velocity` for a tick, as a box that rides, slides and falls. Returns the wall it met."""
        self._need_update("travel")
        self._node.check_movable()
        wanted = arguments.point(velocity, "velocity", self._entities.world.layout.planar)
        weight = arguments.number(gravity, "gravity", 0.0, 1e4)
        return travel(self._node, wanted, weight) if self._node.present else None

    @property
    def grounded(self) -> bool:
        """Whether its last `travel` left it standing on something."""
        return self._node.state.ground >= STATIC

    @property
    def crushed(self) -> bool:
        """Whether its last `travel` found it inside something, with no way out."""
        return self._node.state.ground == CRUSHED

    @property
    def up(self) -> Vec:
        """Against the gravity where it is."""
        return up_at(self._node)

    @property
    def lost(self) -> bool:
        """Whether it has fallen out of the level, as far as a character does before it respawns."""
        return self._entities.world.is_lost(self._mover.position)

    # What is round it

    def raycast(
        self,
        origin: VectorLike,
        direction: VectorLike,
        reach: Checked[float],
        *,
        radius: Checked[float] = 0.0,
        characters: Checked[bool] = False,
        ignore: Collection[Ignorable] = (),
        as_shot: Checked[bool] = False,
    ) -> Hit | None:
        """As `Simulation.raycast`. It never meets this entity. `as_shot`, it also stops at any that is `hurtable`."""
        world = self._entities.world
        start, span = world.ray(origin, direction, reach)
        others = self._entities.characters.targets(characters, start, span, radius, None)
        passed = [self, *listed(ignore)]
        hit = cast(world, start, span, radius, others, passed)
        if arguments.instance(as_shot, bool, "as_shot") and self._entities.shootable > 0:
            found: list[Box] = []
            world.triggers.gather_along(start, span, arguments.number(radius, "radius"), found)
            for mover in in_order(found):
                other = self._entities.nodes[mover.index].entity
                if other.hurtable and not any(getattr(each, "id", None) == other.id for each in passed):
                    hit = nearer(hit, cast_at(world, mover, start, span, arguments.number(radius, "radius")))
        return hit

    def contact(self, body: Checked[Body]) -> Hit:
        """Its nearest point to a character, the normal from there toward the character, and the gap as `distance`."""
        probe = actor_of(arguments.instance(body, Body, "body").character).motor.probe
        return contact(self._mover, probe, length(sub(probe.state.position, self.position)) + length(self.size))

    def depth(self, point: VectorLike, up: VectorLike) -> float:
        """How far a point inside its shape is from the surface in the direction `up`. Zero for a point outside."""
        planar = self._entities.world.layout.planar
        return depth(self._mover, arguments.point(point, "point", planar), arguments.direction(up, "up", planar))

    def ticks_touching(self, body: Checked[Body]) -> int:
        """For how many ticks a character has touched it, counting from 0 as it enters; or -1."""
        state = actor_of(arguments.instance(body, Body, "body").character).state
        return self.tick - state.touching_since[state.touching.index(self.id)] if self.id in state.touching else -1

    def others(self, reach: Checked[float]) -> list[Other]:
        """The living characters whose middles are within `reach` of its own, the nearest first."""
        return self._entities.characters.near(self.position, arguments.number(reach, "reach", 0.0, inf), None)

    def bodies(self, reach: Checked[float]) -> list[Body]:
        """Those of them that can be acted on. On a client that is only the player."""
        actors = [self._entities.characters.by_id.get(other.id) for other in self.others(reach)]
        return [actor.lend() for actor in actors if actor is not None]

    @property
    def characters(self) -> tuple[Character, ...]:
        """All that are simulated here, living or dead. On a client that is only the player."""
        return tuple([actor.character for actor in self._entities.characters.actors])

    @property
    def authoritative(self) -> bool:
        """False on a client. A rule that needs every player should run only where it is true."""
        return self._entities.characters.authoritative

    def overlapping(self, margin: Checked[float] = 0.0) -> list[Entity]:
        """The other entities whose bounding boxes touch its own, or come within `margin` metres of it."""
        reach = arguments.number(margin, "margin", 0.0)
        nodes = self._entities.around(self._mover, reach) if self._node.spec.shape else []
        return [node.entity for node in nodes if node.id >= FIRST_ENTITY]

    def find(self, key: Checked[str | int | None]) -> Entity | None:
        """Another, by name or id, as `Simulation.entity` gives it."""
        return self._entities.find(key)

    def find_all(self, name: Checked[str]) -> list[Entity]:
        """All that have a name, in order of id."""
        return self._entities.find_all(arguments.instance(name, str, "name"))

    # Acts

    def emit(self, kind: Checked[str], point: VectorLike | None = None, name: Checked[str | None] = None) -> None:
        """Report an event, by default at its position and with its name. Its `character` is the cause, or -1."""
        entities = self._entities
        place = self.position if point is None else arguments.point(point, "point", entities.world.layout.planar)
        label = self.name if name is None else arguments.instance(name, str, "name")
        tick = self.tick if entities.in_tick else self.tick + 1
        event = Event(
            tick, max(entities.cause, NOBODY), arguments.instance(kind, str, "kind"), place, zero(), 0.0, label
        )
        event.entity = self.id
        entities.events.append(event)

    def hurt(self, amount: Checked[float], *, by: Checked[Character | None] = None, weapon: Checked[str] = "") -> None:
        """Call its behaviours' `hurt` now, as a shot would."""
        attacker = None if by is None else actor_of(arguments.instance(by, Character, "by")).lend()
        cause = arguments.instance(weapon, str, "weapon")
        self._node.call(
            "hurt", EntityDamage(arguments.number(amount, "amount", 0.0, 1e15), cause, self.position, attacker)
        )

    def add_entity(
        self,
        *behaviors: Checked[Behavior[Any, Any]],
        box: BoxLike | None = None,
        ball: BallLike | None = None,
        mesh: MeshLike | None = None,
        polygon: Collection[VectorLike] | None = None,
        solid: Checked[bool] = False,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        motion: Checked[Motion | None] = None,
        surface: Checked[Surface | None] = None,
    ) -> Entity:
        """As `Level.add_entity`, in play. A client predicts it, and it keeps its id on the server."""
        shapes = {"box": box, "ball": ball, "mesh": mesh, "polygon": polygon}
        spec = make_entity(self._entities.world.layout, behaviors, shapes, solid, name, color, motion, surface)
        self._node.state.made += 1
        self._entities.wake(self._node)
        return self._entities.make(spec, self.id, self._node.state.made)

    def remove(self) -> None:
        """Take it out. None of its behaviours' methods is called again."""
        self._entities.remove(self._node)

    def __repr__(self) -> str:
        return f"<Entity {self.id} {brief(self.name)}>" if self.name else f"<Entity {self.id}>"


def node_of(entity: Entity) -> Node:
    return entity._node  # noqa: SLF001
