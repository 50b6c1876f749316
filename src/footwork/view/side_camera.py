"""The camera of a planar level. It follows a pose, and never feeds back into the simulation."""

from dataclasses import dataclass
from math import atan2, cos, degrees, dist, radians, sin

from footwork.character.profile import Profile
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    clamp,
    dot,
    highest,
    lerp,
    lowest,
    move_toward,
    offset,
    scale,
    sub,
)
from footwork.view.easing import eased
from footwork.view.pose import Pose
from footwork.world.level import Level, layout_of

Pair = tuple[float, float]
ORIGIN = (0.0, 0.0, 0.0)

# The view is as high as this many bodies or this many jumps, and higher for moves that reach far.
BODIES, JUMPS = 10.0, 4.5
OVERHEAD = 2.2  # times as high, for a level seen from above
FAR_REACHING = {"blast": 1.3, "bow": 1.25, "hook": 1.25}
# Per second.
FOLLOW_RATE, LEAD_RATE, TURN_RATE = 6.0, 2.0, 10.0
LEAD_TIME = 0.35  # seconds of running that it looks ahead
ROPE_LEAD = 0.4  # of the way to what it hangs from
# Shares of the view's height.
RAISE = 0.06
FOOTROOM = 0.2  # the least that is shown under the player
MAX_LEAD = 0.15
BOW_LEAD = 0.25  # at full draw
LEASH = 0.42  # the furthest that the player gets from the middle, however fast


@dataclass(frozen=True, slots=True)
class Frame:
    """What is in view. A place on the screen is (right, down) from its middle, in heights of the screen."""

    center: Vec
    angle: float  # degrees by which its up is counter-clockwise from +Y
    height: float  # metres
    aspect: float

    @property
    def right(self) -> Vec:
        return (cos(radians(self.angle)), sin(radians(self.angle)), 0.0)

    @property
    def up(self) -> Vec:
        return (-sin(radians(self.angle)), cos(radians(self.angle)), 0.0)

    @property
    def bounds(self) -> tuple[Vec, Vec]:
        across, along, _ = (0.5 * self.height * abs(each) for each in self.right)
        half = (self.aspect * across + along, self.aspect * along + across, 0.0)
        return sub(self.center, half), add(self.center, half)

    def to_screen(self, point: Vec) -> Pair:
        way = sub(point, self.center)
        return dot(way, self.right) / self.height, -dot(way, self.up) / self.height

    def to_world(self, place: Pair) -> Vec:
        return add(self.center, scale(self.direction(place), self.height))

    def direction(self, way: Pair) -> Vec:
        """In the world, of a way across the screen."""
        return add_scaled(scale(self.right, way[0]), self.up, -way[1])


def angle_of(up: Vec) -> float:
    """As a `Frame` counts it."""
    return degrees(atan2(-up[0], up[1]))


def shortest(turn: float) -> float:
    """The same turn, from -180 degrees to 180."""
    return (turn + 180.0) % 360.0 - 180.0


def view_height(profile: Profile) -> float:
    moves = profile.moves
    jump: float = getattr(moves["jump"].settings, "height", 0.0) if "jump" in moves else 0.0
    if "fly" in moves:
        return OVERHEAD * BODIES * profile.body.height
    widening = max([1.0, *[factor for name, factor in FAR_REACHING.items() if name in moves]])
    return widening * max(BODIES * profile.body.height, min(JUMPS * jump, 4.0 * BODIES * profile.body.height))


