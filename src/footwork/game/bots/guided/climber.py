"""A bot for a planar tour of fences."""

from collections.abc import Sequence

from footwork.character.input import Button, Input
from footwork.game.bots.guided.tour import Tour
from footwork.game.bots.steering import Steering, easing_in
from footwork.geometry.vector import Vec, length, sub, unit
from footwork.levels.guide import Waypoint
from footwork.view.pose import PlatformPose, Pose

# In metres.
ARRIVED = 0.25
BRAKING = 0.6
CAUGHT = 1.5  # from the end of a leap, sideways
# In seconds. Jump is pressed afresh in each round, in case the leap caught the fence that it left.
JUMP_HELD, JUMP_ROUND = 0.5, 1.0
TIMEOUT = 6.0


class Climber:
    def __init__(self, tour: Sequence[Waypoint]) -> None:
        self._tour = Tour(tour)
        self.steering = Steering()

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        tour = self._tour
        tour.seconds += dt
        if self.steering.teleported(pose, dt) or tour.seconds > TIMEOUT:
            tour.rejoin(pose.position)
        elif self._has_arrived(pose, sub(tour.target.to, pose.position)):
            tour.advance()
        way = sub(tour.target.to, pose.position)
        across = easing_in(way[0], BRAKING, dt)
        if tour.target.action == "walk":
            return self.steering.sideways((across, 0.0))
        if tour.target.action == "climb":
            return self.steering.sideways(unit(way)[:2], Button.CLIMB)
        jump = Button.JUMP if tour.seconds % JUMP_ROUND < JUMP_HELD else 0
        return self.steering.sideways((across, 0.0), Button.CLIMB | jump)

    def _has_arrived(self, pose: Pose, way: Vec) -> bool:
        action = self._tour.target.action
        if action == "leap":
            return (pose.grounded or pose.mode == "climb") and abs(way[0]) < CAUGHT
        stands_there = pose.grounded and abs(way[0]) < ARRIVED and (action == "walk" or abs(way[1]) < 2.0 * ARRIVED)
        return stands_there or (action == "climb" and length(way) < ARRIVED)
