"""The bow: hold to draw, and let go to shoot a plain arrow or, where the profile has a rope, a rope arrow."""

from dataclasses import dataclass
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import FIRE
from footwork.character.move import Move, Preview
from footwork.geometry.vector import Vec
from footwork.state.fields import sequence, shown
from footwork.weapons.arrow import BowSettings, Flying, loosed, restored

PLAIN: Final = "arrow"
ROPE: Final = "rope_arrow"
MAX_ARROWS: Final = 4  # plain ones in flight; another takes the place of the oldest


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class BowState:
    drawing: bool = shown(False)
    charge: float = shown(0.0, 0.02)
    arrows: tuple[tuple[float, ...], ...] = sequence((0.0,) * 6, MAX_ARROWS + 1, precision=0.02)  # to draw
    drawn_ticks: int = 0
    drawn_slot: int = 0
    dropping: bool = False  # the press that is held will let go of the rope
    plain: tuple[Flying, ...] = sequence((0.0,) * 11, MAX_ARROWS)
    roped: tuple[Flying, ...] = sequence((0.0,) * 11, 1)


@mypyc_attr(allow_interpreted_subclasses=True)
class Bow(Move[BowSettings, BowState]):
    """Hold `FIRE` to draw, and let go to shoot a plain arrow or, where the profile has a rope, a rope arrow."""

    name: ClassVar[str] = "bow"
    priority: ClassVar[int] = 3  # after the rope, and any move that forbids firing
    Settings: ClassVar[type] = BowSettings
    State: ClassVar[type] = BowState

    def weapons(self) -> dict[str, Any]:
        return {PLAIN: self.settings}

    def update(self, body: Body, state: BowState) -> None:
        flying = bool(state.plain or state.roped)
        if state.plain:
            self._fly_plain(body, state)
        if state.roped:
            self._fly_roped(body, state)
        if state.drawing and (body.slot != state.drawn_slot or body.signalled("no_fire")):
            _relax(state)
            body.emit("draw_cancel")
        if body.pressed(FIRE):
            self._let_go(body, state)  # of the press before, if both came within one tick
            self._press(body, state)
        if not body.held(FIRE):
            self._let_go(body, state)
        elif state.drawing:
            state.drawn_ticks += 1
            state.charge = min(float(state.drawn_ticks) * body.dt / self.settings.draw_time, 1.0)
        if flying or state.plain or state.roped:
            _show(state)

    def _press(self, body: Body, state: BowState) -> None:
        weapon = body.weapon
        if weapon == ROPE and body.signalled("rope_out"):
            state.dropping = True
        elif (weapon == PLAIN or (weapon == ROPE and body.signalled("rope_ready"))) and not body.signalled("no_fire"):
            state.drawing, state.drawn_slot = True, body.slot
            body.emit("draw", None, None, weapon)

    def _let_go(self, body: Body, state: BowState) -> None:
        if state.dropping and body.signalled("rope_out"):
            state.roped = ()
            body.signal("rope_drop")
        state.dropping = False
        if not state.drawing:
            return
        arrow = loosed(body, self.settings, state.charge)
        if body.weapon == ROPE:
            state.roped = (arrow.saved(),)
            body.signal("rope_ready", 0)
            for point in [body.center, body.eye, arrow.position]:
                body.post(ROPE, point)
        else:
            state.plain = (*state.plain[1 - MAX_ARROWS :], arrow.saved())
            body.strike(PLAIN, body.eye, arrow.position, self.settings.damage)
        _relax(state)
        body.emit("release", arrow.position, body.look, body.weapon)

    def _fly_plain(self, body: Body, state: BowState) -> None:
        flying: list[Flying] = []
        for saved in state.plain:
            arrow = restored(saved)
            start, hit = arrow.position, arrow.fly(body, self.settings)
            body.strike(PLAIN, start, arrow.position, self.settings.damage)
            if hit is not None:
                body.emit("arrow_land", hit.point, hit.normal, PLAIN)
            elif not arrow.lost:
                flying.append(arrow.saved())
        state.plain = tuple(flying)

    def _fly_roped(self, body: Body, state: BowState) -> None:
        arrow, state.roped = restored(state.roped[0]), ()
        if not body.signalled("rope_out"):  # the rope has given up
            return
        hit = arrow.fly(body, self.settings)
        if not arrow.lost:
            body.post(ROPE, arrow.position if hit is None else hit)
            state.roped = (arrow.saved(),) if hit is None else ()

    def projectile_hit(self, state: BowState, end: Vec) -> None:
        state.plain = tuple([saved for saved in state.plain if restored(saved).position != end])
        _show(state)

    def weapon_preview(self, body: Body, state: BowState) -> Preview | None:
        if not state.drawing:
            return None
        arrow = loosed(body, self.settings, state.charge)
        points = [arrow.position]
        while True:
            hit = arrow.fly(body, self.settings)
            if not arrow.lost:
                points.append(arrow.position)
            if arrow.lost or hit is not None:
                return Preview(tuple(points), hit)


def _relax(state: BowState) -> None:
    state.drawing, state.drawn_ticks, state.charge = False, 0, 0.0


def _show(state: BowState) -> None:
    arrows = [restored(saved) for saved in state.roped + state.plain]
    state.arrows = tuple([(*arrow.position, *arrow.velocity) for arrow in arrows])
