"""Jumping, with its kindnesses: coyote time, the buffer, a shorter jump on release, corners, and air jumps."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import JUMP
from footwork.character.move import Move
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, length, scale, unit, zero
from footwork.state.settings import setting

LIFT_MEMORY: Final = 0.1  # seconds
STOPPING: Final = 0.95  # of the last tick's speed: a platform that has less has stopped within the tick


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class JumpSettings:
    height: float = setting(1.2, 0.0, 1e4)
    air_jumps: int = setting(0, 0.0, 1000.0)
    coyote_time: float = setting(0.1, 0.0, 10.0)
    buffer_time: float = setting(0.2, 0.0, 10.0)
    release_keep: float = setting(0.5, 0.0, 1.0)
    corner: float = setting(0.0, 0.0, 100.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class JumpState:
    coyote_ticks: int = 0  # left in which the ground still counts
    buffer_ticks: int = 0  # left in which a press still counts
    air_jumps_used: int = 0
    rising: bool = False  # from a jump whose button hasn't been let go
    gain: float = 1e9  # the upward speed that it added to a launch's
    bounced: bool = False  # the last ground was bouncy, and a bounce is no more to be slowed than a launch
    lift_part: int = -1  # the platform that has just moved under it
    lift_ticks: int = 0  # left in which that platform's speed counts
    lift_velocity: Vec = (0.0, 0.0, 0.0)
    last_carry: Vec = (0.0, 0.0, 0.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Jump(Move[JumpSettings, JumpState]):
    """A jump, with coyote time, a buffer for early presses, a shorter jump on release, and air jumps."""

    name: ClassVar[str] = "jump"
    priority: ClassVar[int] = 5  # last, so that any move can take the press
    Settings: ClassVar[type] = JumpSettings
    State: ClassVar[type] = JumpState

    def update(self, body: Body, state: JumpState) -> None:
        settings = self.settings
        if body.signalled("boosted"):  # its speed isn't the jump's to cut, nor to replace
            state.rising, state.coyote_ticks = False, 0
        if state.rising:
            self._cut_short(body, state)
        if body.grounded or body.signalled("foothold"):
            state.bounced = body.surface.bounce > 0.0
            state.coyote_ticks, state.air_jumps_used = body.ticks(settings.coyote_time) + 1, 0
        if body.signalled("air_jumps"):
            state.coyote_ticks, state.air_jumps_used = 0, settings.air_jumps - body.signalled("air_jumps")
        if body.ground >= 0 or state.lift_ticks > 0:
            _remember_lift(body, state)
        if body.pressed(JUMP):
            state.buffer_ticks = body.ticks(settings.buffer_time) + 1
        if body.signalled("wall_jump"):
            self._launch(body, state, "wall_jump")
        elif state.buffer_ticks > 0 and self._may_jump(body, state):
            if state.coyote_ticks > 0:
                self._launch(body, state, "jump")
            elif body.pressed(JUMP) and state.air_jumps_used < settings.air_jumps:
                state.air_jumps_used += 1
                self._turn_to_stick(body)
                self._launch(body, state, "jump")
        if settings.corner > 0.0:  # and one who has only just run off an edge gets across a small gap
            body.slip_corners(settings.corner, state.coyote_ticks > 0 and body.lift >= 0.0)
        state.coyote_ticks = max(state.coyote_ticks - 1, 0)
        state.buffer_ticks = max(state.buffer_ticks - 1, 0)

    def _may_jump(self, body: Body, state: JumpState) -> bool:
        upward = dot(add(body.velocity, body.carry), body.up)
        if (body.launched or state.bounced) and not body.grounded and upward >= self._launch_speed(body):
            return False
        return not body.signalled("no_jump") and body.has_room(body.settings.height)

    def _launch(self, body: Body, state: JumpState, kind: str) -> None:
        shortfall = max(body.signalled("wall_jump") - 1, 0) / 1000.0
        speed, up, rode = body.launch_speed(max(self.settings.height - shortfall, 0.0)), body.up, body.grounded
        state.gain = max(speed - max(dot(body.velocity, up), 0.0), 0.0) if body.launched or state.bounced else speed
        body.velocity = add_scaled(flatten(body.velocity, up), up, speed)
        body.leave_ground()
        if rode and dot(body.carry, up) < 0.0:  # the platform has already taken it down for this tick
            body.nudge(scale(up, -dot(body.carry, up) * body.dt))
        carry = state.lift_velocity if state.lift_ticks > 0 and state.coyote_ticks > 0 else body.carry
        body.carry = flatten(carry, up) if dot(carry, up) < 0.0 else carry
        state.coyote_ticks, state.buffer_ticks, state.rising = 0, 0, True
        body.signal("launched")
        body.signal("jumped")
        body.emit(kind)

    def _launch_speed(self, body: Body) -> float:
        return body.launch_speed(self.settings.height)

    def _turn_to_stick(self, body: Body) -> None:
        body.drop_carry()
        if not is_zero(body.stick):
            turned = scale(unit(body.stick), length(flatten(body.velocity, body.up)))
            body.velocity = add_scaled(turned, body.up, dot(body.velocity, body.up)) if body.launched else turned

    def _cut_short(self, body: Body, state: JumpState) -> None:
        upward = dot(body.velocity, body.up)
        own = 0.0 < upward <= self._launch_speed(body)  # any more came from another move, and isn't the jump's to cut
        if own and not body.held(JUMP):
            body.velocity = add_scaled(
                body.velocity, body.up, min(upward, state.gain) * (self.settings.release_keep - 1.0)
            )
        state.rising = own and body.held(JUMP)


def _remember_lift(body: Body, state: JumpState) -> None:
    carry, last = body.carry, state.last_carry
    state.lift_ticks = max(state.lift_ticks - 1, 0)
    if body.grounded and body.ground != state.lift_part:
        state.lift_part, state.lift_ticks, last = body.ground, 0, zero()
    if body.ground >= 0 and not is_zero(carry):
        stopping = dot(carry, last) > 0.0 and length(carry) < STOPPING * length(last)
        state.lift_velocity, state.lift_ticks = last if stopping else carry, body.ticks(LIFT_MEMORY) + 1
    state.last_carry = carry if body.ground >= 0 else zero()
