"""Walls: sliding down one, jumping off it, and clinging to it while stamina lasts."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import CLIMB, JUMP
from footwork.character.move import Move
from footwork.character.queries.walls import height_regained, wall_toward
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    clamp,
    cross,
    dot,
    flatten,
    is_zero,
    length,
    move_toward,
    scale,
    unit,
    zero,
)
from footwork.state.fields import shown
from footwork.state.settings import setting
from footwork.world.world import Hit

HELD: Final = 0.3  # of the stick, into the wall
TOUCHING: Final = 0.06  # metres
PRESS: Final = 1.0  # m/s into the wall, while clinging
BRAKING: Final = 150.0  # m/s², of a fall that meets a wall
BUFFER: Final = 0.1  # seconds before reaching a wall in which a press still counts
EDGE_TIME: Final = 0.15  # seconds
JUMP_COST: Final = 1.0 / 3.0  # of the stamina, for a jump that gains height on one wall
# The hop over the top of a wall: m/s inward, and for how many seconds.
HOP_SPEED: Final = 3.0
HOP_TIME: Final = 0.15


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class WallSlideSettings:
    speed: float = setting(3.0, 0.0, 1e4)
    jump_reach: float = setting(0.25, 0.0, 100.0)
    jump_away: float = setting(7.0, 0.0, 1e4)
    jump_time: float = setting(0.16, 0.0, 10.0)
    climb_speed: float = setting(2.5, 0.0, 1e4)
    stamina: float = setting(2.0, 0.0, 3600.0)
    climb_one_wall: bool = False


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class WallSlideState:
    normal: Vec = shown((0.0, 0.0, 0.0), 0.05)  # of the wall that it is on
    clinging: bool = shown(False)
    stamina: float = shown(1.0, 0.02)
    buffer_ticks: int = 0
    edge_ticks: int = 0  # left in which a wall by the feet is taken for the ledge that it has just run off
    push: Vec = (0.0, 0.0, 0.0)  # the velocity of a jump or a hop, which can't be steered against
    push_ticks: int = 0
    # The wall that it last jumped off, until it lands; and where, as a hit gives it.
    left_normal: Vec = (0.0, 0.0, 0.0)
    part: int = -1
    local: Vec = (0.0, 0.0, 0.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class WallSlide(Move[WallSlideSettings, WallSlideState]):
    """Sliding down a wall, jumping off it, and clinging to it with `CLIMB` while stamina lasts."""

    name: ClassVar[str] = "wall_slide"
    priority: ClassVar[int] = 22
    Settings: ClassVar[type] = WallSlideSettings
    State: ClassVar[type] = WallSlideState

    def update(self, body: Body, state: WallSlideState) -> None:
        if body.grounded or body.signalled("foothold") or body.signalled("boosted"):
            state.stamina = 1.0 if body.grounded else state.stamina
            state.buffer_ticks, state.push_ticks, state.left_normal = 0, 0, zero()
            state.edge_ticks = body.ticks(EDGE_TIME)
            return
        state.edge_ticks = max(state.edge_ticks - 1, 0)
        state.buffer_ticks = body.ticks(BUFFER) + 1 if body.pressed(JUMP) else max(state.buffer_ticks - 1, 0)
        if state.buffer_ticks > 0 and not body.signalled("no_jump") and _is_slower_than_jump(body):
            wall = self._nearest_wall(body, state.edge_ticks == 0)
            if wall is not None:
                self._jump(body, state, wall)
        if state.push_ticks > 0:
            state.push_ticks -= 1
            way = unit(state.push)
            body.velocity = add_scaled(body.velocity, way, max(length(state.push) - dot(body.velocity, way), 0.0))
            body.signal("no_steering")

    def claims(self, body: Body, state: WallSlideState) -> bool:
        if body.signalled("launched") or body.signalled("boosted"):
            state.buffer_ticks = 0
            return False
        clinging = body.held(CLIMB) and state.stamina > 0.0 and self.settings.stamina > 0.0
        normal = body.wall_normal if is_zero(state.normal) else state.normal
        if clinging:
            if (body.grounded and _rise(body) <= 0.0) or state.push_ticks > 0 or _is_shooting_up(body, state):
                return False
            way = scale(normal, -1.0) if not is_zero(normal) else body.facing if is_zero(body.stick) else body.stick
        elif body.grounded or dot(body.stick, normal) > -HELD or dot(body.velocity, body.up) > 0.0:
            return False
        else:
            way = scale(normal, -1.0)
        # A wall that moves has made this tick's motion already.
        reach = TOUCHING + max(dot(add(body.velocity, body.carry), unit(way)), 0.0) * body.dt
        wall = wall_toward(body, way, reach, state.clinging and clinging)
        if wall is None:
            if state.clinging and clinging and _rise(body) > 0.0:
                self._hop(body, state)
            return False
        state.normal, state.clinging, state.push_ticks = wall.normal, clinging, 0
        body.leave_ground()
        body.carry_with(wall)
        return True

    def steer(self, body: Body, state: WallSlideState) -> None:
        settings, up = self.settings, body.up
        body.face(scale(state.normal, -1.0))
        if state.clinging:
            state.stamina = max(state.stamina - body.dt / settings.stamina, 0.0)
            across = zero() if body.planar else scale(flatten(body.right, state.normal), body.input.move[0])
            way = move_toward(zero(), add_scaled(across, up, _rise(body)), 1.0)
            body.velocity = add_scaled(scale(way, settings.climb_speed), state.normal, -PRESS)
            climbed = max(dot(body.velocity, up), 0.0) * body.dt  # which is earned, and not regained
            state.local = body.localize(state.part, add_scaled(body.locate(state.part, state.local), up, climbed))
            return
        excess = dot(body.velocity, up) + settings.speed
        body.scale_gravity(0.0)
        body.walk()
        body.velocity = add_scaled(body.velocity, up, clamp(-excess, -body.gravity * body.dt, BRAKING * body.dt))

    def leave(self, body: Body, state: WallSlideState) -> None:
        if state.clinging and state.push_ticks == 0 and not (body.signalled("launched") or body.signalled("boosted")):
            body.velocity = scale(body.up, min(dot(body.velocity, body.up), 0.0))
        state.normal, state.clinging = zero(), False

    def _nearest_wall(self, body: Body, by_feet: bool) -> Hit | None:
        best, reach = None, self.settings.jump_reach
        for degrees in range(0, 360, 180 if body.planar else 45):
            way = add_scaled(
                scale(body.right, cosine(float(degrees))), cross(body.up, body.right), sine(float(degrees))
            )
            wall = wall_toward(body, way, reach, by_feet)
            if wall is not None and (best is None or wall.distance < best.distance):
                best = wall
        return best

    def _jump(self, body: Body, state: WallSlideState, wall: Hit) -> None:
        regained = height_regained(body, wall.normal, state.left_normal, state.part, state.local)
        if regained > 0.0 and state.clinging:
            state.stamina = max(state.stamina - JUMP_COST, 0.0)
        if regained == 0.0 or state.clinging or self.settings.climb_one_wall:
            regained, state.left_normal = 0.0, wall.normal
            state.part, state.local = wall.part, body.localize(wall.part, body.center)
        state.push, state.push_ticks = scale(wall.normal, self.settings.jump_away), body.ticks(self.settings.jump_time)
        state.buffer_ticks = 0
        body.carry_with(wall)
        body.velocity = add(flatten(body.velocity, wall.normal), state.push)
        body.face(wall.normal)
        body.signal("wall_jump", 1 + int(1000.0 * regained))  # the jump gives it its height, less these millimetres

    def _hop(self, body: Body, state: WallSlideState) -> None:
        state.push, state.push_ticks = scale(state.normal, -HOP_SPEED), body.ticks(HOP_TIME)
        body.velocity = add_scaled(state.push, body.up, body.launch_speed(1.2 * body.settings.radius))


def _rise(body: Body) -> float:
    return body.lift if body.planar or body.lift != 0.0 else body.input.move[1]


def _is_shooting_up(body: Body, state: WallSlideState) -> bool:
    """A grab would waste the best part of a jump or a launch."""
    return dot(body.velocity, body.up) > 0.5 * body.jump_speed > 0.0 and not state.clinging


def _is_slower_than_jump(body: Body) -> bool:
    return body.jump_speed > (dot(add(body.velocity, body.carry), body.up) if body.launched else 0.0)
