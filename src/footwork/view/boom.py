"""The third-person camera's boom: walls shorten it at once, and it eases back out."""

from dataclasses import dataclass
from math import atan2, cos, degrees, hypot, radians, sin, tan
from typing import Protocol

from footwork.character.input import AIM, BLAST, FIRE, HOOK, Input, buttons_of
from footwork.geometry.vector import Vec, add, add_scaled, cross, dot, length, scale, sub, unit
from footwork.view.easing import eased
from footwork.view.pose import Pose
from footwork.world.world import Hit

EXTEND_RATE = 5.0  # per second
WIDEST = 21.0 / 9.0  # the picture whose near plane is kept clear
MARGIN = 0.002  # metres
AIM_RANGE = 1000.0
AIMING = FIRE | AIM | HOOK | BLAST
# Seconds for which the aim is still turned after the button, since a bow shoots as it is let go.
AIM_TIME = 0.25


class Raycast(Protocol):
    def __call__(
        self, origin: Vec, direction: Vec, reach: float, *, radius: float = 0.0, characters: bool = False
    ) -> Hit | None: ...


@dataclass(frozen=True, slots=True)
class Sight:
    """The player's own view, unrolled. `north` is where its yaw counts from."""

    pose: Pose
    eye: Vec
    north: Vec


class Boom:
    def __init__(self) -> None:
        self.raycast: Raycast | None = None  # of the world as it is drawn
        self.aims = False
        self._sight: Sight | None = None
        self._time = self._aimed_until = 0.0
        self._placed_at = -1e9
        self._shares = [1.0, 1.0]  # of the way to the shoulder, and back from there
        self._off_axis = (0.0, 0.0)  # metres right of the eye's line, and over it

    def follow(self, sight: Sight, dt: float, cuts: bool = False) -> None:
        """Once a frame."""
        self._sight, self._time = sight, self._time + dt
        if cuts:
            self._placed_at = -1e9

    def end(self, forward: Vec, right: Vec, fov: float, arm: Vec, near: float) -> Vec:
        """Where the camera goes. `arm` is how far right of the eye, over it and behind it that should be."""
        sight, elapsed, self._placed_at = self._sight, self._time - self._placed_at, self._time
        assert sight is not None
        pose, (aside, over, back) = sight.pose, arm
        # A ball round the camera holds its near plane. It starts from the head, where there is room for it.
        radius = near * hypot(1.0, tan(radians(fov) / 2.0) * hypot(1.0, WIDEST))
        at = add_scaled(pose.position, pose.up, pose.height - pose.radius)
        at = self._toward(at, sub(sight.eye, at), radius)[0]
        for index, span in enumerate([add_scaled(scale(right, aside), pose.up, over), scale(forward, -back)]):
            free = self._toward(at, span, radius)[1]
            self._shares[index] = min(free, eased(self._shares[index], free, EXTEND_RATE, elapsed))
            at = add_scaled(at, span, self._shares[index])
        self._off_axis = (dot(sub(at, sight.eye), right), dot(sub(at, sight.eye), cross(right, forward)))
        return at

    def _toward(self, start: Vec, span: Vec, radius: float) -> tuple[Vec, float]:
        """How far the ball gets, as a point and as a share."""
        reach = length(span)
        hit = self.raycast(start, span, reach, radius=radius) if self.raycast and reach > 1e-9 else None
        share = 1.0 if hit is None else max(hit.distance - MARGIN, 0.0) / reach
        return add_scaled(start, span, share), share

    def aimed(self, wish: Input) -> Input:
        """The input, turned so that the eye looks at what is in the middle of the picture. It walks as before."""
        if buttons_of(wish) & AIMING:
            self._aimed_until = self._time + AIM_TIME
        sight, (aside, over), in_use = self._sight, self._off_axis, self.aims and self._placed_at == self._time
        if not (in_use and sight and self.raycast and self._time < self._aimed_until) or hypot(aside, over) < 1e-6:
            return wish
        up, yaw, pitch = sight.pose.up, radians(wish.yaw), radians(wish.pitch)
        ahead = unit(add_scaled(scale(sight.north, cos(yaw)), cross(up, sight.north), sin(yaw)))
        forward, right = add_scaled(scale(ahead, cos(pitch)), up, sin(pitch)), cross(ahead, up)
        # From abreast of the player, so that nothing behind it is aimed at.
        offset = add_scaled(scale(right, aside), cross(right, forward), over)
        start = add(sight.eye, offset)
        hit = self.raycast(start, forward, AIM_RANGE, characters=True)
        if hit is not None and hit.character == sight.pose.id:
            hit = self.raycast(add_scaled(hit.point, forward, MARGIN), forward, AIM_RANGE, characters=True)
        way = sub(add_scaled(start, forward, AIM_RANGE) if hit is None else hit.point, sight.eye)
        turn, (across, onward) = atan2(dot(way, right), dot(way, ahead)), wish.move
        return Input(
            (across * cos(turn) - onward * sin(turn), across * sin(turn) + onward * cos(turn)),
            yaw=wish.yaw - degrees(turn),
            pitch=degrees(atan2(dot(way, up), hypot(dot(way, right), dot(way, ahead)))),
            buttons=buttons_of(wish),
            lift=wish.lift,
            slot=wish.slot,
        )
