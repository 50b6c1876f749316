"""Running along any wall. Its direction is taken afresh from the wall on each tick, so it follows curves."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import JUMP
from footwork.character.move import Move
from footwork.character.queries.walls import height_regained
from footwork.geometry.trig import sine
from footwork.geometry.vector import Vec, add_scaled, cross, dot, flatten, is_zero, length, scale, unit, zero
from footwork.state.fields import shown
from footwork.state.settings import setting
from footwork.world.world import Hit

REACH: Final = 0.4  # metres from the capsule at which the wall still holds
CLING: Final = 2.0  # m/s toward the wall, which closes the gap on the outside of a curve
OVERHANG: Final = -0.02  # a normal that points down more than this is a ceiling's
SAME_WALL: Final = 0.7  # the cosine of the most that one facet turns from the last
HELD: Final = 0.1  # of the stick


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class WallRunSettings:
    min_speed: float = setting(3.0, 0.01, 1e4)
    max_angle: float = setting(45.0, 0.0, 89.0)
    min_height: float = setting(1.0, 0.0, 1000.0)
    braking: float = setting(5.0, 0.0, 1e6)
    steer_into_wall: bool = False
    jump_height: float = setting(1.2, 0.0, 1e4)
    jump_away: float = setting(7.0, 0.0, 1e4)
    jump_time: float = setting(0.2, 0.0, 10.0)
    air_jumps: int = setting(1, 0.0, 1000.0)
    coyote_time: float = setting(0.1, 0.0, 10.0)
    cooldown: float = setting(0.5, 0.0, 1000.0)
    climb_one_wall: bool = False


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class WallRunState:
    side: int = shown(0)  # 1 with the wall on the right, -1 on the left, 0 when not running
    normal: Vec = (0.0, 0.0, 0.0)  # of the wall being run, or last run
    speed: float = 0.0
    waiting: bool = False  # it has touched the wall, but is still rising from the ground
    push_ticks: int = 0  # left in which a jump's push can't be steered against
    coyote_ticks: int = 0  # left in which the wall can be jumped off
    cooldown_ticks: int = 0  # left in which it isn't caught again
    part: int = -1
    # The wall that it last jumped off, until it lands; and where, as a hit gives it.
    left_normal: Vec = (0.0, 0.0, 0.0)
    left_part: int = -1
    left_local: Vec = (0.0, 0.0, 0.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class WallRun(Move[WallRunSettings, WallRunState]):
    """Running along any wall, and jumping off it."""

    name: ClassVar[str] = "wall_run"
    priority: ClassVar[int] = 25
    Settings: ClassVar[type] = WallRunSettings
    State: ClassVar[type] = WallRunState

    def update(self, body: Body, state: WallRunState) -> None:
        if body.grounded:
            state.coyote_ticks, state.cooldown_ticks, state.push_ticks, state.waiting = 0, 0, 0, False
            state.left_normal = zero()
            return
        if body.signalled("boosted"):
            state.left_normal = zero()
        if body.signalled("thrown"):
            state.coyote_ticks, state.cooldown_ticks = 0, body.ticks(self.settings.cooldown) + 1
        if state.coyote_ticks > 0 and body.pressed(JUMP) and not body.signalled("no_jump"):
            self._jump(body, state)
        if state.push_ticks > 0:
            state.push_ticks -= 1
            body.signal("no_steering")
        state.coyote_ticks, state.cooldown_ticks = max(state.coyote_ticks - 1, 0), max(state.cooldown_ticks - 1, 0)

    def claims(self, body: Body, state: WallRunState) -> bool:
        if body.grounded or body.signalled("thrown"):
            return False
        return self._goes_on(body, state) if state.side != 0 else self._starts(body, state)

    def enter(self, body: Body, state: WallRunState) -> None:
        state.side = _side(body, state.normal)
        state.speed = length(flatten(body.velocity, body.up))

    def steer(self, body: Body, state: WallRunState) -> None:
        state.speed = max(body.run_speed, state.speed - self.settings.braking * body.dt)
        state.coyote_ticks = body.ticks(self.settings.coyote_time) + 1
        running = scale(_along(body, state.normal), state.speed)
        body.velocity = add_scaled(running, _outward(body, state.normal), -CLING)

    def leave(self, body: Body, state: WallRunState) -> None:
        state.side, state.cooldown_ticks = 0, body.ticks(self.settings.cooldown)
        outward = _outward(body, state.normal)
        body.velocity = add_scaled(body.velocity, outward, max(-dot(body.velocity, outward), 0.0))  # no more clinging

    def _starts(self, body: Body, state: WallRunState) -> bool:
        touched = state.normal if state.waiting and is_zero(body.wall_normal) else body.wall_normal
        state.waiting = False
        if is_zero(touched) or body.input.move[1] <= HELD:
            return False
        wall = _wall_toward(body, touched)
        if wall is None or (state.cooldown_ticks > 0 and dot(wall.normal, state.normal) > SAME_WALL):
            return False
        looks_along = abs(dot(body.forward, _outward(body, wall.normal))) <= sine(self.settings.max_angle) + 1e-4
        if not (looks_along and self._holds(body, state, wall, wall.normal)):
            return False
        # A jump from beside the wall gains some height first, or the run would be at the ankles.
        rising = dot(body.velocity, body.up) > 0.0
        state.waiting = (
            rising
            and body.raycast(body.center, scale(body.up, -1.0), 0.5 * body.height + self.settings.min_height)
            is not None
        )
        return not state.waiting

    def _goes_on(self, body: Body, state: WallRunState) -> bool:
        # Inside a curve the next facet is met before it is alongside.
        met = dot(body.wall_normal, state.normal) > SAME_WALL
        wall = _wall_toward(body, body.wall_normal if met else state.normal)
        if wall is None or dot(wall.normal, state.normal) <= SAME_WALL or _side(body, wall.normal) != state.side:
            return False
        return self._holds(body, state, wall, state.normal)

    def _holds(self, body: Body, state: WallRunState, wall: Hit, last_normal: Vec) -> bool:
        """Whether the player is fast enough and asks for it. If so, this is now the wall."""
        leaning = -dot(body.stick, _outward(body, wall.normal)) > HELD
        running = dot(body.stick, _along(body, wall.normal)) > HELD and not self.settings.steer_into_wall
        if not (leaning or running) or dot(body.velocity, _along(body, last_normal)) < self.settings.min_speed:
            return False
        state.normal, state.part = wall.normal, wall.part
        body.carry_with(wall)
        return True

    def _jump(self, body: Body, state: WallRunState) -> None:
        settings, outward = self.settings, _outward(body, state.normal)
        along = flatten(flatten(body.velocity, body.up), outward)
        regained = height_regained(body, state.normal, state.left_normal, state.left_part, state.left_local)
        if regained == 0.0 or settings.climb_one_wall:
            regained, state.left_normal = 0.0, state.normal
            state.left_part, state.left_local = state.part, body.localize(state.part, body.center)
        upward = body.launch_speed(max(settings.jump_height - regained, 0.0))
        body.velocity = add_scaled(add_scaled(along, outward, settings.jump_away), body.up, upward)
        state.side, state.coyote_ticks, state.cooldown_ticks = 0, 0, body.ticks(settings.cooldown) + 1
        state.push_ticks = body.ticks(settings.jump_time)
        body.consume(JUMP)
        if regained <= settings.jump_height:
            body.signal("air_jumps", settings.air_jumps)
        body.signal("jumped")
        body.emit("wall_jump")


def _wall_toward(body: Body, normal: Vec) -> Hit | None:
    """The runnable face beside the body. A ray finds it, because a round contact would lead on round corners."""
    radius = body.settings.radius
    reach = radius + REACH + dot(normal, body.up) * (0.5 * body.height - radius)
    hit = body.raycast(body.center, scale(normal, -1.0), reach)
    return None if hit is None or body.walkable(hit.normal) or dot(hit.normal, body.up) < OVERHANG else hit


def _outward(body: Body, normal: Vec) -> Vec:
    return unit(flatten(normal, body.up))


def _side(body: Body, normal: Vec) -> int:
    return 1 if dot(normal, body.right) < 0.0 else -1


def _along(body: Body, normal: Vec) -> Vec:
    """Horizontally, the way the player faces."""
    return scale(cross(_outward(body, normal), body.up), float(_side(body, normal)))
