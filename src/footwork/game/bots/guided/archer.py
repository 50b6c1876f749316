"""A bot for a planar tour on the rope."""

from collections.abc import Sequence
from math import copysign, dist, sqrt

from footwork.character.input import Button, Input
from footwork.character.profile import Profile
from footwork.game.bots.guided.tour import Tour
from footwork.game.bots.steering import Steering, easing_in
from footwork.geometry.vector import Vec, length, sub
from footwork.levels.guide import Waypoint
from footwork.view.pose import PlatformPose, Pose

ROPE_SLOT = 1
# In metres.
ARRIVED = 0.15
BRAKING = 0.5
DOCKED = 1.0
RIDING_LENGTH = 5.0
ON_TOP, NEAR_END = 0.3, 1.0
# In seconds. A press in the rope's cooldown does nothing, so a button is pressed afresh in each round.
HELD, ROUND = 0.2, 0.3
TIMEOUT = 30.0


class Archer:
    def __init__(self, tour: Sequence[Waypoint], profile: Profile) -> None:
        self._tour = Tour(tour)
        self.steering = Steering()
        bow, rope, jump = (profile.moves[name].settings for name in ("bow", "rope", "jump"))
        self._gravity = profile.body.gravity
        self._arrow_speed: float = bow.max_speed
        self._arrow_gravity: float = bow.gravity_share * self._gravity
        self._boost: float = rope.jump_share * sqrt(2.0 * self._gravity * jump.height)
        self._letting_go = False
        self._jumped = 0.0  # seconds for which it has been trying to jump off

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        tour, roped = self._tour, pose.mode == "rope"
        tour.seconds += dt
        self._letting_go = self._letting_go or tour.seconds > TIMEOUT
        if self.steering.teleported(pose, dt) or (self._letting_go and pose.grounded and not roped):
            tour.rejoin(pose.position)
            self._letting_go = False
        if tour.target.action == "walk" and pose.grounded and abs(tour.target.to[0] - pose.position[0]) < ARRIVED:
            tour.advance()
        if tour.target.action == "walk" or self._letting_go:
            across = easing_in(tour.target.to[0] - pose.position[0], BRAKING, dt)
            jump = Button.JUMP if roped and self._jumped % ROUND < HELD else 0
            self._jumped = self._jumped + dt if roped else 0.0
            return self.steering.sideways((across, 0.0), jump, slot=ROPE_SLOT)
        if not roped:
            return self._shoot(pose, platforms)
        self._letting_go = self._is_across(pose)
        return self.steering.sideways(self._stick(pose), slot=ROPE_SLOT)

    def _shoot(self, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        waypoint = self._tour.target
        if pose.shown.get("bow.drawing"):
            docked = any(dist(each.position, waypoint.anchor) <= DOCKED for each in platforms)
            fire = (waypoint.action == "ride" and not docked) or pose.shown["bow.charge"] < 1.0
        else:
            fire = not pose.rope and self._tour.seconds % ROUND < HELD
        aim = self._aim(sub(waypoint.anchor, pose.eye))
        return self.steering.sideways((0.0, 0.0), Button.FIRE if fire else 0, aim=aim, slot=ROPE_SLOT)

    def _aim(self, way: Vec) -> Vec:
        """Above the mark, by as much as the arrow will fall."""
        aim = way
        for _ in range(3):
            seconds = length(aim) / self._arrow_speed
            aim = (way[0], way[1] + 0.5 * self._arrow_gravity * seconds * seconds, 0.0)
        return aim

    def _stick(self, pose: Pose) -> tuple[float, float]:
        action = self._tour.target.action
        if action == "haul":
            return (0.0, 1.0)
        if action == "ride":
            return (0.0, 1.0 if pose.shown["rope.length"] > RIDING_LENGTH else 0.0)
        # Pushing the way that it is already going pumps up a swing that fell short.
        return (self._heading if pose.grounded else copysign(1.0, pose.velocity[0]), 0.0)

    @property
    def _heading(self) -> float:
        return copysign(1.0, self._tour.target.to[0] - self._tour.start[0])

    def _is_across(self, pose: Pose) -> bool:
        """Whether it stands on the far side, or would land there by jumping off now."""
        (x, y, _), (end, floor, _) = pose.position, self._tour.target.to
        if pose.grounded:
            return abs(y - floor) < ON_TOP and (end - x) * self._heading < NEAR_END
        rise = pose.velocity[1] + self._boost
        spare = rise * rise + 2.0 * self._gravity * (y - floor)
        if spare < 0.0 or (self._tour.target.action == "haul" and y < floor):
            return False
        landing = x + pose.velocity[0] * (rise + sqrt(spare)) / self._gravity
        return (landing - end) * self._heading > 0.0
