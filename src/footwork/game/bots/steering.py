"""Turns the wish to go somewhere into a stick and a look."""

from math import atan2, copysign, cos, degrees, dist, exp, radians, sin

from footwork.character.input import Button, Input
from footwork.geometry.vector import Vec, clamp, cross, dot, flatten, length
from footwork.view.pose import Pose, is_planar

# Per second.
TURN_RATE = 5.0
AIM_RATE = 14.0
PITCH = -10.0
NEAR = 0.7  # metres: a nearer target isn't worth turning to
# Metres that a pose may move in a frame beyond what its speed explains.
TELEPORT = 1.5
FRAME_REACH = 20.0  # metres a second, which is well over any walk


class Steering:
    def __init__(self) -> None:
        self._yaw = 0.0
        self._pitch = PITCH
        self._aim = 0.0
        self._last: Pose | None = None
        self.gaze: Vec | None = None  # a way to look, in place of the way that it goes

    def teleported(self, pose: Pose, dt: float) -> bool:
        """Call once a frame. The first pose counts as a teleport."""
        last, self._last = self._last, pose
        if last is None:
            return True
        return dist(last.position, pose.position) > TELEPORT + max(length(last.velocity), length(pose.velocity)) * dt

    def toward(
        self, pose: Pose, way: Vec, pace: float, dt: float, buttons: Button | int = 0, *, aims: bool = False
    ) -> Input:
        """The look turns smoothly, and the stick makes up the difference, so the path is straight at once.

        One that `aims` turns faster, and looks up or down along the way too.
        """
        aimed = way if aims else self.gaze
        if is_planar(pose):
            across = dot(way, right_of(pose))
            return self.sideways((copysign(pace, across) if across else 0.0, 0.0), buttons, aim=aimed or way)
        look = way if aimed is None else aimed
        ease = 1.0 - exp(-(TURN_RATE if aimed is None else AIM_RATE) * dt)
        turn = _bearing(pose, look) * ease if length(look) > NEAR else 0.0
        self._yaw += turn
        pitch = PITCH if aimed is None else degrees(atan2(dot(aimed, pose.up), length(flatten(aimed, pose.up))))
        self._pitch += (pitch - self._pitch) * ease
        rest = radians(_bearing(pose, way) - turn)
        return Input((-sin(rest) * pace, cos(rest) * pace), yaw=self._yaw, pitch=self._pitch, buttons=buttons)

    def sideways(
        self, stick: tuple[float, float], buttons: Button | int = 0, *, aim: Vec | None = None, slot: int = 0
    ) -> Input:
        """For a planar level. With nothing to aim at, it looks the way that it last went."""
        look = aim or self.gaze or (stick[0], 0.0, 0.0)
        if any(look):
            self._aim = degrees(atan2(look[1], look[0]))
        return Input(stick, buttons=buttons, aim=self._aim, slot=slot)


def easing_in(distance: float, braking: float, dt: float) -> float:
    """The stick for stopping at a place that far along it. A slow frame brakes sooner, or it would overshoot."""
    return clamp(distance / max(braking, FRAME_REACH * dt), -1.0, 1.0)


def right_of(pose: Pose) -> Vec:
    """Where the stick's right leads in a planar level."""
    return (pose.up[1], -pose.up[0], 0.0)


def _bearing(pose: Pose, way: Vec) -> float:
    """Degrees to the left. Relative to the pose, because a turning platform turns the frame that yaw is measured in."""
    return degrees(atan2(dot(way, cross(pose.up, pose.forward)), dot(way, pose.forward)))
