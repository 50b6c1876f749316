"""The first-person camera. It follows the simulation at the frame rate, and never feeds back into it."""

from dataclasses import dataclass, replace
from math import exp

from footwork.character.body import EYE_DEPTH
from footwork.character.character import Character
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add_scaled, clamp, cross, scale
from footwork.view.pose import Pose, Sample
from footwork.world.world import World

FIELD_OF_VIEW = 75.0
# Per second: how fast the eye catches up with a crouch, and with a step.
CROUCH_RATE = 14.0
STEP_RATE = 16.0
# Degrees of roll, and per second how fast the roll and the hands follow.
WALL_ROLL = 15.0
SLIDE_ROLL = 4.0
ROLL_RATE = 9.0
HAND_RATE = 22.0


@dataclass(frozen=True, slots=True)
class Camera:
    """`forward`, `up` and `right` are the view's own axes. `fov` is vertical, in degrees."""

    eye: Vec
    forward: Vec
    up: Vec
    right: Vec
    fov: float
    roll: float  # degrees by which `up` and `right` already lean to the left
    hand_dip: float  # 0 to 1: how far the hands are lowered

    def without(self, *, roll: bool = False) -> "Camera":
        """The same view with less motion, for players whom it makes sick."""
        return _rolled(self, -self.roll) if roll else self


def _rolled(camera: Camera, degrees: float) -> Camera:
    if degrees == 0.0:
        return camera
    up = add_scaled(scale(camera.up, cosine(degrees)), camera.right, -sine(degrees))
    return replace(camera, up=up, right=cross(camera.forward, up), roll=camera.roll + degrees)


def _eased(value: float, wanted: float, rate: float, dt: float) -> float:
    gap = (value - wanted) * exp(-rate * dt)
    return wanted + gap if abs(gap) > 1e-6 else wanted


class Eye:
    """Eases the eye's height through crouches and over steps, and the roll and the hands through moves."""

    def __init__(self) -> None:
        self._height = 0.0
        self._lag = 0.0
        self._roll = 0.0
        self._hand_dip = 0.0
        self._teleports: int | None = None

    def follow(self, player: Sample, character: Character, stepped: float, dt: float) -> tuple[Pose, Camera]:
        """The player's pose and view. `stepped` is the height that steps have added to the pose in this frame."""
        pose, world = player.pose, character._actor.world
        wanted = pose.height - EYE_DEPTH * pose.radius
        if player.teleports != self._teleports:
            self._teleports, self._height, self._lag, stepped = player.teleports, wanted, 0.0, 0.0
            self._roll = self._hand_dip = 0.0
        self._height = _eased(self._height, wanted, CROUCH_RATE, dt)
        roll = WALL_ROLL * pose.shown.get("wall_run.side", 0) + SLIDE_ROLL * (pose.mode == "slide")
        self._roll = _eased(self._roll, 0.0 if world.layout.planar else roll, ROLL_RATE, dt)
        self._hand_dip = _eased(self._hand_dip, float(pose.mode == "vault"), HAND_RATE, dt)
        self._lag = clamp((self._lag + stepped) * exp(-STEP_RATE * dt), -0.5 * pose.height, 0.5 * pose.height)
        eye = add_scaled(pose.position, pose.up, _under_roof(world, pose, self._height - self._lag))
        # The look comes from this frame's input, not the last tick's, so the mouse never lags.
        yaw, pitch = (0.0, 0.0) if world.layout.planar else (character.input.yaw, character.input.pitch)
        ahead = add_scaled(scale(player.north, cosine(yaw)), cross(pose.up, player.north), sine(yaw))
        forward = add_scaled(scale(ahead, cosine(pitch)), pose.up, sine(pitch))
        right = cross(ahead, pose.up)
        if world.layout.planar:
            facing = replace(pose, forward=character.forward, look=character._actor.body.look)
        else:
            facing = replace(pose, forward=ahead, look=forward)
        level = Camera(eye, forward, cross(right, forward), right, FIELD_OF_VIEW, 0.0, self._hand_dip)
        return facing, _rolled(level, self._roll)


def _under_roof(world: World, pose: Pose, height: float) -> float:
    """An eye that is still easing down must not show the inside of a low roof."""
    clearance = EYE_DEPTH * pose.radius
    above = height + clearance - pose.height
    if above <= 1e-6:
        return height
    start = pose.height - pose.radius
    roof = world.cast(add_scaled(pose.position, pose.up, start), scale(pose.up, pose.radius + above), False)
    return height if roof is None else start + max(roof.distance - clearance, 0.0)
