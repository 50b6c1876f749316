"""A bot that runs a parkour course without stopping, and starts each stunt at its mark."""

from collections.abc import Sequence
from math import dist

from footwork.character.input import Input
from footwork.game.bots.steering import Steering
from footwork.game.bots.stride import Stride
from footwork.levels.guide import Stretch
from footwork.view.pose import PlatformPose, Pose

PATIENCE = 8.0  # seconds on one stretch, before its stunt is tried again


class Freerunner:
    def __init__(self, run: Sequence[Stretch]) -> None:
        self._run = run
        self.steering = Steering()
        self._begin(0)

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        if self.steering.teleported(pose, dt):
            self._begin(1 + min(range(len(self._run)), key=lambda index: dist(self._run[index].to, pose.position)))
        elif self._stride.has_passed(pose):
            self._begin(self._index + 1)
        elif self._stride.seconds > PATIENCE:
            self._begin(self._index)
            return self.steering.toward(pose, pose.forward, 0.0, dt)
        return self._stride.go(self.steering, pose, dt)

    def _begin(self, index: int) -> None:
        self._index = index % len(self._run)
        self._stride = Stride(self._run[self._index - 1].to, self._run[self._index])
