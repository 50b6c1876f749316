"""A bot that runs a built-in level's route, lap after lap."""

from collections.abc import Sequence
from math import dist

from footwork.character.input import Button, Input
from footwork.game.bots.steering import Steering
from footwork.geometry.vector import Vec, add_scaled, dot, flatten, length, scale, sub, unit
from footwork.levels.guide import Leg
from footwork.view.pose import PlatformPose, Pose
from footwork.world.level import Level

# In metres.
ARRIVED = 0.4
BRAKING = 1.0
DOCKING = 0.25
TAKE_OFF = 2.2  # before a target that is higher up
GAP_AHEAD = 0.3
# Metres a second. Not zero, which is what a smoothed pose shows as a jump starts.
FALLING = 0.5
# Seconds on one leg, after which the bot has surely been knocked off its route.
PATIENCE = 20.0


class Runner:
    def __init__(self, level: Level, route: Sequence[Leg]) -> None:
        self._level = level
        self._route = route
        self.steering = Steering()
        self._jumping = False
        self._index = 0
        self._seconds = 0.0  # on this leg
        self._waiting = True  # for this leg's platform, if it has one
        self._platform_distance = 0.0

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        self._seconds += dt
        if self.steering.teleported(pose, dt) or self._seconds > PATIENCE:
            self._begin(self._nearest_leg(pose))
        if self._has_arrived(pose):
            self._begin(self._index + 1)
        leg = self._route[self._index]
        way = flatten(sub(leg.to, pose.position), pose.up)
        if self._waiting and leg.wait_for is not None:
            self._waiting = not self._is_docking(*leg.wait_for, platforms)
            return self.steering.toward(pose, way, 0.0, dt)
        stops = leg.how == "jump" or self._route[(self._index + 1) % len(self._route)].wait_for is not None
        pace = min(length(way) / BRAKING, 1.0) if stops else 1.0
        self._jumping = leg.how == "jump" and self._wants_jump(pose, leg, way)
        buttons = Button.JUMP if self._jumping else Button.CROUCH if leg.how == "crouch" else 0
        return self.steering.toward(pose, way, pace, dt, buttons)

    def _begin(self, index: int) -> None:
        self._index = index % len(self._route)
        self._seconds = 0.0
        self._waiting = True
        self._platform_distance = 0.0

    def _nearest_leg(self, pose: Pose) -> int:
        on_foot = [index for index, leg in enumerate(self._route) if leg.wait_for is None]
        return min(on_foot, key=lambda index: dist(self._route[index].to, pose.position))

    def _has_arrived(self, pose: Pose) -> bool:
        return pose.grounded and dist(self._route[self._index].to, pose.position) < ARRIVED

    def _is_docking(self, name: str, dock: Vec, platforms: Sequence[PlatformPose]) -> bool:
        """Only one that is just coming in: one that is already there may be about to leave."""
        before = self._platform_distance
        self._platform_distance = min((dist(at.position, dock) for at in platforms if at.name == name), default=0.0)
        return self._platform_distance < DOCKING <= before

    def _wants_jump(self, pose: Pose, leg: Leg, way: Vec) -> bool:
        if not pose.grounded:
            # Held for the whole rise, and let go in time for the next press.
            return self._jumping and dot(pose.velocity, pose.up) > -FALLING
        if dot(sub(leg.to, pose.position), pose.up) > ARRIVED:
            return length(way) < TAKE_OFF
        ahead = add_scaled(add_scaled(pose.position, unit(way), GAP_AHEAD), pose.up, 0.5)
        return self._level.raycast(ahead, scale(pose.up, -1.0), 1.0) is None
