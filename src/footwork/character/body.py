"""The character as a move sees it. Moves don't know each other: they meet here."""

from __future__ import annotations

from collections.abc import Collection
from math import floor, sqrt
from typing import TYPE_CHECKING, Any, Final, final

from footwork import arguments
from footwork.argument_types import BallLike, BoxLike, Checked, Ignorable, MeshLike, VectorLike
from footwork.character.body_state import MAX_SCORE, NEVER, mode_name
from footwork.character.input import Input, heading_of
from footwork.character.queries.casting import cast
from footwork.character.queries.other import Other
from footwork.character.queries.shot import Strike
from footwork.character.settings import BodySettings
from footwork.errors import FootworkError, brief, suggestion
from footwork.geometry.triangle import STATIC
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add, add_scaled, clamp, cross, dot, flatten, length, scale, sub, unit, zero
from footwork.motor.travel import shift
from footwork.motor.turning import seen
from footwork.motor.volumes import climbable
from footwork.world.behavior import Behavior
from footwork.world.layout.shapes import make_entity
from footwork.world.motion import Motion
from footwork.world.ray_query import RayQuery
from footwork.world.rope.path import RopePath, SavedKnot
from footwork.world.surface import Surface
from footwork.world.world import MAX_REACH, Hit

if TYPE_CHECKING:
    from footwork.character.actor import Actor
    from footwork.character.character import Character
    from footwork.entity.entity import Entity

# The eye is this many radii below the top of the capsule.
EYE_DEPTH: Final = 0.45


