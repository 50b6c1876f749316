"""A bot for any level that is planar, or whose down varies. It keeps going, and turns away from what it can't pass."""

from collections.abc import Sequence
from math import ceil, cos, dist, radians, sin, sqrt
from random import Random

from footwork.character.input import Button, Input
from footwork.character.profile import Profile
from footwork.game.bots.steering import Steering, right_of
from footwork.geometry.vector import Vec, add_scaled, cross, dot, flatten, length, scale, sub, unit, zero
from footwork.view.pose import PlatformPose, Pose
from footwork.world.level import Level, layout_of
from footwork.world.world import World

# In metres.
MARGIN = 0.35  # kept from edges and hazards
STEP = 0.4  # between the places where it looks for ground
DROP = 8.0
PROGRESS = 0.5
STILL = 0.5  # metres a second
MOST_STEPS = 12
# In seconds.
JUMP_AFTER, TURN_AFTER = 0.25, 1.5  # without progress
REST = 0.1  # between jumps
WHIMS = (3.0, 7.0)  # between the jumps that it makes for no reason, which find ledges and other planets


class Wanderer:
    def __init__(self, level: Level, seed: int, profile: Profile) -> None:
        self._world = World(layout_of(level))
        for mover in self._world.movers:
            mover.solid = False
        self._planar = level.planar
        self._hazards = [volume for volume in layout_of(level).volumes if volume.kind == "hazard"]
        self._random = Random(seed)
        self.steering = Steering()
        walk, jump = profile.moves.get("walk"), profile.moves.get("jump")
        self._speed: float = walk.settings.speed if walk else 0.0
        self._stopping: float = self._speed**2 / (2.0 * max(walk.settings.braking, 1.0)) if walk else 0.0
        self._rise_time = sqrt(2.0 * jump.settings.height / max(profile.body.gravity, 1.0)) if jump else 0.0
        self._side = -1.0 if seed % 2 else 1.0  # in a planar level
        self._heading = zero()
        self._mark = zero()  # where it last made progress
        self._stalled = 0.0
        self._leaping = False  # toward ground that it has seen
        self._since_jump = self._rise_time + REST
        self._whim = self._random.uniform(*WHIMS)

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        self._since_jump += dt
        self._stalled += dt
        self._whim -= dt
        if length(flatten(sub(pose.position, self._mark), pose.up)) > PROGRESS:
            self._mark, self._stalled = pose.position, 0.0
        heading = unit(flatten(self._heading, pose.up))
        self._heading = scale(right_of(pose), self._side) if self._planar else heading if any(heading) else pose.forward
        pace = 1.0
        if self._stalled > TURN_AFTER:
            self._turn(pose)
        elif pose.grounded:
            pace = self._look_ahead(pose)
        elif not self._leaping and not self._has_ground(pose, pose.radius + MARGIN + 2.0 * self._stopping):
            pace = 0.0  # there may be nothing behind the obstacle that it jumped at
        jump = Button.JUMP if self._since_jump < self._rise_time else 0
        return self.steering.toward(pose, self._heading, pace, dt, jump)

    def _look_ahead(self, pose: Pose) -> float:
        """Jumps or turns if it should, and returns its pace."""
        edge = pose.radius + MARGIN
        self._leaping = self._leaping and self._since_jump < REST
        if self._is_safe(pose, edge, edge + self._stopping):
            if self._stalled > JUMP_AFTER or (self._whim < 0.0 and self._can_land(pose)):
                self._jump()
        elif self._can_land(pose):
            if not self._is_safe(pose, edge, edge):
                self._leaping = True
                self._jump()
        else:
            if length(pose.velocity) < STILL:
                self._turn(pose)
            return 0.0
        return 1.0

    def _can_land(self, pose: Pose) -> bool:
        """From a jump at full speed, with room to stop after it."""
        if dot(pose.velocity, self._heading) < 0.9 * self._speed:
            return False
        reach, edge = 2.0 * self._rise_time * self._speed, pose.radius + MARGIN
        return self._is_safe(pose, max(reach - edge, edge), reach + edge + self._stopping)

    def _jump(self) -> None:
        if self._since_jump > self._rise_time + REST:
            self._since_jump, self._whim = 0.0, self._random.uniform(*WHIMS)

    def _turn(self, pose: Pose) -> None:
        angle = radians(self._random.uniform(100.0, 260.0))
        self._heading = add_scaled(scale(self._heading, cos(angle)), cross(pose.up, self._heading), sin(angle))
        self._side, self._stalled = -self._side, 0.0

    def _is_safe(self, pose: Pose, near: float, far: float) -> bool:
        steps = min(ceil((far - near) / STEP), MOST_STEPS)
        return all(self._has_ground(pose, near + (far - near) * step / max(steps, 1)) for step in range(steps + 1))

    def _has_ground(self, pose: Pose, distance: float) -> bool:
        """Whether there is ground that far ahead, or a wall before it, with no hazard on the way down."""
        ahead = scale(self._heading, distance)
        wall = self._world.cast(pose.center, ahead, False)
        above = add_scaled(pose.center, ahead, 1.0) if wall is None else add_scaled(wall.point, wall.normal, 0.05)
        ground = self._world.cast(above, scale(self._down_at(above, pose), DROP), True)
        if ground is None:
            return False
        heights = [0.05 + 0.25 * step for step in range(int(4.0 * dist(above, ground.point)) + 1)]
        points = [add_scaled(ground.point, pose.up, height) for height in heights]
        return not any(hazard.holds(point) for hazard in self._hazards for point in points)

    def _down_at(self, point: Vec, pose: Pose) -> Vec:
        """Where the ground curves away, down isn't what it is here."""
        gravity = self._world.layout.gravity
        up = gravity.up(gravity.enter(point, gravity.enter(pose.center, ())), point)
        return scale(up if dot(up, pose.up) > 0.0 else pose.up, -1.0)
