"""A bot that runs a parkour course without stopping, and starts each stunt at its mark."""

from collections.abc import Sequence
from math import cos, dist, radians

from footwork.character.body import EYE_DEPTH
from footwork.character.input import Button, Input
from footwork.game.bots.steering import Steering
from footwork.geometry.vector import Vec, add_scaled, dot, flatten, length, sub, unit
from footwork.levels.guide import Stretch, Stunt
from footwork.view.pose import PlatformPose, Pose

# In seconds. Between the jumps of a double jump the button is up for longer than any tick.
FIRST_JUMP, SECOND_JUMP = 0.4, 0.52
PATIENCE = 8.0  # on one stretch, before its stunt is tried again
# In metres, short of the end of a stretch.
ARRIVED = 0.3
UNHOOK = 2.5
ON_TARGET = cos(radians(2.0))


class Freerunner:
    def __init__(self, run: Sequence[Stretch]) -> None:
        self._run = run
        self._steering = Steering()
        self._begin(0)

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        self._seconds += dt
        if self._steering.teleported(pose, dt):
            self._begin(1 + min(range(len(self._run)), key=lambda index: dist(self._run[index].to, pose.position)))
        elif self._has_passed(pose):
            self._begin(self._index + 1)
        elif self._seconds > PATIENCE:
            self._begin(self._index)
            return self._steering.toward(pose, pose.forward, 0.0, dt)
        stretch = self._run[self._index]
        if stretch.stunt == "hook":
            return self._hook(pose, stretch.to, dt)
        way = flatten(sub(stretch.to, pose.position), pose.up)
        return self._steering.toward(pose, way, 1.0, dt, self._buttons(stretch.stunt))

    def _begin(self, index: int) -> None:
        self._index = index % len(self._run)
        self._seconds = 0.0
        self._fired = False

    def _has_passed(self, pose: Pose) -> bool:
        before, stretch = self._run[self._index - 1], self._run[self._index]
        left = flatten(sub(stretch.to, pose.position), pose.up)
        if stretch.stunt == "hook":
            return length(left) < UNHOOK
        return dot(left, unit(flatten(sub(stretch.to, before.to), pose.up))) < ARRIVED

    def _buttons(self, stunt: Stunt) -> Button | int:
        if stunt == "jump" or (stunt == "double_jump" and not FIRST_JUMP < self._seconds < SECOND_JUMP):
            return Button.JUMP
        return Button.CROUCH if stunt == "slide" else 0

    def _hook(self, pose: Pose, target: Vec, dt: float) -> Input:
        way = sub(target, add_scaled(pose.position, pose.up, pose.height - EYE_DEPTH * pose.radius))
        self._fired = self._fired or dot(pose.look, unit(way)) > ON_TARGET
        # On the ground it waits for the pull, and in the pull the stick would only bend the line.
        pace = 0.0 if pose.grounded or pose.mode == "hook" else 1.0
        return self._steering.toward(pose, way, pace, dt, Button.HOOK if self._fired else 0, aims=True)
