"""Guns: the input works the trigger, the mechanism makes shots of that, and each shot is a ray for each pellet."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import FIRE
from footwork.character.move import Move
from footwork.character.queries.shot import Shot
from footwork.errors import ProfileError
from footwork.state.schema import Nothing
from footwork.state.settings import make_settings
from footwork.weapons.gun import Gun
from footwork.weapons.spread import scattered

# Seconds before the mechanism is ready in which a press still counts.
PRESS_BUFFER: Final = 0.15
ROUNDING: Final = 1e-9


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class GunsState:
    buffer_ticks: int = 0  # left in which a press still counts
    pressed_for: int = 0  # the slot that it was meant for
    wait: float = 0.0  # seconds until the next shot; one for all the guns, or switching would beat a gun's rate


@mypyc_attr(allow_interpreted_subclasses=True)
class Guns(Move[Nothing, GunsState]):
    """All of a profile's guns. Each keyword is a gun's name, with its settings: `Guns(pistol={"rate": 3})`."""

    name: ClassVar[str] = "guns"
    priority: ClassVar[int] = 2  # last, so that any move can forbid firing
    State: ClassVar[type] = GunsState

    def __init__(self, **tables: Gun | Mapping[str, Any]) -> None:
        super().__init__()
        self._guns: dict[str, Gun] = {}
        for name, given in tables.items():
            table = asdict(given) if isinstance(given, Gun) else given
            if not isinstance(table, Mapping):
                raise ProfileError(
                    f"[guns] holds a table for each gun, like [guns.pistol], not {name!r:.80} = {table!r:.80}"
                )
            if not name.isidentifier():
                raise ProfileError(f"a gun's name must be one word, like machine_gun, not {name!r:.80}")
            self._guns[name] = make_settings(Gun, f"guns.{name}", table)
        if not self._guns:
            raise ProfileError("[guns] needs a table for each gun, like [guns.pistol]")

    def weapons(self) -> dict[str, Any]:
        return dict(self._guns)

    def settings_table(self) -> dict[str, Any]:
        return {name: asdict(gun) for name, gun in self._guns.items()}

    def update(self, body: Body, state: GunsState) -> None:
        gun = self._guns.get(body.weapon)
        if gun is not None and _is_pulled(body, gun, state) and not body.signalled("no_fire"):
            body.shoot(_cycle(gun, state, body.dt))
        state.wait = max(state.wait - body.dt, 0.0)
        state.buffer_ticks = max(state.buffer_ticks - 1, 0)

    def cast_shot(self, shot: Shot) -> None:
        gun = self._guns[shot.weapon]
        for pellet in range(gun.pellets):
            shot.cast(scattered(shot, gun.spread, shot.number * gun.pellets + pellet), gun.range, gun.damage)

    def accepts_state(self, state: GunsState) -> bool:
        return 0.0 <= state.wait < 1e12  # it fires until the wait is made up


def _is_pulled(body: Body, gun: Gun, state: GunsState) -> bool:
    if gun.automatic:
        return body.held(FIRE) or body.pressed(FIRE)
    if body.pressed(FIRE):
        state.buffer_ticks, state.pressed_for = body.ticks(PRESS_BUFFER) + 1, body.slot
    return state.buffer_ticks > 0 and state.pressed_for == body.slot


def _cycle(gun: Gun, state: GunsState, dt: float) -> int:
    """The shots that fall due in this tick. What is left of the wait carries over, so the rate is exact."""
    shots = 0
    while state.wait < dt - ROUNDING and (gun.automatic or shots == 0):
        shots += 1
        state.wait += 1.0 / gun.rate
        state.buffer_ticks = 0
    return shots
