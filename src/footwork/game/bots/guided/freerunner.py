"""A bot that runs a parkour course without stopping, and starts each action at its mark."""

from collections.abc import Sequence

from footwork.character.input import Input
from footwork.game.bots.guided.segment import Segment
from footwork.game.bots.guided.tour import Tour
from footwork.game.bots.steering import Steering
from footwork.levels.guide import Waypoint
from footwork.view.pose import PlatformPose, Pose

TIMEOUT = 8.0  # seconds on one segment, before its action is tried again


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
