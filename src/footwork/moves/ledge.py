"""Ledges: catching one in a fall, hanging from it, shimmying along it, and climbing up or dropping."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import CROUCH, JUMP
from footwork.character.move import Move
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    dot,
    flatten,
    is_zero,
    length,
    move_toward,
    scale,
    sub,
    unit,
    zero,
)
from footwork.state.fields import shown
from footwork.state.settings import setting
from footwork.world.world import Hit

HANDS: Final = 1.0  # in heights of the body, above the feet
GAP: Final = 0.02  # metres between the body and the wall, and over the ledge
GRIP: Final = 0.04  # metres in from the edge
MAX_STRETCH: Final = 0.6  # metres from its place at which a body is torn off
PULL_SPEED: Final = 6.0  # m/s into that place
RISING_SPEED: Final = 6.0  # m/s, of the fastest ledge that is sure to be caught as it rises
HELD: Final = 0.5  # of the stick
RISING_SHARE: Final = 0.6  # of a climb's time; the rest is forward


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class LedgeSettings:
    reach: float = setting(0.25, 0.05, 100.0)
    shimmy_speed: float = setting(1.5, 0.0, 1e4)
    climb_time: float = setting(0.4, 0.05, 100.0)
    cooldown: float = setting(0.3, 0.0, 1000.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class LedgeState:
    holding: bool = False
    progress: float = shown(0.0, 0.02)  # of the climb
    pushing: bool = False  # toward the wall ever since the catch, which isn't yet a wish to climb
    cooldown_ticks: int = 0
    # The hold, as a hit gives it, and a point a metre straight out from it.
    part: int = -1
    local: Vec = (0.0, 0.0, 0.0)
    outside: Vec = (0.0, 0.0, 0.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Ledge(Move[LedgeSettings, LedgeState]):
    """A fall catches a ledge. The character hangs from it, shimmies along it, and climbs up or drops."""

    name: ClassVar[str] = "ledge"
    priority: ClassVar[int] = 23
    Settings: ClassVar[type] = LedgeSettings
    State: ClassVar[type] = LedgeState

    def update(self, body: Body, state: LedgeState) -> None:
        state.cooldown_ticks = max(state.cooldown_ticks - 1, 0)
        if not state.holding:
            return
        outward = _outward(body, state)
        pushing = dot(body.stick, outward) < -HELD
        lets_go = body.pressed(CROUCH) or body.lift < -HELD or dot(body.stick, outward) > HELD
        lost = body.grounded or body.signalled("boosted") or not body.holds(state.part)
        if lost or state.progress >= 1.0 or (lets_go and state.progress == 0.0):
            body.velocity = body.velocity if body.signalled("boosted") else zero()
            self.leave(body, state)
            return
        wanted = body.pressed(JUMP) or body.lift > HELD or (pushing and not state.pushing)
        if wanted and state.progress == 0.0 and _has_room_on_top(body, state):
            state.progress = 1e-9
        state.pushing = pushing
        if state.progress > 0.0:
            body.consume(JUMP)
            body.signal("no_jump")
        body.signal("foothold")
        body.signal("no_fire")

    def claims(self, body: Body, state: LedgeState) -> bool:
        if body.signalled("launched"):
            return False
        if state.holding:
            return self._hold_on(body, state)
        fall = -dot(add(body.velocity, body.carry), body.up) * body.dt
        if body.grounded or fall < 0.0 or state.cooldown_ticks > 0 or body.held(CROUCH) or body.lift < -HELD:
            return False
        # All that the hands will pass in this tick, with some to spare for a ledge that is rising to meet them.
        hands = add_scaled(body.position, body.up, HANDS * body.settings.height)
        way = body.facing if is_zero(body.stick) else unit(body.stick)
        state.holding = state.pushing = self._take_hold(body, state, hands, way, RISING_SPEED * body.dt + fall, fall)
        return state.holding

    def steer(self, body: Body, state: LedgeState) -> None:
        outward, place = _outward(body, state), _hanging_place(body, state)
        body.face(scale(outward, -1.0))
        most = PULL_SPEED * body.dt
        if state.progress > 0.0:
            state.progress = progress = min(state.progress + body.dt / self.settings.climb_time, 1.0)
            rise, run = min(progress / RISING_SHARE, 1.0), max(progress - RISING_SHARE, 0.0) / (1.0 - RISING_SHARE)
            place = add_scaled(add_scaled(place, _lift(body), rise), _inward(body, state), run)
            most = MAX_STRETCH + length(_lift(body))
        carried = add_scaled(body.position, body.carry, body.dt)
        body.velocity = scale(move_toward(zero(), sub(place, carried), most), 1.0 / body.dt)

    def leave(self, body: Body, state: LedgeState) -> None:
        state.holding, state.progress, state.cooldown_ticks = False, 0.0, body.ticks(self.settings.cooldown) + 1

    def _hold_on(self, body: Body, state: LedgeState) -> bool:
        """The edge is found afresh on each tick, so it can curve, slope or be taken away."""
        outward, place = _outward(body, state), _hanging_place(body, state)
        if state.progress > 0.0:
            edge = body.locate(state.part, state.local)
            top = body.raycast(add_scaled(add_scaled(edge, outward, -GRIP), body.up, 0.1), scale(body.up, -1.0), 0.2)
            if top is not None:
                body.carry_with(top)
            return top is not None
        if length(sub(place, add_scaled(body.position, body.carry, body.dt))) > MAX_STRETCH + self.settings.reach:
            return False
        hands, inward = add_scaled(place, body.up, HANDS * body.settings.height), scale(outward, -1.0)
        step = scale(flatten(body.stick, outward), self.settings.shimmy_speed * body.dt)
        free = length(step) > 1e-9 and body.sweep(place, step) is None
        if free and self._take_hold(body, state, add(hands, step), inward, 0.1, 0.1):
            return True
        return self._take_hold(body, state, hands, inward, 0.1, 0.1)

    def _take_hold(self, body: Body, state: LedgeState, hands: Vec, way: Vec, above: float, below: float) -> bool:
        """On a walkable edge that lies that way, between those distances from the height of the hands."""
        up, radius = body.up, body.settings.radius
        for distance in (radius + GAP + GRIP, radius + self.settings.reach):
            start = add_scaled(hands, up, above)
            top = body.raycast(add_scaled(start, way, distance), scale(up, -1.0), above + below)
            if top is None or not body.walkable(top.normal) or body.raycast(start, way, distance) is not None:
                continue
            face = body.raycast(add_scaled(start, up, -top.distance - _under(body, top, distance)), way, distance)
            if face is None or body.walkable(face.normal) or is_zero(unit(flatten(face.normal, up))):
                continue
            rise = dot(sub(top.point, face.point), top.normal) / dot(up, top.normal)
            edge, outward = add_scaled(face.point, up, rise), unit(flatten(face.normal, up))
            if body.sweep(body.position, scale(up, min(dot(sub(edge, hands), up), 0.0) - GAP)) is None:
                state.part, state.local = top.part, body.localize(top.part, edge)
                state.outside = body.localize(top.part, add(edge, outward))
                body.carry_with(top)
                return True
        return False


def _under(body: Body, top: Hit, distance: float) -> float:
    """How far below a point of the top the face is sure to begin, if the top slopes down toward it."""
    slope = length(flatten(top.normal, body.up)) / dot(top.normal, body.up)
    return GAP + slope * (distance - body.settings.radius)


def _outward(body: Body, state: LedgeState) -> Vec:
    return unit(flatten(sub(body.locate(state.part, state.outside), body.locate(state.part, state.local)), body.up))


def _hanging_place(body: Body, state: LedgeState) -> Vec:
    beside = add_scaled(body.locate(state.part, state.local), _outward(body, state), body.settings.radius + GAP)
    return add_scaled(beside, body.up, -HANDS * body.settings.height)


def _lift(body: Body) -> Vec:
    return scale(body.up, HANDS * body.settings.height + 0.5 * body.settings.radius)


def _inward(body: Body, state: LedgeState) -> Vec:
    return scale(_outward(body, state), -1.5 * body.settings.radius - GAP)


def _has_room_on_top(body: Body, state: LedgeState) -> bool:
    place = _hanging_place(body, state)
    return body.sweep(place, _lift(body)) is None and body.sweep(add(place, _lift(body)), _inward(body, state)) is None
