"""The rounds that a character has for a gun: in its magazine, and as items."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import RELOAD
from footwork.state.fields import sequence, shown
from footwork.weapons.gun import Gun

PLENTY: Final = 1 << 30
MAX_SLOTS: Final = 64


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class MagazineState:
    # By slot. It is kept, or a death or a teleport would be a free reload.
    missing: tuple[int, ...] = sequence(0, MAX_SLOTS, keep=True)
    reload_ticks: int = 0  # left
    reload_slot: int = 0
    rounds: int = shown(0)  # in the magazine of the gun in hand
    reloading: bool = shown(False)


def rounds_ready(body: Body, gun: Gun, state: MagazineState) -> int:
    if gun.magazine == 0:
        return _spare(body, gun)
    return 0 if state.reload_ticks > 0 else max(gun.magazine - _missing(body, state), 0)


def spend(body: Body, gun: Gun, state: MagazineState, rounds: int) -> None:
    if gun.magazine > 0:
        _set_missing(body, state, _missing(body, state) + rounds)
    elif gun.ammo:
        body.take(gun.ammo, rounds)


def reload(body: Body, gun: Gun | None, state: MagazineState) -> None:
    """Once a tick. The rounds change hands as it ends, so putting the gun away loses none."""
    if gun is None or gun.magazine == 0 or state.reload_slot != body.slot:
        state.reload_ticks, state.reload_slot = 0, body.slot
    if gun is None or gun.magazine == 0:
        return
    missing = min(_missing(body, state), gun.magazine)
    if state.reload_ticks > 0:
        state.reload_ticks -= 1
        if state.reload_ticks == 0:
            loaded = min(missing, _spare(body, gun))
            _set_missing(body, state, missing - loaded)
            if gun.ammo:
                body.take(gun.ammo, loaded)
            body.emit("reload_end", None, None, body.weapon)
    elif (missing == gun.magazine or (missing > 0 and body.pressed(RELOAD))) and _spare(body, gun) > 0:
        state.reload_ticks = max(body.ticks(gun.reload_time), 1)
        body.emit("reload_start", None, None, body.weapon)


def show(body: Body, gun: Gun | None, state: MagazineState) -> None:
    state.rounds = 0 if gun is None or gun.magazine == 0 else max(gun.magazine - _missing(body, state), 0)
    state.reloading = state.reload_ticks > 0


def _spare(body: Body, gun: Gun) -> int:
    return body.items.get(gun.ammo, 0) if gun.ammo else PLENTY


def _missing(body: Body, state: MagazineState) -> int:
    return max(state.missing[body.slot], 0) if body.slot < len(state.missing) else 0


def _set_missing(body: Body, state: MagazineState, rounds: int) -> None:
    missing = list(state.missing) + [0] * (body.slot + 1 - len(state.missing))
    missing[body.slot] = rounds
    state.missing = tuple(missing)