class SideCamera:
    def __init__(self, level: Level) -> None:
        self._level_angle = angle_of(level.up)
        self._frame: Frame | None = None
        self.dead_zone, self.lead_time, self.bounded = 0.0, LEAD_TIME, True
        self._player = self._lead = self._focus = ORIGIN
        self._low, self._high = level.bounds
        self.fit(level)

    def fit(self, level: Level) -> None:
        """Make room for all that it now has. What it has lost still counts, so that digging doesn't move the view."""
        layout, (low, high) = layout_of(level), level.bounds
        # Where down can change, there is no floor or side to stop at.
        self._is_fenced = not layout.fields and self._level_angle == 0.0
        self._low, self._high = lowest(self._low, low), highest(self._high, high)
        for volume in (*layout.volumes, *layout.climbables):
            self._low, self._high = lowest(self._low, volume.low), highest(self._high, volume.high)

    def follow(self, player: Pose, height: float, aspect: float, turns: bool, dt: float) -> Frame:
        """With `turns`, the player's up is the screen's."""
        last, angle = self._frame, angle_of(player.up) if turns else self._level_angle
        # From a respawn out of sight it cuts, since a pan would be a blur.
        if last is None or dist(player.position, self._player) > LEASH * height:
            last, self._lead = None, ORIGIN
        self._player = player.position
        body = add_scaled(player.position, player.up, player.radius)  # which a crouch doesn't move
        zone, overhead = 0.0 if last is None else self.dead_zone, bool(player.shown.get("fly.on"))
        focus, self._focus = self._focus, highest(lowest(self._focus, offset(body, zone)), offset(body, -zone))
        if zone == 0.0 or focus != self._focus:  # within the dead zone nothing moves, the lead included
            self._lead = _eased(self._lead, _lead(player, height, self.lead_time), LEAD_RATE, dt)
        center = add_scaled(add(self._focus, self._lead), player.up, 0.0 if overhead else RAISE * height)
        if self._is_fenced and self.bounded:
            center = self._fenced(center, body, height, aspect, overhead)
        if last is not None:
            center = _eased(last.center, center, FOLLOW_RATE, dt)
            angle = shortest(eased(last.angle, last.angle + shortest(angle - last.angle), TURN_RATE, dt))
        frame = Frame(center, angle, height, aspect)
        right, down = frame.to_screen(player.center)
        is_within = self._is_fenced and self.bounded and self._low[0] <= body[0] <= self._high[0]
        is_fenced_in = (
            is_within and min(body[0] - self._low[0], self._high[0] - body[0]) < (0.5 - LEASH) * height * aspect
        )
        across, along = (0.5 if is_fenced_in else LEASH) * aspect, LEASH
        beyond = (right - clamp(right, -across, across), down - clamp(down, -along, along))
        self._frame = Frame(frame.to_world(beyond), angle, height, aspect)
        return self._frame

    def _fenced(self, center: Vec, body: Vec, height: float, aspect: float, overhead: bool) -> Vec:
        """It doesn't show what is beside or under the level. From the side, the sky above is worth seeing."""
        half = min(height * aspect, self._high[0] - self._low[0]) / 2.0
        x = clamp(center[0], self._low[0] + half, self._high[0] - half)
        if overhead:
            half = min(height, self._high[1] - self._low[1]) / 2.0
            return (x, clamp(center[1], self._low[1] + half, self._high[1] - half), 0.0)
        floor = min(self._low[1], body[1] - FOOTROOM * height)
        return (x, max(center[1], floor + 0.5 * height), 0.0)


def _lead(player: Pose, height: float, seconds: float) -> Vec:
    if player.shown.get("fly.on"):
        return move_toward(ORIGIN, scale(player.velocity, seconds), MAX_LEAD * height)
    if player.shown.get("bow.drawing"):
        return scale(player.look, BOW_LEAD * height * player.shown["bow.charge"])
    if player.mode == "rope" and player.rope:
        return move_toward(ORIGIN, scale(sub(player.rope[-2], player.center), ROPE_LEAD), MAX_LEAD * height)
    ahead = clamp(seconds * dot(player.velocity, player.forward), -MAX_LEAD * height, MAX_LEAD * height)
    return scale(player.forward, ahead)


def _eased(point: Vec, wanted: Vec, rate: float, dt: float) -> Vec:
    return lerp(point, wanted, eased(0.0, 1.0, rate, dt))
