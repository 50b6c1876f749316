"""The bow: hold to draw, and let go to shoot a plain arrow or, where the profile has a rope, a rope arrow."""

from dataclasses import dataclass
from typing import Any, ClassVar, Final, final

from footwork.character.body import Body, Dart
from footwork.character.input import FIRE
from footwork.character.move import Move, Preview
from footwork.geometry.vector import Vec, zero
from footwork.state.declared import sequence, shown
from footwork.weapons.arrow import Arrow, BowSettings, Flying, loosed, restored
from footwork.world.world import Hit

PLAIN: Final = "arrow"
ROPE: Final = "rope_arrow"
MAX_ARROWS: Final = 4  # plain ones in flight; another takes the place of the oldest


@final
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


@final
class Bow(Move[BowSettings, BowState]):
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
        if state.drawing and (body._state.slot != state.drawn_slot or body.signalled("no_fire")):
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
            state.drawing, state.drawn_slot = True, body._state.slot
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
                body.post(ROPE, _passing(point))
        else:
            state.plain = (*state.plain[1 - MAX_ARROWS :], arrow.saved())
            self._menace(body, body.eye, arrow)
        _relax(state)
        body.emit("release", arrow.position, body.look, body.weapon)

    def _fly_plain(self, body: Body, state: BowState) -> None:
        flying: list[Flying] = []
        for saved in state.plain:
            arrow = restored(saved)
            start, hit = arrow.position, arrow.fly(body, self.settings)
            self._menace(body, start, arrow)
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
            body.post(ROPE, _passing(arrow.position) if hit is None else hit)
            state.roped = (arrow.saved(),) if hit is None else ()

    def _menace(self, body: Body, start: Vec, arrow: Arrow) -> None:
        body._darts += (Dart(PLAIN, start, arrow.position, self.settings.damage),)

    def _stop_dart(self, state: BowState, end: Vec) -> None:
        state.plain = tuple([saved for saved in state.plain if restored(saved).position != end])
        _show(state)

    def _preview(self, body: Body, state: BowState) -> Preview | None:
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


def _passing(point: Vec) -> Hit:
    return Hit(point, zero(), 0.0, None)


def _show(state: BowState) -> None:
    arrows = [restored(saved) for saved in state.roped + state.plain]
    state.arrows = tuple([(*arrow.position, *arrow.velocity) for arrow in arrows])
