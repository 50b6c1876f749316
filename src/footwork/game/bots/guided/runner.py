"""A bot that runs a built-in level's route, lap after lap."""

from collections.abc import Sequence
from math import dist

from footwork.character.input import Button, Input
from footwork.game.bots.guided.tour import Tour
from footwork.game.bots.steering import Steering
from footwork.geometry.vector import Vec, add_scaled, dot, flatten, length, scale, sub, unit
from footwork.levels.guide import Waypoint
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
# Seconds on the way to one waypoint, after which the bot has surely been knocked off its route.
TIMEOUT = 20.0


class Runner:
    def __init__(self, level: Level, route: Sequence[Waypoint]) -> None:
        self._level, self._tour = level, Tour(route)
        self.steering = Steering()
        self._jumping = False
        self._waiting = True  # for this waypoint's platform, if it has one
        self._platform_distance = 0.0

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        tour = self._tour
        tour.seconds += dt
        if self.steering.teleported(pose, dt) or tour.seconds > TIMEOUT:
            tour.go_to_nearest(pose.position)
            self._waiting, self._platform_distance = True, 0.0
        if pose.grounded and dist(tour.target.to, pose.position) < ARRIVED:
            tour.advance()
            self._waiting, self._platform_distance = True, 0.0
        waypoint = tour.target
        way = flatten(sub(waypoint.to, pose.position), pose.up)
        if self._waiting and waypoint.wait_for is not None:
            self._waiting = not self._is_docking(*waypoint.wait_for, platforms)
            return self.steering.toward(pose, way, 0.0, dt)
        stops = waypoint.action == "jump" or tour.following.wait_for is not None
        pace = min(length(way) / BRAKING, 1.0) if stops else 1.0
        self._jumping = waypoint.action == "jump" and self._wants_jump(pose, waypoint, way)
        buttons = Button.JUMP if self._jumping else Button.CROUCH if waypoint.action == "crouch" else 0
        return self.steering.toward(pose, way, pace, dt, buttons)

    def _is_docking(self, name: str, dock: Vec, platforms: Sequence[PlatformPose]) -> bool:
        """Only one that is just coming in: one that is already there may be about to leave."""
        before = self._platform_distance
        self._platform_distance = min((dist(at.position, dock) for at in platforms if at.name == name), default=0.0)
        return self._platform_distance < DOCKING <= before

    def _wants_jump(self, pose: Pose, waypoint: Waypoint, way: Vec) -> bool:
        if not pose.grounded:
            # Held for the whole rise, and let go in time for the next press.
            return self._jumping and dot(pose.velocity, pose.up) > -FALLING
        if dot(sub(waypoint.to, pose.position), pose.up) > ARRIVED:
            return length(way) < TAKE_OFF
        ahead = add_scaled(add_scaled(pose.position, unit(way), GAP_AHEAD), pose.up, 0.5)
        return self._level.raycast(ahead, scale(pose.up, -1.0), 1.0) is None
