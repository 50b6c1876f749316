"""Turns a wish in the world's terms into an `Input`, under any gravity and in 2D or 3D."""

from math import sqrt
from typing import Final, final

from footwork.character.actor import Actor
from footwork.character.body_state import NO_MODE
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.geometry.trig import arctangent, cosine, sine
from footwork.geometry.vector import (
    Vec,
    add_scaled,
    clamp,
    cross,
    dot,
    flatten,
    is_zero,
    length,
    move_toward,
    scale,
    sub,
    zero,
)

# Modes in which a character can stay where it is with no ground.
FLOATING: Final = ("climb", "swim", "fly")
ARRIVED: Final = 0.5  # metres
CAUTION: Final = 0.6  # the share of its braking that a character counts on


@final
class Gait:
    """How fast a profile goes and stops."""

    def __init__(self, profile: Profile) -> None:
        move = profile.moves.get("fly") or profile.moves.get("walk")
        settings = None if move is None else move.settings
        acceleration = float(getattr(settings, "acceleration", 60.0))
        self.speed = max(float(getattr(settings, "speed", 6.0)), 1e-3)
        climb = profile.moves.get("climb")
        self.climb_speed = max(float(getattr(None if climb is None else climb.settings, "speed", self.speed)), 1e-3)
        self.braking = CAUTION * max(acceleration, 1e-3)
        self.air_braking = self.braking * max(float(getattr(settings, "air_control", 1.0)), 0.05)

    def stick_to_stop(self, actor: Actor, way: Vec) -> Vec:
        """For stopping at the end of `way`."""
        moving, distance = actor.moving, length(way)
        braking = self.braking if moving.grounded else self.air_braking
        speed = min(min(self.speed, sqrt(2.0 * braking * distance)), distance / max(actor.motor.dt, 0.06))
        wanted = zero() if distance == 0.0 else scale(way, speed / distance)
        if not moving.grounded and not floats(actor):  # where easing off doesn't brake
            wanted = add_scaled(scale(wanted, 2.0), flatten(moving.velocity, moving.up), -1.0)
        return move_toward(zero(), scale(wanted, 1.0 / self.speed), 1.0)


def is_at(actor: Actor, point: Vec) -> bool:
    """Whether its feet, or any point up its middle, have arrived there."""
    moving = actor.moving
    way = sub(point, moving.position)
    return length(add_scaled(way, moving.up, -clamp(dot(way, moving.up), 0.0, moving.height))) <= ARRIVED


def mode_of(actor: Actor) -> str:
    return "" if actor.state.mode == NO_MODE else actor.moveset.names[actor.state.mode]


def floats(actor: Actor) -> bool:
    return actor.state.mode != NO_MODE and mode_of(actor) in FLOATING


def yaw_of(actor: Actor, way: Vec) -> float:
    north = actor.moving.north
    return arctangent(dot(way, cross(actor.moving.up, north)), dot(way, north))


def steer(actor: Actor, stick: Vec, look: Vec, buttons: int = 0, lift: float = 0.0, slot: int = 0) -> Input:
    """In 2D the stick's upward part counts too. With no `look`, it looks as it did."""
    north, up, last = actor.moving.north, actor.moving.up, actor.input
    if actor.motor.probe.planar:
        aim = last.aim if is_zero(look) else arctangent(look[1], look[0])
        return Input((dot(stick, cross(north, up)), dot(stick, up) + lift), buttons=buttons, aim=aim, slot=slot)
    level = flatten(look, up)
    yaw = last.yaw if length(level) < 1e-9 else yaw_of(actor, level)
    forward = add_scaled(scale(north, cosine(yaw)), cross(up, north), sine(yaw))
    pitch = 0.0 if is_zero(look) else arctangent(dot(look, up), length(level))
    move = (dot(stick, cross(forward, up)), dot(stick, forward))
    return Input(move, yaw=yaw, pitch=pitch, buttons=buttons, lift=lift, slot=slot)
