"""A bot for a tour of planets, in 2D or 3D."""

from collections.abc import Sequence
from math import cos, dist, radians

from footwork.character.input import Button, Input
from footwork.game.bots.guided.tour import Tour
from footwork.game.bots.steering import Steering, easing_in
from footwork.geometry.vector import dot, flatten, length, sub, unit
from footwork.levels.guide import Waypoint
from footwork.view.pose import PlatformPose, Pose

# In metres.
ON_PAD, PASSING = 0.35, 1.0
BRAKING = 2.0
STILL = 0.5  # metres a second
ON_TARGET = cos(radians(3.0))
# In seconds.
BLAST_DELAY = 0.08  # after a jump
TAKE_OFF = 0.3
TIMEOUT = 6.0


class Astronaut:
    def __init__(self, tour: Sequence[Waypoint]) -> None:
        self._tour = Tour(tour)
        self.steering = Steering()
        self._flown: float | None = None  # seconds since the launch

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        tour = self._tour
        tour.seconds += dt
        landed = self._flown is not None and self._flown > TAKE_OFF and pose.grounded
        if self.steering.teleported(pose, dt) or landed or tour.seconds > TIMEOUT:
            tour.rejoin(pose.position)
            self._flown = None
        stops = tour.following.action != "walk"
        if tour.target.action == "walk" and dist(tour.target.to, pose.position) < (ON_PAD if stops else PASSING):
            tour.advance()
        if tour.target.action != "walk":
            return self._launch(dt, pose)
        way = sub(tour.target.to, pose.position)
        pace = easing_in(length(way), BRAKING if stops else PASSING, dt)
        return self.steering.toward(pose, flatten(way, pose.up), pace, dt)

    def _launch(self, dt: float, pose: Pose) -> Input:
        action, back = self._tour.target.action, unit(sub(self._tour.start, self._tour.target.to))
        if self._flown is not None:
            self._flown += dt
        elif pose.grounded and length(pose.velocity) < STILL:
            aimed = pose.shown.get("blast.ready", False) and dot(pose.look, back) > ON_TARGET
            self._flown = 0.0 if action == "hop" or aimed else None
        buttons = Button(0)
        if self._flown is not None and action != "blast":
            buttons |= Button.JUMP
        if self._flown is not None and action != "hop" and (action == "blast" or self._flown + dt > BLAST_DELAY):
            buttons |= Button.BLAST
        if action == "hop" or (self._flown or 0.0) > TAKE_OFF:
            return self.steering.toward(pose, pose.forward, 0.0, dt, buttons)
        return self.steering.toward(pose, back, 0.0, dt, buttons, aims=True)
