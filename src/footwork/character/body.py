"""The character as a move sees it. Moves don't know each other: they meet here."""

from math import floor, sqrt
from typing import Any, Final, final

from footwork.character.body_state import ADRIFT, DEAD, BodyState, mode_name
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.move import Move
from footwork.errors import FootworkError, brief
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add, add_scaled, clamp, cross, dot, flatten, length, scale, sub, unit, zero
from footwork.motor.motor import Motor
from footwork.motor.travel import shift
from footwork.motor.turning import seen
from footwork.motor.volumes import climbable
from footwork.state.settings import BodySettings
from footwork.world.ray_query import RayQuery
from footwork.world.world import MAX_REACH, Hit

MAX_SPEED: Final = 1e6
# Metres a second upward that count as leaving the ground.
LIFT_OFF: Final = 1e-6
# How far a stick must be pulled down to drop through a one-way platform; a diagonal doesn't.
DROP_LIFT: Final = -0.75
# The eye is this many radii below the top of the capsule.
EYE_DEPTH: Final = 0.45


@final
class Dart:
    """A tick of something's flight, which the true simulation tries against the other characters."""

    def __init__(self, weapon: str, start: Vec, end: Vec, damage: float) -> None:
        self.weapon = weapon
        self.start = start
        self.end = end
        self.damage = damage


