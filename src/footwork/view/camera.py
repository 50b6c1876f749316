"""The first-person camera. It follows the simulation at the frame rate, and never feeds back into it."""

from dataclasses import dataclass, replace
from math import exp

from footwork.character.character import Character
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add_scaled, clamp, cross, scale
from footwork.view.pose import Pose, Sample
from footwork.world.world import World

FIELD_OF_VIEW = 75.0
# The eye is this many radii below the top of the capsule.
EYE_DEPTH = 0.45
# Per second: how fast the eye catches up with a crouch, and with a step.
CROUCH_RATE = 14.0
STEP_RATE = 16.0


@dataclass(frozen=True, slots=True)
class Camera:
    """`forward`, `up` and `right` are the view's own axes. `fov` is vertical, in degrees."""

    eye: Vec
    forward: Vec
    up: Vec
    right: Vec
    fov: float


class Eye:
    """Eases the eye's height through crouches and over steps."""

    def __init__(self) -> None:
        self._height = 0.0
        self._lag = 0.0
        self._teleports: int | None = None

    def follow(self, player: Sample, character: Character, stepped: float, dt: float) -> tuple[Pose, Camera]:
        """The player's pose and view. `stepped` is the height that steps have added to the pose in this frame."""
        pose, world = player.pose, character._actor.world
        wanted = pose.height - EYE_DEPTH * pose.radius
        if player.teleports != self._teleports:
            self._teleports, self._height, self._lag, stepped = player.teleports, wanted, 0.0, 0.0
        self._height = wanted + (self._height - wanted) * exp(-CROUCH_RATE * dt)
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
        return facing, Camera(eye, forward, cross(right, forward), right, FIELD_OF_VIEW)


def _under_roof(world: World, pose: Pose, height: float) -> float:
    """An eye that is still easing down must not show the inside of a low roof."""
    clearance = EYE_DEPTH * pose.radius
    above = height + clearance - pose.height
    if above <= 1e-6:
        return height
    start = pose.height - pose.radius
    roof = world.cast(add_scaled(pose.position, pose.up, start), scale(pose.up, pose.radius + above), False)
    return height if roof is None else start + max(roof.distance - clearance, 0.0)
