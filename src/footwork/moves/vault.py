"""Vaulting: a jump in front of a ledge goes up onto it, and comes out at the speed that it went in."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import JUMP
from footwork.character.move import Move
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, length, scale, sub, unit
from footwork.state.fields import shown
from footwork.state.settings import setting

CLEARANCE: Final = 0.03  # metres over the ledge
RISING_SHARE: Final = 0.6  # of the time; the rest is only forward
RUN_UP_MEMORY: Final = 0.25  # seconds
HINT_INTERVAL: Final = 0.05  # seconds; looking on every tick would be a sixth of the preset's cost
GRACE: Final = 0.002  # metres on each limit of height


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class VaultSettings:
    reach: float = setting(0.7, 0.01, 1000.0)
    min_height: float = setting(0.5, 0.01, 1000.0)
    max_height: float = setting(1.7, 0.01, 1000.0)
    duration: float = setting(0.2, 0.0, 100.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class VaultState:
    possible: bool = shown(False)
    progress: float = shown(0.0, 0.02)
    ticks_left: int = 0
    part: int = 0  # the ledge, as a hit gives it
    local: Vec = (0.0, 0.0, 0.0)
    ahead: Vec = (0.0, 0.0, 0.0)  # from the start to the ledge, horizontally
    height: float = 0.0  # of the ledge over the start
    lift: float = 0.0  # and of the top of the path
    exit_velocity: Vec = (0.0, 0.0, 0.0)
    blocked_ticks: int = 0
    hint_ticks: int = 0  # until `possible` is next looked at, if nobody jumps


@mypyc_attr(allow_interpreted_subclasses=True)
class Vault(Move[VaultSettings, VaultState]):
    """A jump in front of a ledge goes up onto it, and keeps its speed."""

    name: ClassVar[str] = "vault"
    priority: ClassVar[int] = 40
    Settings: ClassVar[type] = VaultSettings
    State: ClassVar[type] = VaultState

    def update(self, body: Body, state: VaultState) -> None:
        if body.signalled("thrown"):
            state.progress, state.ticks_left = 0.0, 0
        if state.progress == 1.0:
            body.velocity, state.progress = state.exit_velocity, 0.0
        if state.ticks_left > 0 and not body.holds(state.part):
            self.leave(body, state)
        wanted = body.held(JUMP) or body.pressed(JUMP)
        state.hint_ticks = max(state.hint_ticks - 1, 0)
        if state.ticks_left == 0:
            self._note_run_up(body, state)
            if wanted or state.hint_ticks == 0:
                state.possible, state.hint_ticks = self._find_ledge(body, state), body.ticks(HINT_INTERVAL)
        if state.possible and wanted:
            state.possible, state.ticks_left = False, self._ticks(body)
            body.consume(JUMP)
        if state.ticks_left > 0:
            body.signal("no_jump")
            body.signal("no_fire")

    def claims(self, body: Body, state: VaultState) -> bool:
        return state.ticks_left > 0

    def steer(self, body: Body, state: VaultState) -> None:
        state.ticks_left -= 1
        state.progress = progress = 1.0 - float(state.ticks_left) / float(self._ticks(body))
        rising = min(progress / RISING_SHARE, 1.0)
        # It ends a little under the ledge's top, so that the last tick lands.
        height = state.lift * rising * (2.0 - rising) if state.ticks_left > 0 else state.height - CLEARANCE
        target = add_scaled(body.locate(state.part, state.local), state.ahead, progress * progress - 1.0)
        body.leave_ground()
        body.drop_carry()
        body.velocity = scale(sub(add_scaled(target, body.up, height - state.height), body.position), 1.0 / body.dt)

    def leave(self, body: Body, state: VaultState) -> None:
        if state.ticks_left > 0:  # it has been cut short
            body.velocity, state.progress, state.ticks_left = state.exit_velocity, 0.0, 0

    def _note_run_up(self, body: Body, state: VaultState) -> None:
        """A fast character meets the wall before the ledge is in reach, so its speed is remembered for a moment."""
        state.blocked_ticks = 0 if is_zero(body.wall_normal) else state.blocked_ticks + 1
        if not 0 < state.blocked_ticks <= body.ticks(RUN_UP_MEMORY):
            state.exit_velocity = flatten(body.velocity, body.up)

    def _ticks(self, body: Body) -> int:
        return max(body.ticks(self.settings.duration), 2)

    def _find_ledge(self, body: Body, state: VaultState) -> bool:
        settings, up, down, radius = self.settings, body.up, scale(body.up, -1.0), body.settings.radius
        stick = body.stick
        heading = body.facing if is_zero(stick) else unit(stick)
        ahead, top = scale(heading, settings.reach), max(body.settings.height, settings.max_height + GRACE)
        ledge = body.raycast(add_scaled(add(body.position, ahead), up, top), down, top - settings.min_height + GRACE)
        if ledge is None or not body.walkable(ledge.normal) or top - ledge.distance > settings.max_height + GRACE:
            return False
        height = top - ledge.distance
        # A slope or a stair is as high ahead, but has ground just in front of the body too.
        near = add_scaled(add_scaled(body.position, heading, 0.9 * radius), up, height + CLEARANCE)
        if body.raycast(near, down, settings.min_height + CLEARANCE - GRACE) is not None:
            return False
        tilt = length(flatten(ledge.normal, up)) / dot(ledge.normal, up)
        lift = scale(up, height + CLEARANCE + 2.0 * radius * tilt)
        if not body.has_room(body.settings.height) or body.sweep(body.position, lift) is not None:
            return False
        if body.sweep(add(body.position, lift), ahead) is not None:
            return False
        state.part, state.local, state.ahead, state.height, state.lift = (
            ledge.part,
            ledge.local,
            ahead,
            height,
            length(lift),
        )
        return True
