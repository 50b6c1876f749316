"""What a character does to get from one footing to another. The scout and the agents run the very same code."""

from typing import Final, final

from footwork.character.actor import Actor
from footwork.character.input import CLIMB, CROUCH, JUMP, Input
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, length, scale, sub, unit, zero
from footwork.motor.volumes import climbable
from footwork.navigation.steering import Gait, floats, mode_of, steer
from footwork.world.mover import Mover

# When it jumps.
NEVER: Final = 0
AT_ONCE: Final = 1
AT_EDGE: Final = 2
# In place of a reach: the stick is let go on leaving the ground, or held all the way.
LET_GO: Final = -1.0
FAR: Final = 1e6
# How it is going.
RUNNING: Final = 0
LANDED: Final = 1
FAILED: Final = 2
# In seconds.
OVERRUN: Final = 0.049  # past an edge, before the jump
LONGEST_RUN_UP: Final = 0.7
LONGEST: Final = 8.0
LONGEST_CLIMB: Final = 30.0
STALL: Final = 0.19
FINDING_FEET: Final = 0.3
UPRIGHT: Final = 0.995  # a cosine


@final
class Manoeuvre:
    """It steers for a point `reach` metres along its way; if `late`, only from the top of its jump.

    `hold` is held throughout. `second` is pressed at the top of each rise or, after a jump from an edge, on falling
    back to that height.
    """

    def __init__(
        self, jump: int, reach: float, hold: int = 0, second: int = 0, late: bool = False, lift: float = 0.0
    ) -> None:
        self.jump = jump
        self.reach = reach
        self.hold = hold
        self.second = second
        self.late = late
        self.lift = lift


@final
class Attempt:
    """One manoeuvre under way. With a `platform`, it steers for the middle of that."""

    def __init__(self, actor: Actor, gait: Gait, manoeuvre: Manoeuvre, start: Vec, way: Vec, platform: int) -> None:
        self._actor = actor
        self._gait = gait
        self._plan = manoeuvre
        self._start = start
        self._way = way
        self._platform = actor.world.mover(platform)
        self._part = part_under(actor)
        self._teleports = actor.moving.teleports
        self._last = actor.moving.position
        self.seconds = 0.0
        self._away = self._down = self._still = 0.0  # seconds since it left, since it landed, and with no motion
        self._left = self._jumped = self._past_top = self._seconded = False
        self._may_second = True

    def input(self) -> Input:
        actor, plan = self._actor, self._plan
        moving = actor.moving
        self._jumped = self._jumped or plan.jump == AT_ONCE or (plan.jump == AT_EDGE and self._away >= OVERRUN)
        buttons = plan.hold | (JUMP if self._jumped else 0) | (plan.second if self._seconded else 0)
        if self.seconds == 0.0 and plan.jump == AT_ONCE:
            buttons &= ~CLIMB if moving.grounded else ~0
        elif self._down > 0.0 or (self._left and moving.grounded):
            buttons = plan.hold
        elif self._left:
            buttons = self._in_air(buttons)
        look = flatten(self._way, moving.up)
        return steer(actor, self._stick(), look, buttons, 0.0 if self._left else plan.lift)

    def _in_air(self, buttons: int) -> int:
        actor, plan = self._actor, self._plan
        moving = actor.moving
        if mode_of(actor) == "ledge":
            return (buttons | JUMP) ^ (actor.state.held & JUMP)
        if dot(moving.velocity, moving.up) > 0.0:
            self._may_second = True
            return buttons & ~CLIMB if self._jumped else buttons
        self._past_top = self._past_top or self._jumped or plan.jump == NEVER
        is_due = plan.jump != AT_EDGE or dot(sub(moving.position, self._start), moving.up) < 0.0
        if plan.second == 0 or not (self._may_second and self._past_top and is_due and self._away > 0.1):
            return buttons
        if actor.state.held & plan.second:
            return buttons & ~plan.second
        self._may_second, self._seconded = False, True
        return buttons | plan.second

    def _stick(self) -> Vec:
        actor, plan, platform = self._actor, self._plan, self._platform
        moving = actor.moving
        if (plan.late and not self._past_top) or (plan.reach == LET_GO and self._left and not moving.grounded):
            return zero()
        if moving.grounded and self._left and dot(moving.lean, moving.up) <= UPRIGHT:
            return zero()
        if platform is not None:
            return self._gait.stick_to_stop(actor, flatten(sub(_middle(platform), moving.position), moving.up))
        if plan.reach in (FAR, LET_GO) or (self._left and moving.grounded):
            return unit(flatten(self._way, moving.up))
        aim = add_scaled(self._start, self._way, plan.reach)
        return self._gait.stick_to_stop(actor, flatten(sub(aim, moving.position), moving.up))

    def progress(self) -> int:
        """Call after each tick."""
        actor, plan, dt = self._actor, self._plan, self._actor.motor.dt
        moving = actor.moving
        self.seconds += dt
        self._still = (
            self._still + dt if length(sub(moving.position, self._last)) < 0.05 * self._gait.speed * dt else 0.0
        )
        self._last = moving.position
        has_gone = moving.teleports != self._teleports or (moving.grounded and part_under(actor) != self._part)
        is_under = plan.hold == CROUCH and not actor.body.has_room(actor.profile.body.height)
        resting = rests(actor) and not is_under
        self._left = self._left or has_gone or not resting
        self._away += dt if self._left else 0.0
        is_upright = dot(moving.lean, moving.up) > UPRIGHT  # and not still turning to another planet
        if self._left and resting and is_upright and not (plan.jump == AT_EDGE and self._away < 2.0 * OVERRUN):
            if is_supported(actor):
                return LANDED
            self._down += dt
        longest = LONGEST_CLIMB if plan.hold in (CLIMB, CROUCH) else LONGEST
        stalled = self._still > (STALL if moving.grounded else 3.0 * STALL)
        late = self.seconds > (longest if self._left else LONGEST_RUN_UP) or self._down > FINDING_FEET
        return FAILED if stalled or late else RUNNING


def rests(actor: Actor) -> bool:
    """Whether it could stay here. In 3D, that isn't on a ladder or under water."""
    moving = actor.moving
    if moving.grounded:
        return moving.rebound == 0.0 and mode_of(actor) != "vault"
    if not floats(actor):
        return False
    return actor.motor.probe.planar or (mode_of(actor) != "climb" and abs(dot(moving.velocity, moving.up)) < 0.3)


def is_supported(actor: Actor) -> bool:
    """It has ground under its middle, or a ladder behind it, and doesn't just hang on by its rim."""
    moving, probe = actor.moving, actor.motor.probe
    if not moving.grounded:
        aside = scale(actor.body.right, 0.6 * probe.radius)
        sides = [add(moving.position, aside), sub(moving.position, aside)]
        return mode_of(actor) != "climb" or None not in [climbable(probe, each) for each in sides]
    start = add_scaled(moving.position, moving.up, 0.5 * probe.radius)
    return probe.cast(start, scale(moving.up, -1.5 * probe.radius - probe.step_height), True) is not None


def part_under(actor: Actor) -> int:
    """The platform that it stands on. What follows no motion counts as fixed."""
    ground = actor.moving.ground
    return ground if ground != STATIC and ground in actor.world.platforms else STATIC


def _middle(platform: Mover) -> Vec:
    return scale(add_scaled(platform.low, platform.high, 1.0), 0.5)
