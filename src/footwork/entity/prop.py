"""Props: loose balls that fall by the level's gravity, ride its platforms, and are kicked along by characters.

None ever blocks a character, so none can trap one or spoil its prediction.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, final

from footwork import arguments
from footwork.argument_types import VectorLike
from footwork.geometry.closest import between_segments
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, length, move_toward, sub, unit, zero
from footwork.motor.bouncing import LEAST_BOUNCE
from footwork.motor.motor import Motor
from footwork.motor.placing import teleport
from footwork.motor.probe import Probe
from footwork.motor.riding import ride
from footwork.motor.state import MOTOR_SCHEMA, MotorState
from footwork.motor.travel import travel
from footwork.motor.turning import obey_gravity
from footwork.motor.volumes import touched
from footwork.state.schema import Schema
from footwork.world.layout.part import PropStart
from footwork.world.world import World

ROLLING_FRICTION: Final = 0.15  # of its weight
MOST_BOUNCE: Final = 0.9
# A kicked prop leaves this many times as fast as the kick, and this many m/s faster, so that it gets clear.
KICK_GAIN: Final = 1.3
KICK_EXTRA: Final = 0.5


@final
@dataclass
class BallState:
    fall_speed: float = 0.0
    home: Vec = (0.0, 0.0, 0.0)


BALL_SCHEMAS: Final = [MOTOR_SCHEMA, Schema("prop", BallState)]


@final
class Ball:
    def __init__(self, start: PropStart, world: World, dt: float) -> None:
        self.start = start
        self.motor = Motor(Probe(world, MotorState(height=2.0 * start.radius), start.radius, 0.0, 45.0), dt)
        self.state = BallState()
        self.teleport(start.at, start.radius)
        self.state.home = self.motor.state.position

    def teleport(self, at: Vec, lift: float) -> None:
        self.state.fall_speed = 0.0
        teleport(self.motor, at, lift)
        self.motor.begin_tick()

    def be_kicked(self, kicker: Motor) -> None:
        probe, center, velocity = (
            kicker.probe,
            self.motor.center(),
            add(self.motor.state.velocity, self.motor.state.carry),
        )
        foot, axis = probe.capsule(kicker.state.position)
        away = sub(center, between_segments(foot, axis, center, zero())[0])
        if length(away) < probe.radius + self.start.radius:
            away = unit(away)
            closing = dot(sub(add(kicker.state.velocity, kicker.state.carry), velocity), away)
            if closing > -KICK_EXTRA:
                self.motor.launch(add_scaled(velocity, away, KICK_GAIN * max(closing, 0.0) + KICK_EXTRA))

    def roll(self) -> None:
        motor, world = self.motor, self.motor.probe.world
        motor.begin_tick()
        start = motor.state.position
        if not ride(motor):
            self.teleport(self.state.home, 0.0)
            start = motor.state.position
        if world.layout.gravity.fields:
            obey_gravity(motor)
        self._steer(self.start.gravity * world.layout.gravity.scale(motor.state.fields))
        travel(motor)
        harmed = any(each.kind == "hazard" for each in touched(motor.probe, start))
        if harmed or world.is_lost(motor.state.position):
            self.teleport(self.state.home, 0.0)

    def _steer(self, gravity: float) -> None:
        motor, moving = self.motor, self.motor.state
        if moving.grounded:
            bounce = max(self.start.bounce, min(motor.surface().bounce, MOST_BOUNCE))
            pull, rebound = gravity * motor.dt, self.state.fall_speed * bounce
            rolled = add_scaled(moving.velocity, flatten(moving.ground_normal, moving.up), pull)
            motor.set_velocity(move_toward(rolled, zero(), ROLLING_FRICTION * pull))
            if rebound > LEAST_BOUNCE:
                motor.set_velocity(add_scaled(moving.velocity, moving.up, rebound))
        self.state.fall_speed = -dot(moving.velocity, moving.up)
        motor.fall(gravity)


@final
class Prop:
    """A loose ball in a simulation, from `Level.add_prop`."""

    def __init__(self, ball: Ball, disturb: Callable[[], None]) -> None:
        self._ball = ball
        self._disturb = disturb

    @property
    def name(self) -> str:
        """As it was added."""
        return self._ball.start.name

    @property
    def radius(self) -> float:
        """In metres."""
        return self._ball.start.radius

    @property
    def position(self) -> Vec:
        """Of its centre."""
        return self._ball.motor.center()

    @property
    def velocity(self) -> Vec:
        """Set it to throw the prop."""
        return add(self._ball.motor.state.velocity, self._ball.motor.state.carry)

    @velocity.setter
    def velocity(self, value: VectorLike) -> None:
        self._ball.motor.launch(arguments.vector(value, "velocity", self._ball.motor.probe.planar))
        self._disturb()

    def teleport(self, at: VectorLike) -> None:
        """Put its centre there, at rest."""
        probe = self._ball.motor.probe
        point = arguments.point(at, "at", probe.planar)
        probe.world.refresh()
        self._ball.teleport(point, self.radius)
        self._disturb()

    def __repr__(self) -> str:
        return f"<Prop {self.name!r} at {self.position}>"
