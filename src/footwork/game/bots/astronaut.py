"""A bot for a tour of planets, in 2D or 3D."""

from collections.abc import Sequence
from math import cos, dist, radians

from footwork.character.input import Button, Input
from footwork.game.bots.itinerary import Itinerary
from footwork.game.bots.steering import Steering, easing_in
from footwork.geometry.vector import dot, flatten, length, sub, unit
from footwork.levels.guide import Stage
from footwork.view.pose import PlatformPose, Pose

# In metres.
ON_PAD, PASSING = 0.35, 1.0
BRAKING = 2.0
STILL = 0.5  # metres a second
ON_TARGET = cos(radians(3.0))
# In seconds.
BLAST_DELAY = 0.08  # after a jump
TAKE_OFF = 0.3
PATIENCE = 6.0


class Astronaut:
    def __init__(self, tour: Sequence[Stage]) -> None:
        self._plan = Itinerary(tour)
        self.steering = Steering()
        self._flown: float | None = None  # seconds since the launch

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        plan = self._plan
        plan.seconds += dt
        landed = self._flown is not None and self._flown > TAKE_OFF and pose.grounded
        if self.steering.teleported(pose, dt) or landed or plan.seconds > PATIENCE:
            plan.rejoin(pose.position)
            self._flown = None
        stops = plan.following.feat != "walk"
        if plan.stage.feat == "walk" and dist(plan.stage.to, pose.position) < (ON_PAD if stops else PASSING):
            plan.advance()
        if plan.stage.feat != "walk":
            return self._launch(dt, pose)
        way = sub(plan.stage.to, pose.position)
        pace = easing_in(length(way), BRAKING if stops else PASSING, dt)
        return self.steering.toward(pose, flatten(way, pose.up), pace, dt)

    def _launch(self, dt: float, pose: Pose) -> Input:
        feat, back = self._plan.stage.feat, unit(sub(self._plan.start, self._plan.stage.to))
        if self._flown is not None:
            self._flown += dt
        elif pose.grounded and length(pose.velocity) < STILL:
            aimed = pose.shown.get("blast.ready", False) and dot(pose.look, back) > ON_TARGET
            self._flown = 0.0 if feat == "hop" or aimed else None
        buttons = Button(0)
        if self._flown is not None and feat != "blast":
            buttons |= Button.JUMP
        if self._flown is not None and feat != "hop" and (feat == "blast" or self._flown + dt > BLAST_DELAY):
            buttons |= Button.BLAST
        if feat == "hop" or (self._flown or 0.0) > TAKE_OFF:
            return self.steering.toward(pose, pose.forward, 0.0, dt, buttons)
        return self.steering.toward(pose, back, 0.0, dt, buttons, aims=True)
