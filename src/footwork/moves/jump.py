"""Jumping, with its kindnesses: coyote time, the buffer, a shorter jump on release, and air jumps."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import JUMP
from footwork.character.move import Move
from footwork.geometry.vector import add_scaled, dot, flatten, is_zero, length, scale, unit
from footwork.state.settings import setting


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class JumpSettings:
    height: float = setting(1.2, 0.0, 1e4)
    air_jumps: int = setting(0, 0.0, 1000.0)
    coyote_time: float = setting(0.1, 0.0, 10.0)
    buffer_time: float = setting(0.2, 0.0, 10.0)
    release_keep: float = setting(0.5, 0.0, 1.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class JumpState:
    coyote_ticks: int = 0  # left in which the ground still counts
    buffer_ticks: int = 0  # left in which a press still counts
    air_jumps_used: int = 0
    rising: bool = False  # from a jump whose button hasn't been let go


@mypyc_attr(allow_interpreted_subclasses=True)
class Jump(Move[JumpSettings, JumpState]):
    """A jump, with coyote time, a buffer for early presses, a shorter jump on release, and air jumps."""

    name: ClassVar[str] = "jump"
    priority: ClassVar[int] = 5  # last, so that any move can take the press
    Settings: ClassVar[type] = JumpSettings
    State: ClassVar[type] = JumpState

    def update(self, body: Body, state: JumpState) -> None:
        settings = self.settings
        if body.signalled("thrown"):  # its speed isn't the jump's to cut, nor to replace
            state.rising, state.coyote_ticks = False, 0
        if state.rising:
            self._cut_short(body, state)
        if body.grounded or body.signalled("foothold"):
            state.coyote_ticks, state.air_jumps_used = body.ticks(settings.coyote_time) + 1, 0
        if body.signalled("air_jumps"):
            state.coyote_ticks, state.air_jumps_used = 0, settings.air_jumps - body.signalled("air_jumps")
        if body.pressed(JUMP):
            state.buffer_ticks = body.ticks(settings.buffer_time) + 1
        if state.buffer_ticks > 0 and not body.signalled("no_jump") and body.has_room(body.settings.height):
            if state.coyote_ticks > 0:
                self._launch(body, state)
            elif body.pressed(JUMP) and state.air_jumps_used < settings.air_jumps:
                state.air_jumps_used += 1
                self._turn_to_stick(body)
                self._launch(body, state)
        state.coyote_ticks = max(state.coyote_ticks - 1, 0)
        state.buffer_ticks = max(state.buffer_ticks - 1, 0)

    def _launch(self, body: Body, state: JumpState) -> None:
        body.velocity = add_scaled(flatten(body.velocity, body.up), body.up, self._launch_speed(body))
        body.leave_ground()
        state.coyote_ticks, state.buffer_ticks, state.rising = 0, 0, True
        body.signal("launched")
        body.emit("jump")

    def _launch_speed(self, body: Body) -> float:
        return body.launch_speed(self.settings.height)

    def _turn_to_stick(self, body: Body) -> None:
        body.drop_carry()
        if not is_zero(body.stick):
            body.velocity = scale(unit(body.stick), length(flatten(body.velocity, body.up)))

    def _cut_short(self, body: Body, state: JumpState) -> None:
        upward = dot(body.velocity, body.up)
        own = 0.0 < upward <= self._launch_speed(body)  # any more came from another move, and isn't the jump's to cut
        if own and not body.held(JUMP):
            body.velocity = add_scaled(body.velocity, body.up, upward * (self.settings.release_keep - 1.0))
        state.rising = own and body.held(JUMP)
