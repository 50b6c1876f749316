"""The rope as a move: it trails from the bow's arrow, attaches where that lands, and is the mode until it is let go."""

from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import JUMP
from footwork.character.move import Move
from footwork.geometry.vector import add_scaled, clamp, dot, flatten, is_zero, length, scale, sub, unit, zero
from footwork.moves.rope import corner
from footwork.moves.rope.restraint import STEEP, restrain
from footwork.moves.rope.state import RopeSettings, RopeState
from footwork.moves.rope.swing import swing
from footwork.world.rope.path import RopePath
from footwork.world.world import Hit

# Metres by which the anchor stands off its surface, so that the rope starts on the right side of it.
ANCHOR_GAP: Final = 5e-7
LET_OUT_SPEED: Final = 0.75  # m/s, of slack that was taken in
LET_OUT_BRAKING: Final = 60.0  # m/s²
TAUT: Final = 0.05  # metres of slack
MAX_YANK: Final = 100.0  # m/s; a collider that is teleported away takes no character with it


@mypyc_attr(allow_interpreted_subclasses=True)
class Rope(Move[RopeSettings, RopeState]):
    """A rope that trails from the bow's arrow, to swing on and to climb. It wraps round the level."""

    name: ClassVar[str] = "rope"
    priority: ClassVar[int] = 28
    Settings: ClassVar[type] = RopeSettings
    State: ClassVar[type] = RopeState

    def weapons(self) -> dict[str, Any]:
        return {"rope_arrow": self.settings}

    def update(self, body: Body, state: RopeState) -> None:
        state.cooldown_ticks = max(state.cooldown_ticks - 1, 0)
        if state.length > 0.0 and body.signalled("thrown"):
            _drop(body, state, "")
        if state.length > 0.0 and body.pressed(JUMP):
            self._jump_off(body, state)
        if state.knots:
            _follow_movers(body, state)
        state.ready = not state.knots and state.cooldown_ticks == 0
        if state.knots or state.ready:
            body.signal("rope_ready" if state.ready else "rope_out")

    def claims(self, body: Body, state: RopeState) -> bool:
        return state.length > 0.0 and bool(state.knots) and not body.signalled("rope_drop")

    def steer(self, body: Body, state: RopeState) -> None:
        settings, path = self.settings, body.rope_path(state.knots, state.hand)
        pivot, used, speed = path.pivot, path.length, settings.climb_speed * body.lift
        body.resize(body.settings.height)
        body.hang_from(path.pivot_part)
        state.length_before, allowed = state.length, state.length - state.taken_in
        state.energy = dot(body.velocity, body.velocity)
        if speed <= 0.0 and state.target_ticks > 0:
            corner.stop(body, state)
        elif speed > 0.0 and state.target_ticks == 0 and allowed - used < TAUT and corner.is_at_corner(body, path):
            corner.choose_target(body, state, path, speed)
        if state.target_ticks > 0:
            state.length, state.taken_in = state.longest, 0.0  # and afterwards, only what it has used
            corner.work_round(body, state, speed)
            body.signal("rope_rounding")
            return
        state.length = clamp(state.length - speed * body.dt, min(settings.min_length, state.length), state.longest)
        slack = max(allowed - used, 0.0) if state.taken_in > 0.0 else 0.0
        if state.taken_in > 0.0:  # it gives, so that a character going outward is braked and not jerked
            outward = dot(sub(body.velocity, state.pivot_velocity), unit(sub(body.center, pivot)))
            given = (outward - LET_OUT_BRAKING * body.dt) * body.dt - slack
            state.taken_in = max(state.taken_in - max(given, LET_OUT_SPEED * body.dt), 0.0)
        let_out = max(state.length - state.taken_in - allowed, 0.0) + slack
        reach = state.length - state.taken_in - used + length(sub(state.hand, pivot))
        arm = sub(body.center, pivot)
        steep = dot(arm, body.up) < 0.0 and length(flatten(unit(arm), body.up)) < STEEP
        if body.grounded and steep and length(arm) > reach + 1e-3:
            body.leave_ground()
        if not body.grounded:
            swing(body, settings, state, pivot, max(reach, 0.0), let_out)
            return
        body.walk(1.0)
        if steep and length(add_scaled(arm, body.velocity, body.dt)) > reach:  # or every step would be a hop
            body.velocity = zero()

    def finish(self, body: Body, state: RopeState) -> None:
        flight = body.posted("rope_arrow")
        if body.signalled("rope_drop") or (state.knots and state.length == 0.0 and not flight):
            _drop(body, state, "rope_miss" if state.length == 0.0 else "")
        elif flight:
            self._trail(body, state, flight)
        elif state.knots and body.mode != "rope":  # another move has the character
            _drop(body, state, "")
        elif state.knots:
            _keep(body, state, restrain(body, state))

    def _trail(self, body: Body, state: RopeState, flight: list[Hit]) -> None:
        """`flight` is where the arrow has been in this tick. A point with a normal is where it landed."""
        path = body.rope_path(state.knots, state.hand if state.knots else flight[0].point)
        if not state.knots:
            state.cooldown_ticks = body.ticks(self.settings.cooldown)
        for place in flight:
            path.move_tip(add_scaled(place.point, place.normal, ANCHOR_GAP), place.part)
        path.move_hand(body.center)
        last, landed = flight[-1], not is_zero(flight[-1].normal)
        if not path.is_sound() or (landed and path.length < self.settings.min_distance):
            _drop(body, state, "rope_miss")
            return
        if landed:
            state.length = state.longest = path.length
            state.cooldown_ticks = 0
            body.emit("rope_attach", last.point, last.normal)
        _store(state, path)

    def _jump_off(self, body: Body, state: RopeState) -> None:
        """On the ground the press is left for the jump itself."""
        _drop(body, state, "")
        if not body.grounded:
            body.consume(JUMP)
            body.velocity = add_scaled(body.velocity, body.up, self.settings.jump_share * body.jump_speed)
            body.signal("launched")
            body.emit("jump")


def _follow_movers(body: Body, state: RopeState) -> None:
    path = body.rope_path(state.knots, state.hand)
    before, anchor = path.length, state.knots[0]
    if state.length > 0.0 and not body.holds(int(anchor[9]), (anchor[3], anchor[4], anchor[5])):
        _drop(body, state, "rope_snap")
        return
    if not path.follow_movers():
        return
    state.drawn_out, state.pivot_velocity = (
        path.length - before + path.slackened,
        scale(path.pivot_shift, 1.0 / body.dt),
    )
    if abs(state.drawn_out) < 1e-9:
        state.drawn_out = 0.0
    if path.is_sound() and state.drawn_out < MAX_YANK * body.dt:
        _store(state, path)
    else:
        _drop(body, state, "rope_miss" if state.length == 0.0 else "rope_snap")


def _keep(body: Body, state: RopeState, path: RopePath | None) -> None:
    if path is None:
        _drop(body, state, "rope_snap")
        return
    if body.signalled("rope_rounding"):
        state.length = min(path.length, state.longest)
    _store(state, path)


def _store(state: RopeState, path: RopePath) -> None:
    state.knots, state.points, state.hand = path.knots, path.points, path.hand


def _drop(body: Body, state: RopeState, event: str) -> None:
    if event:
        body.emit(event)
    state.knots, state.points, state.hand, state.pivot_velocity = (), (), zero(), zero()
    state.length = state.longest = state.taken_in = state.drawn_out = 0.0
    state.target_ticks = 0
