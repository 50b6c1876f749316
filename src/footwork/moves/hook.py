"""The hook: its head flies to what is under the crosshair, and then pulls the character there."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import HOOK
from footwork.character.move import Move
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add_scaled, dot, flatten, is_zero, length, move_toward, scale, sub, unit
from footwork.state.fields import sequence
from footwork.state.settings import setting

# Closing in at less than this share of the pull's speed is being blocked.
BLOCKED: Final = 0.25


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class HookSettings:
    head_speed: float = setting(50.0, 0.1, 1e5)
    range: float = setting(50.0, 0.1, 1e5)
    speed: float = setting(17.0, 0.1, 1e4)
    stop_distance: float = setting(1.0, 0.0, 1000.0)
    steer_angle: float = setting(10.0, 0.0, 45.0)
    steer_time: float = setting(0.4, 0.001, 100.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class HookState:
    head: tuple[Vec, ...] = sequence((0.0, 0.0, 0.0), 1, precision=0.02)  # empty while it is stowed
    direction: Vec = (0.0, 0.0, 0.0)  # of the flight, and then of the pull as it began
    distance: float = 0.0  # flown, and then left to pull
    attached: bool = False
    part: int = 0  # what it holds, as a hit gives it
    local: Vec = (0.0, 0.0, 0.0)
    sway: Vec = (0.0, 0.0, 0.0)  # the stick's right and up, as far as they have built


@mypyc_attr(allow_interpreted_subclasses=True)
class Hook(Move[HookSettings, HookState]):
    """`HOOK` shoots a head that pulls the character to where it lands."""

    name: ClassVar[str] = "hook"
    priority: ClassVar[int] = 30
    Settings: ClassVar[type] = HookSettings
    State: ClassVar[type] = HookState

    def update(self, body: Body, state: HookState) -> None:
        if body.pressed(HOOK):
            self._fire(body, state)
        if not state.head:
            return
        torn = state.attached and (body.signalled("thrown") or not body.holds(state.part, state.local))
        if torn or not body.held(HOOK):
            self._stow(body, state)
        elif state.attached:
            self._follow(body, state)
        else:
            self._fly(body, state)
        if state.attached:
            body.signal("no_jump")

    def claims(self, body: Body, state: HookState) -> bool:
        return state.attached

    def steer(self, body: Body, state: HookState) -> None:
        settings, line = self.settings, unit(sub(state.head[0], body.center))
        right, up = (dot(body.stick, body.right), body.lift) if body.planar else body.input.move
        wanted = (right, up, 0.0)
        state.sway = move_toward(state.sway, wanted, (2.0 if is_zero(wanted) else 1.0) * body.dt / settings.steer_time)
        sway = flatten(add_scaled(scale(body.right, state.sway[0]), body.up, state.sway[1]), line)
        sway = move_toward((0.0, 0.0, 0.0), sway, 1.0) if body.planar else sway
        body.drop_carry()
        body.velocity = scale(
            add_scaled(line, sway, sine(settings.steer_angle) / cosine(settings.steer_angle)), settings.speed
        )

    def leave(self, body: Body, state: HookState) -> None:
        if state.attached:  # another move has taken over
            self._stow(body, state)

    def accepts_state(self, state: HookState) -> bool:
        return bool(state.head) or not state.attached

    def _fire(self, body: Body, state: HookState) -> None:
        reach = self.settings.range
        aimed = body.raycast(body.eye, body.look, reach)
        target = add_scaled(body.eye, body.look, reach) if aimed is None else aimed.point
        state.head, state.direction = (body.hand,), unit(sub(target, body.hand))
        state.distance, state.attached = 0.0, False
        body.emit("hook_fire")

    def _fly(self, body: Body, state: HookState) -> None:
        step = min(self.settings.head_speed * body.dt, self.settings.range - state.distance)
        hit = body.raycast(state.head[0], state.direction, step)
        if hit is not None:
            state.head, state.part, state.local, state.attached = (hit.point,), hit.part, hit.local, True
            state.direction, state.sway = unit(sub(hit.point, body.center)), (0.0, 0.0, 0.0)
            state.distance = 2.0 * length(sub(hit.point, body.center)) + self.settings.speed  # so it isn't blocked yet
        elif state.distance + step >= self.settings.range:
            self._stow(body, state)
        else:
            state.head, state.distance = (add_scaled(state.head[0], state.direction, step),), state.distance + step

    def _follow(self, body: Body, state: HookState) -> None:
        settings, head = self.settings, body.locate(state.part, state.local)
        way = sub(head, body.center)
        distance = length(way)
        passed = dot(way, state.direction) <= 0.0
        if (
            passed
            or distance <= settings.stop_distance
            or state.distance - distance < BLOCKED * settings.speed * body.dt
        ):
            self._stow(body, state)
        else:
            state.head, state.distance = (head,), distance

    def _stow(self, body: Body, state: HookState) -> None:
        if not state.attached:
            body.emit("hook_miss")
        state.head, state.attached = (), False
