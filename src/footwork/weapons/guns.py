"""Guns: the input works the trigger, the mechanism makes shots of that, and each pellet is a ray or an entity."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import FIRE
from footwork.character.move import Move
from footwork.character.queries.shot import Shot
from footwork.errors import ProfileError
from footwork.geometry.vector import scale
from footwork.state.fields import kept
from footwork.state.schema import Nothing
from footwork.state.settings import make_settings
from footwork.weapons.gun import Gun
from footwork.weapons.magazine import MagazineState, reload, rounds_ready, show, spend
from footwork.weapons.projectile import Projectile
from footwork.weapons.spread import scattered

# Seconds before the mechanism is ready in which a press still counts.
PRESS_BUFFER: Final = 0.15
ROUNDING: Final = 1e-9
PROJECTILE_RADIUS: Final = 0.1
FLIGHT: Final = ("gravity", "bounces", "fuse", "splash", "knockback")
MAX_PROJECTILES: Final = 100.0  # a second


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class GunsState(MagazineState):
    thrown: int = kept(0)  # projectiles, whose scatter follows from this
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
            self._guns[name] = _checked(name, make_settings(Gun, f"guns.{name}", table))
        if not self._guns:
            raise ProfileError("[guns] needs a table for each gun, like [guns.pistol]")

    def weapons(self) -> dict[str, Any]:
        return dict(self._guns)

    def settings_table(self) -> dict[str, Any]:
        return {name: asdict(gun) for name, gun in self._guns.items()}

    def has_weapon(self, body: Body, state: GunsState, name: str) -> bool:
        item = self._guns[name].item
        return not item or item in body.items

    def update(self, body: Body, state: GunsState) -> None:
        gun = self._guns.get(body.weapon)
        if any(state.missing):
            self._forget_lost_guns(body, state)
        reload(body, gun, state)
        if gun is not None and _is_pulled(body, gun, state) and not body.signalled("no_fire"):
            shots = _cycle(gun, state, body.dt, rounds_ready(body, gun, state))
            spend(body, gun, state, shots)
            body.shoot(shots)
            for _ in range(shots * gun.pellets if gun.speed > 0.0 else 0):
                _throw(body, gun, state)
        show(body, gun, state)
        state.wait = max(state.wait - body.dt, 0.0)
        state.buffer_ticks = max(state.buffer_ticks - 1, 0)

    def _forget_lost_guns(self, body: Body, state: GunsState) -> None:
        """So that one which is picked up again comes loaded."""
        names = list(body.character.profile.weapons)[: len(state.missing)]
        lost = [name in self._guns and not self.has_weapon(body, state, name) for name in names]
        state.missing = tuple([0 if is_lost else state.missing[slot] for slot, is_lost in enumerate(lost)])

    def cast_shot(self, shot: Shot) -> None:
        gun = self._guns[shot.weapon]
        for pellet in range(gun.pellets if gun.speed == 0.0 else 0):
            way = scattered(shot.look, shot.up, shot.planar, gun.spread, shot.number * gun.pellets + pellet)
            shot.cast(way, gun.range, gun.damage)

    def accepts_state(self, state: GunsState) -> bool:
        return 0.0 <= state.wait < 1e12  # it fires until the wait is made up


def _checked(name: str, gun: Gun) -> Gun:
    for key in FLIGHT if gun.speed == 0.0 else ():
        if getattr(gun, key):
            raise ProfileError(f"[guns.{name}] {key} is for a projectile, so the gun needs a speed too")
    if gun.speed > 0.0 and gun.rate * gun.pellets > MAX_PROJECTILES:
        raise ProfileError(f"[guns.{name}] can fire at most {MAX_PROJECTILES:g} projectiles a second")
    return gun


def _throw(body: Body, gun: Gun, state: GunsState) -> None:
    """From the eye, so that it starts on this side of any wall and goes to what is under the crosshair."""
    state.thrown += 1
    projectile = Projectile(
        velocity=scale(scattered(body.look, body.up, body.planar, gun.spread, state.thrown), gun.speed),
        shooter=body.character.id,
        **{key: getattr(gun, key) for key in ("damage", "range", "self_damage", *FLIGHT)},
    )
    body.add_entity(projectile, ball=(body.eye, PROJECTILE_RADIUS), name=body.weapon)


def _is_pulled(body: Body, gun: Gun, state: GunsState) -> bool:
    if gun.automatic:
        return body.held(FIRE) or body.pressed(FIRE)
    if body.pressed(FIRE):
        state.buffer_ticks, state.pressed_for = body.ticks(PRESS_BUFFER) + 1, body.slot
    return state.buffer_ticks > 0 and state.pressed_for == body.slot


def _cycle(gun: Gun, state: GunsState, dt: float, rounds: int) -> int:
    """The shots that fall due in this tick. What is left of the wait carries over, so the rate is exact."""
    shots = 0
    while state.wait < dt - ROUNDING and (gun.automatic or shots == 0) and shots < rounds:
        shots += 1
        state.wait += 1.0 / gun.rate
        state.buffer_ticks = 0
    return shots