@final
class Body:
    def __init__(self, identity: int, settings: BodySettings, motor: Motor, state: BodyState) -> None:
        self._id = identity
        self._settings = settings
        self._motor = motor
        self._moving = motor.state
        self._state = state
        self._world = motor.probe.world
        self._rays = RayQuery(self._world, motor.probe.neighbourhood)
        self._walk: Move[Any, Any] | None = None
        self._walk_state: object = None
        self._run_speed = self._jump_height = 0.0
        self._mode_names: list[str] = []
        self._weapon_names: list[str] = []
        self._input = Input()
        # The rest describes the tick in progress, and is not saved.
        self._tick = 0
        self._events: list[Event] = []
        self._pressed = 0
        self._stick = zero()
        self._pace = 1.0
        self._signals: dict[str, int] | None = None
        self._gained = zero()  # the part of the velocity that built up evenly over the tick
        self._volley = 0  # shots
        self._volley_look = zero()
        self._darts: tuple[Dart, ...] = ()
        self._posts: dict[str, list[Hit]] | None = None

    def _begin_tick(self, tick: int, events: list[Event], taps: int) -> None:
        self._tick, self._events = tick, events
        buttons = self._input._buttons
        self._pressed = (buttons & ~self._state.held) | taps
        self._state.held = buttons
        self._gained, self._volley = zero(), 0
        if self._input._slot < len(self._weapon_names):
            self._state.slot = self._input._slot
        if self._signals is not None or self._posts is not None or self._darts:
            self._signals, self._posts, self._darts = None, None, ()
        self._state.held_part = ADRIFT
        self._motor.probe.drops = self.lift <= DROP_LIFT
        self._motor.begin_tick()

    def _lift_off(self) -> None:
        if self._moving.grounded and dot(self._moving.velocity, self._moving.up) > LIFT_OFF:
            self._motor.leave_ground()

    def _mean_velocity(self) -> Vec:
        return add_scaled(self._moving.velocity, self._gained, -0.5)

    def _report(self, kind: str, point: Vec, normal: Vec, speed: float, name: str) -> None:
        self._events.append(Event(self._tick, self._id, kind, point, normal, speed, name))

    def _shoot(self, shots: int) -> None:
        if shots > 0:
            self._volley, self._volley_look = shots, self.look
            self._state.shots += shots
            self._state.shot_slot = self._state.slot

    def _hang_from(self, part: int) -> None:
        self._state.held_part = part

    def _carrier(self) -> int:
        """The part that others draw it with."""
        return self._moving.ground if self._moving.grounded else self._state.held_part

    def _shown_mode(self) -> int:
        return DEAD if self._state.dead_ticks > 0 else self._state.mode

    # Time

    @property
    def dt(self) -> float:
        return self._motor.dt

    def ticks(self, seconds: float) -> int:
        return floor(seconds / self._motor.dt + 0.5)

    # Input

    @property
    def input(self) -> Input:
        return self._input

    def held(self, button: int) -> bool:
        return self._state.held & button != 0

    def pressed(self, button: int) -> bool:
        return self._pressed & button != 0

    def consume(self, button: int) -> None:
        """Take a press, so that moves of lower priority don't see it."""
        self._pressed &= ~button

    @property
    def weapon(self) -> str:
        """The name of the one in hand, if any."""
        return self._weapon_names[self._state.slot] if self._state.slot < len(self._weapon_names) else ""

    @property
    def stick(self) -> Vec:
        """Where the player steers, as a horizontal vector at most 1 long."""
        return self._stick

    def _aim_stick(self) -> None:
        """Once a tick, after a platform has turned the frame."""
        across, ahead = self._input.move
        if self._motor.probe.planar:
            self._stick = scale(self.right, across)
            return
        size = across * across + ahead * ahead
        shrink = 1.0 / sqrt(size) if size > 1.0 else 1.0  # rounding can leave a diagonal a little long
        forward = self.forward
        self._stick = add_scaled(scale(forward, ahead * shrink), cross(forward, self._moving.up), across * shrink)

    @property
    def lift(self) -> float:
        if self._motor.probe.planar and self._input._lift == 0:
            return self._input.move[1]
        return self._input.lift

    # Frame

    @property
    def up(self) -> Vec:
        return self._moving.up

    @property
    def forward(self) -> Vec:
        if self._motor.probe.planar:
            right = self.right
            return right if dot(self.look, right) >= 0.0 else scale(right, -1.0)
        north, player = self._moving.north, self._input
        return add_scaled(scale(north, player._yaw_cosine), cross(self._moving.up, north), player._yaw_sine)

    @property
    def right(self) -> Vec:
        return cross(self._moving.north if self._motor.probe.planar else self.forward, self._moving.up)

    @property
    def look(self) -> Vec:
        if self._motor.probe.planar:
            return (cosine(self._input.aim), sine(self._input.aim), 0.0)
        return add_scaled(scale(self._facing(), cosine(self._input.pitch)), self._moving.lean, sine(self._input.pitch))

    def _facing(self) -> Vec:
        """`forward`, as the body is drawn."""
        moving = self._moving
        if not self._motor.probe.planar:
            return seen(moving, self.forward)
        right = cross(moving.north, moving.lean)
        return right if dot(self.look, right) >= 0.0 else scale(right, -1.0)

    # Gravity

    @property
    def gravity(self) -> float:
        """Its strength here."""
        fields = self._state.fields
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
        return self._state.fields

    # Place and shape

    @property
    def settings(self) -> BodySettings:
        return self._settings

    @property
    def mode(self) -> str:
        return mode_name(self._mode_names, self._shown_mode(), self._moving.grounded)

    @property
    def position(self) -> Vec:
        return self._moving.position

    @property
    def center(self) -> Vec:
        return add_scaled(self._moving.position, self._moving.lean, 0.5 * self._moving.height)

    @property
    def eye(self) -> Vec:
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
        return self._moving.grounded

    @property
    def ground_normal(self) -> Vec:
        return self._moving.ground_normal

    @property
    def wall_normal(self) -> Vec:
        return self._moving.wall_normal

    @property
    def height(self) -> float:
        return self._moving.height

    def has_room(self, height: float) -> bool:
        moving = self._moving
        growth = self._possible(height) - moving.height
        return growth <= 0.0 or self._motor.probe.sweep(moving.position, scale(moving.lean, growth)) is None

    def resize(self, height: float) -> bool:
        """Change the capsule's height, feet in place, if there is room."""
        if not self.has_room(height):
            return False
        self._moving.height = self._possible(height)
        return True

    def _possible(self, height: float) -> float:
        return clamp(height, 2.0 * self._settings.radius, self._settings.height)

    def walkable(self, normal: Vec) -> bool:
        return self._motor.probe.walkable(normal)

    def raycast(self, origin: Vec, direction: Vec, reach: float) -> Hit | None:
        return self._rays.cast(origin, scale(unit(direction), clamp(reach, 0.0, MAX_REACH)))

    def sweep(self, start: Vec, motion: Vec) -> Hit | None:
        """What the standing capsule would hit, if it were at `start` and moved by `motion`."""
        moving, probe = self._moving, self._motor.probe
        height, moving.height = moving.height, self._settings.height
        contact = probe.sweep(start, motion)
        moving.height = height
        if contact is None:
            return None
        mover = probe.world.mover(contact.triangle.mover)
        return Hit(contact.point, contact.normal, probe.hit.time * length(motion), mover)

    def climbable(self) -> Hit | None:
        """A hold on a climbable volume that the capsule overlaps."""
        probe = self._motor.probe
        volume = climbable(probe)
        return None if volume is None else Hit(self.center, zero(), 0.0, probe.world.mover(volume.mover))

    def locate(self, part: int, local: Vec) -> Vec:
        """Where a hit's point is now, from its `part` and `local`."""
        mover = self._world.mover(part)
        return local if mover is None else mover.to_world(local)

    # Motion

    @property
    def velocity(self) -> Vec:
        return self._moving.velocity

    @velocity.setter
    def velocity(self, value: Vec) -> None:
        if not dot(value, value) <= 3.0 * MAX_SPEED * MAX_SPEED:
            raise FootworkError(f"a velocity must be finite and under {MAX_SPEED:g} m/s, not {brief(value)}")
        self._moving.velocity = (value[0], value[1], 0.0) if self._motor.probe.planar else value

    def accelerate(self, acceleration: Vec) -> None:
        before = self._moving.velocity
        self.velocity = add_scaled(before, acceleration, self._motor.dt)
        self._gained = add(self._gained, add_scaled(self._moving.velocity, before, -1.0))

    def fall(self) -> None:
        """Apply a tick of gravity, unless the ground bears it."""
        moving = self._moving
        self._lift_off()
        if not moving.grounded:
            self.accelerate(scale(moving.up, -self.gravity))

    def leave_ground(self) -> None:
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
            self._hang_from(hit.part)
            carry = zero() if mover is None else scale(mover.shift(hit.point), 1.0 / self._motor.dt)
            moving.velocity, moving.carry = sub(add(moving.velocity, moving.carry), carry), carry

    @property
    def run_speed(self) -> float:
        return self._run_speed

    @property
    def jump_speed(self) -> float:
        return self.launch_speed(self._jump_height)

    @property
    def pace(self) -> float:
        return self._pace

    def walk(self, pace: float = 1.0) -> None:
        """Steer as the profile's walk does, at `pace` times its speed. With no walk, only stand or fall."""
        self._pace = pace
        if self._walk is not None:
            self._walk.steer(self, self._walk_state)
            return
        self.fall()
        if self._moving.grounded:
            self._moving.velocity = zero()

    def emit(self, kind: str, point: Vec | None = None, normal: Vec | None = None, name: str = "") -> None:
        place = self._moving.position if point is None else point
        self._report(kind, place, zero() if normal is None else normal, 0.0, name)

    def signal(self, name: str, value: int = 1) -> None:
        """Leave word for the moves that come later in this tick."""
        if self._signals is None:
            self._signals = {}
        self._signals[name] = value

    def signalled(self, name: str) -> int:
        return 0 if self._signals is None else self._signals.get(name, 0)

    def post(self, name: str, hit: Hit) -> None:
        """As `signal`, with a place."""
        if self._posts is None:
            self._posts = {}
        self._posts.setdefault(name, []).append(hit)

    def posted(self, name: str) -> list[Hit]:
        return [] if self._posts is None else self._posts.get(name, [])