@final
class Body:
    """A character as moves and behaviours see it, during a tick. Its vectors are tuples of three floats."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._settings = actor.profile.body
        self._motor = actor.motor
        self._moving = actor.moving
        self._state = actor.state
        self._world = actor.world
        self._rays = RayQuery(actor.world, actor.motor.probe.neighbourhood)

    # Time

    @property
    def dt(self) -> float:
        """The seconds in a tick."""
        return self._motor.dt

    def ticks(self, seconds: float) -> int:
        """A time as the nearest whole number of ticks."""
        return floor(seconds / self._motor.dt + 0.5)

    # Input

    @property
    def input(self) -> Input:
        """This tick's."""
        return self._actor.input

    def held(self, button: int) -> bool:
        """Whether a button is down."""
        return self._state.held & button != 0

    def pressed(self, button: int) -> bool:
        """Whether a button went down in this tick."""
        return self._actor.pressed & button != 0

    def consume(self, button: int) -> None:
        """Take a press, so that moves of lower priority don't see it."""
        self._actor.pressed &= ~button

    @property
    def weapon(self) -> str:
        """The name of the one in hand, if any."""
        return self._actor.moveset.weapon_name(self._state.slot)

    @property
    def stick(self) -> Vec:
        """Where the player steers, as a horizontal vector at most 1 long."""
        return self._actor.stick

    @property
    def lift(self) -> float:
        """Where the player steers up or down, from -1 to 1."""
        if self._motor.probe.planar and self._actor.input.lift == 0.0:
            return self._actor.input.axes[1]
        return self._actor.input.lift

    # Frame

    @property
    def planar(self) -> bool:
        """Whether the level is 2D."""
        return self._motor.probe.planar

    @property
    def up(self) -> Vec:
        """Against gravity. Never assume that it is +Y."""
        return self._moving.up

    @property
    def forward(self) -> Vec:
        """The way that the player faces, horizontally."""
        if self._motor.probe.planar:
            right = self.right
            return right if dot(self.look, right) >= 0.0 else scale(right, -1.0)
        north = self._moving.north
        ahead, left = heading_of(self._actor.input)
        return add_scaled(scale(north, ahead), cross(self._moving.up, north), left)

    @property
    def facing(self) -> Vec:
        """The way that the figure faces. It is `forward`, unless the profile has `[body] facing = "move"`."""
        return self._actor.heading()

    def face(self, direction: Vec) -> None:
        """In this tick, turn a figure that faces the way that it moves toward this, and not toward the stick."""
        self._actor.turning_to = unit(flatten(direction, self._moving.up))

    @property
    def right(self) -> Vec:
        """Horizontal. In a planar level it is the way that the stick calls right."""
        return cross(self._moving.north if self._motor.probe.planar else self.forward, self._moving.up)

    @property
    def look(self) -> Vec:
        """The way that the player aims."""
        if self._motor.probe.planar:
            return (cosine(self._actor.input.aim), sine(self._actor.input.aim), 0.0)
        return add_scaled(
            scale(seen(self._moving, self.forward), cosine(self._actor.input.pitch)),
            self._moving.lean,
            sine(self._actor.input.pitch),
        )

    # Gravity

    @property
    def gravity(self) -> float:
        """Its strength here."""
        fields = self._moving.fields
        return self._settings.gravity * self._world.layout.gravity.scale(fields) if fields else self._settings.gravity

    def launch_speed(self, height: float) -> float:
        """The upward speed that reaches a height. With no gravity here, it is what it would be elsewhere."""
        return sqrt(2.0 * (self.gravity or self._settings.gravity) * height)

    def gravity_at(self, point: Vec, fields: tuple[int, ...]) -> tuple[Vec, tuple[int, ...]]:
        """The acceleration of something loose, and the fields that it must remember for next time."""
        gravity = self._world.layout.gravity
        fields = gravity.enter(point, tuple([index for index in fields if max(index, ~index) < len(gravity.fields)]))
        return scale(gravity.up(fields, point), -self._settings.gravity * gravity.scale(fields)), fields

    @property
    def fields(self) -> tuple[int, ...]:
        """What something that leaves the character starts by remembering."""
        return self._moving.fields

    # Place and shape

    @property
    def settings(self) -> BodySettings:
        """The profile's `[body]` table."""
        return self._settings

    @property
    def mode(self) -> str:
        """ "walk", "air", "dead", or the name of the move that has the character."""
        return mode_name(self._actor.moveset.names, self._actor.shown_mode(), self._moving.grounded)

    @property
    def position(self) -> Vec:
        """The bottom of the capsule."""
        return self._moving.position

    @property
    def center(self) -> Vec:
        """The middle of the capsule."""
        return self._motor.center()

    @property
    def eye(self) -> Vec:
        """Where the player looks and shoots from."""
        return add_scaled(
            self._moving.position, self._moving.lean, self._moving.height - EYE_DEPTH * self._settings.radius
        )

    @property
    def hand(self) -> Vec:
        """Inside the capsule, so never beyond a wall."""
        radius = self._settings.radius
        below = add_scaled(self.eye, self._moving.lean, -0.7 * radius)
        return below if self._motor.probe.planar else add_scaled(below, seen(self._moving, self.right), 0.6 * radius)

    @property
    def grounded(self) -> bool:
        """Whether it stands on something."""
        return self._moving.grounded

    @property
    def ground(self) -> int:
        """The `part` that it stands on, as a hit gives it. It is negative on fixed ground and in the air."""
        return self._moving.ground

    @property
    def ground_normal(self) -> Vec:
        """Zero in the air."""
        return self._moving.ground_normal

    @property
    def surface(self) -> Surface:
        """What it stands on. In the air and on plain ground, one that changes nothing."""
        return self._motor.surface()

    @property
    def wall_normal(self) -> Vec:
        """From the last tick's last hit on something too steep to walk on, or zero."""
        return self._moving.wall_normal

    @property
    def height(self) -> float:
        """Of the capsule."""
        return self._moving.height

    def has_room(self, height: float) -> bool:
        """Whether the capsule could be that tall here."""
        moving = self._moving
        growth = self._actor.possible_height(height) - moving.height
        return growth <= 0.0 or (
            self._motor.probe.sweep(moving.position, scale(moving.lean, growth)) is None
            and self._actor.characters.headroom.allows(self._motor, self._actor.start, growth)
        )

    def resize(self, height: float) -> bool:
        """Change the capsule's height, feet in place, if there is room."""
        if not self.has_room(height):
            return False
        self._moving.height = self._actor.possible_height(height)
        return True

    def walkable(self, normal: Vec) -> bool:
        """Whether a surface with this normal can be stood on."""
        return self._motor.probe.walkable(normal)

    def raycast(
        self,
        origin: Vec,
        direction: Vec,
        reach: float,
        *,
        radius: Checked[float] = 0.0,
        characters: Checked[bool] = False,
        ignore: Collection[Ignorable] = (),
    ) -> Hit | None:
        """The first surface within `reach` metres, as `Simulation.raycast` gives it. It never meets this character."""
        span = scale(unit(direction), clamp(reach, 0.0, MAX_REACH))
        if isinstance(radius, float) and radius == 0.0 and characters is False and not ignore:
            return self._rays.cast(origin, span)
        others = self._actor.characters.targets(characters, origin, span, radius, self._actor)
        return cast(self._world, origin, span, radius, others, ignore)

    def trace(self, start: Vec, motion: Vec) -> Hit | None:
        """The first surface from `start` to `start + motion`, as for a projectile's tick of flight."""
        return self._world.cast(start, motion, True)

    def sweep(self, start: Vec, motion: Vec) -> Hit | None:
        """What the standing capsule would hit, if it were at `start` and moved by `motion`."""
        moving, probe = self._moving, self._motor.probe
        height, moving.height = moving.height, self._settings.height
        contact = probe.sweep(start, motion)
        moving.height = height
        if contact is None:
            return None
        struck, distance = contact.triangle, probe.hit.time * length(motion)
        return probe.world.hit(contact.point, contact.normal, distance, struck.mover, struck.piece)

    def climbable(self, offset: Vec | None = None) -> Hit | None:
        """A hold on a climbable volume that the body overlaps, or that it would if it were moved by `offset`."""
        probe, position = self._motor.probe, self._moving.position
        volume = climbable(probe, position if offset is None else add(position, offset))
        return None if volume is None else Hit(self.center, zero(), 0.0, probe.world.mover(volume.mover))

    def climbable_middle(self, offset: Vec) -> Vec | None:
        """The middle of the volume that `climbable` finds."""
        volume = climbable(self._motor.probe, add(self._moving.position, offset))
        return None if volume is None else self.locate(volume.mover, volume.center)

    def locate(self, part: int, local: Vec) -> Vec:
        """Where a hit's point is now, from its `part` and `local`."""
        mover = self._world.mover(part)
        return local if mover is None else mover.to_world(local)

    def holds(self, part: int, local: Vec | None = None) -> bool:
        """False once a part has gone, been switched off, or just been teleported. Let go of it then.

        With the hit's `local`, it is also false once an edit has removed the fixed solid that was there.
        """
        return self._world.holds(part) and (local is None or part != STATIC or self._world.has_fixed_at(local))

    def localize(self, part: int, point: Vec) -> Vec:
        """The reverse of `locate`: the `local` by which a point stays fixed to a part."""
        mover = self._world.mover(part)
        return point if mover is None else mover.to_part(point)

    def rope_path(self, knots: tuple[SavedKnot, ...], hand: Vec) -> RopePath:
        """A taut line that wraps round the level, from its saved `knots`. With none, both ends start at `hand`."""
        return RopePath(self._world, knots, hand)

    def others(self, reach: float) -> list[Other]:
        """The living characters within `reach` of its center, the nearest first, as they stood when the tick began."""
        return self._actor.characters.near(self.center, reach, self._actor)

    # Motion

    @property
    def velocity(self) -> Vec:
        """Yours to set. It is relative to the platform last stood on, and an upward part leaves the ground."""
        return self._moving.velocity

    @velocity.setter
    def velocity(self, value: Vec) -> None:
        self._motor.set_velocity(value)

    @property
    def carry(self) -> Vec:
        """The velocity of that platform, on top of `velocity`. You can set it in the air."""
        return self._moving.carry

    @carry.setter
    def carry(self, value: Vec) -> None:
        if not self._moving.grounded:
            self._moving.carry = self._motor.checked_velocity(value)

    def accelerate(self, acceleration: Vec) -> None:
        """Change the velocity evenly over the tick, so that an arc is the same at any tick rate."""
        self._motor.accelerate(acceleration)

    def fall(self) -> None:
        """Apply a tick of gravity, unless the ground bears it."""
        self._motor.fall(self.gravity * self._actor.gravity_scale)

    def scale_gravity(self, share: float) -> None:
        """Multiply the gravity that `fall` applies in this tick."""
        self._actor.gravity_scale *= share

    def scale_pace(self, share: float) -> None:
        """Multiply the `pace` of any walking in this tick."""
        self._actor.pace_scale *= share

    def slip_corners(self, clip: float, falling: bool = False) -> None:
        """In this tick, a rising head goes round a corner that it clips by up to `clip` metres.

        Level flight goes over such a ledge, and with `falling` a fall does too.
        """
        self._motor.corner = max(self._motor.corner, clip)
        self._motor.catches_ledges = self._motor.catches_ledges or falling

    def hover(self, through: bool = False) -> None:
        """In this tick, nothing is ground: the body slides along floors as along walls. Or it passes `through` them.

        One that stops passing through solids is put in the nearest room.
        """
        self._motor.leave_ground()
        self.drop_carry()
        self._motor.hovering, self._motor.passing = True, through

    def launch(self, velocity: VectorLike, frees: Checked[bool] = True) -> None:
        """Throw the character at this velocity. It flies a free arc unless the player steers.

        Unless `frees` is false, it also lets go of any rope, hook, ladder, vault or wall run.
        """
        lets_go = arguments.instance(frees, bool, "frees")
        self._motor.launch(arguments.vector(velocity, "velocity", self._motor.probe.planar))
        self._actor.note_launch(lets_go)
        self._actor.signal_launch()

    @property
    def launched(self) -> bool:
        """From a `launch` until it lands, or a move takes over its velocity."""
        return self._state.launched_at != NEVER

    def leave_ground(self) -> None:
        """Become airborne."""
        self._motor.leave_ground()

    def nudge(self, motion: Vec) -> None:
        """Have the motor move the character now, as far as it can go. On the ground only the level part counts."""
        if not length(motion) <= MAX_REACH:
            raise FootworkError(f"a nudge must be finite and under {MAX_REACH:g} m, not {brief(motion)}")
        motion = (motion[0], motion[1], 0.0) if self._motor.probe.planar else motion
        shift(self._motor, flatten(motion, self._moving.up) if self._moving.grounded else motion)

    def drop_carry(self) -> None:
        """In the air, make the velocity taken from a platform part of the character's own."""
        moving = self._moving
        if not moving.grounded:
            moving.velocity, moving.carry = add(moving.velocity, moving.carry), zero()

    def carry_with(self, hit: Hit) -> None:
        """In the air, make `velocity` relative to what was hit. The character's true motion doesn't change."""
        moving, mover = self._moving, self._world.mover(hit.part)
        if not moving.grounded:
            self.hang_from(hit.part)
            carry = zero() if mover is None else scale(mover.shift(hit.point), 1.0 / self._motor.dt)
            moving.velocity, moving.carry = sub(add(moving.velocity, moving.carry), carry), carry

    def hang_from(self, part: int) -> None:
        """Have other players draw the character with a part, for this tick, as they do one that stands on it."""
        self._state.held_part = part

    @property
    def run_speed(self) -> float:
        """The speed of the profile's walk."""
        return self._actor.moveset.run_speed

    @property
    def jump_speed(self) -> float:
        """The upward speed of the profile's jump."""
        return self.launch_speed(self._actor.moveset.jump_height)

    @property
    def pace(self) -> float:
        """The share of its speed that the walk is asked for."""
        return self._actor.pace

    def walk(self, pace: float = 1.0) -> None:
        """Steer as the profile's walk does, at `pace` times its speed. With no walk, only stand or fall."""
        self._actor.pace, self._actor.walked = pace * self._actor.pace_scale, True
        walk = self._actor.moveset.walk
        if walk is not None:
            walk.move.steer(self, self._actor.states[walk.index])
            return
        self.fall()
        if self._moving.grounded:
            self._moving.velocity = zero()

    # Entities and items

    @property
    def character(self) -> Character:
        """Its handle, for its id, health, score and moves' state, and to `hurt` or `teleport` it."""
        return self._actor.character

    @property
    def teleported(self) -> bool:
        """Whether it has just been teleported or respawned, so that what it now touches, it didn't walk into."""
        return self._state.teleported_at >= self._world.tick - 1

    @property
    def items(self) -> dict[str, int]:
        """A copy of how many it has of each."""
        return self._actor.items()

    def give(self, item: Checked[str], count: Checked[int] = 1) -> None:
        """Add to its `items`."""
        self._actor.add_items(item, arguments.whole(count, "count", 0, MAX_SCORE))

    def take(self, item: Checked[str], count: Checked[int] = 1) -> bool:
        """Remove that many, if it has them. Returns whether it had."""
        return self._actor.add_items(item, -arguments.whole(count, "count", 0, MAX_SCORE))

    def touching(self, behavior: Checked[str] = "") -> list[Entity]:
        """The entities that it touched in the last tick, or only those that have a behaviour of that name."""
        arguments.instance(behavior, str, "behavior")
        found = [self.entity(identity) for identity in self._state.touching]
        return [each for each in found if each is not None and (not behavior or behavior in each.behaviors)]

    def entity(self, key: Checked[str | int | None]) -> Entity | None:
        """By name or id, as `Simulation.entity` gives it."""
        return self._actor.characters.entities.reached_by(self._actor.id).find(key)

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
        spec = make_entity(self._world.layout, behaviors, shapes, solid, name, color, motion, surface)
        self._state.made += 1
        entities = self._actor.characters.entities.reached_by(self._actor.id)
        return entities.make(spec, ~self._actor.id, self._state.made)

    # Weapons

    @property
    def slot(self) -> int:
        """That of the weapon in hand."""
        return self._state.slot

    @property
    def shots(self) -> int:
        """How many have been fired so far in this tick."""
        return self._actor.volley

    def shoot(self, count: int = 1) -> None:
        """Fire the weapon in hand. Its move's `cast_shot` is called for each shot, once everyone has moved."""
        if count > 0 and self.weapon:
            self._actor.volley, self._actor.volley_look = self._actor.volley + count, self.look
            self._state.shots, self._state.shot_slot = self._state.shots + count, self._state.slot

    def strike(self, weapon: str, start: Vec, end: Vec, damage: float) -> None:
        """Hurt the first character from `start` to `end`, as this player saw them: a projectile's tick of flight."""
        if weapon not in self._actor.moveset.weapons:
            raise FootworkError(
                f"no move has the weapon {brief(weapon)}; {suggestion(weapon, self._actor.moveset.slots)}"
            )
        self._actor.strikes += (Strike(weapon, start, end, damage),)

    # Events and signals

    def emit(self, kind: str, point: Vec | None = None, normal: Vec | None = None, name: str = "") -> None:
        """Report an event, by default at the position."""
        place = self._moving.position if point is None else point
        self._actor.report(kind, place, zero() if normal is None else normal, 0.0, name)

    def signal(self, name: str, value: int = 1) -> None:
        """Leave word for the moves that come later in this tick."""
        if self._actor.signals is None:
            self._actor.signals = {}
        self._actor.signals[name] = value

    def signalled(self, name: str) -> int:
        """The value of a signal in this tick, or 0."""
        return 0 if self._actor.signals is None else self._actor.signals.get(name, 0)

    def post(self, name: str, hit: Hit | Vec) -> None:
        """As `signal`, with a place: a hit, or a point, which becomes a hit with no normal."""
        if self._actor.posts is None:
            self._actor.posts = {}
        self._actor.posts.setdefault(name, []).append(hit if isinstance(hit, Hit) else Hit(hit, zero(), 0.0, None))

    def posted(self, name: str) -> list[Hit]:
        """What has been posted under a name in this tick."""
        return [] if self._actor.posts is None else self._actor.posts.get(name, [])
