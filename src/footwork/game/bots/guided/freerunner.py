"""A bot that runs a parkour course without stopping, and starts each action at its mark."""

from collections.abc import Sequence
from math import cos, radians

from footwork.character.input import Button, Input
from footwork.game.bots.guided.tour import Tour
from footwork.game.bots.steering import Steering
from footwork.geometry.vector import Vec, dot, flatten, length, sub, unit
from footwork.levels.guide import Waypoint
from footwork.view.pose import PlatformPose, Pose

# In seconds. Between the jumps of a double jump the button is up for longer than any tick.
FIRST_JUMP, SECOND_JUMP = 0.4, 0.52
# In metres, short of the end.
ARRIVED = 0.3
UNHOOK = 2.5
ON_TARGET = cos(radians(2.0))
# Of full speed, with an eye on an enemy: slow enough to be hit, and fast enough to slide.
WARY_PACE = 0.65
TIMEOUT = 8.0  # seconds on one segment, before its action is tried again


class Segment:
    """The way from one waypoint of a run or a trail to the next. It ends on drawing level with the next."""

    def __init__(self, start: Vec, waypoint: Waypoint) -> None:
        self._start, self.waypoint = start, waypoint
        self.seconds = 0.0
        self._fired = False

    def has_passed(self, pose: Pose) -> bool:
        left = flatten(sub(self.waypoint.to, pose.position), pose.up)
        if self.waypoint.action == "hook":
            return length(left) < UNHOOK
        return dot(left, unit(flatten(sub(self.waypoint.to, self._start), pose.up))) < ARRIVED

    def go(self, steering: Steering, pose: Pose, dt: float) -> Input:
        action = self.waypoint.action
        if action in ("hook", "wall_run", "wall_leap"):  # these need the look
            steering.gaze = None
        wish = self._hook(steering, pose, dt) if action == "hook" else self._run(steering, pose, dt)
        self.seconds += dt
        return wish

    def _run(self, steering: Steering, pose: Pose, dt: float) -> Input:
        way = flatten(sub(self.waypoint.to, pose.position), pose.up)
        wary = steering.gaze is not None and self.waypoint.action == "walk"
        return steering.toward(pose, way, WARY_PACE if wary else 1.0, dt, self._buttons())

    def _buttons(self) -> Button | int:
        action = self.waypoint.action
        if action in ("jump", "wall_leap") or (action == "double_jump" and not FIRST_JUMP < self.seconds < SECOND_JUMP):
            return Button.JUMP
        return Button.CROUCH if action == "slide" else 0

    def _hook(self, steering: Steering, pose: Pose, dt: float) -> Input:
        way = sub(self.waypoint.to, pose.eye)
        self._fired = self._fired or dot(pose.look, unit(way)) > ON_TARGET
        # On the ground it waits for the pull, and in the pull the stick would only bend the line.
        pace = 0.0 if pose.grounded or pose.mode == "hook" else 1.0
        return steering.toward(pose, way, pace, dt, Button.HOOK if self._fired else 0, aims=True)


class Freerunner:
    def __init__(self, run: Sequence[Waypoint]) -> None:
        self._tour, self.steering = Tour(run), Steering()
        self._begin()

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        if teleported := self.steering.teleported(pose, dt):
            self._tour.go_to_nearest(pose.position)
        if teleported or self._segment.has_passed(pose):
            self._tour.advance()
            self._begin()
        elif self._segment.seconds > TIMEOUT:
            self._begin()
            return self.steering.toward(pose, pose.forward, 0.0, dt)
        return self._segment.go(self.steering, pose, dt)

    def _begin(self) -> None:
        self._segment = Segment(self._tour.start, self._tour.target)
