# Written by tools/stubs.py.
from footwork.argument_types import VectorLike
from footwork.character.event import Impact as Impact
from footwork.character.move import Preview as Preview
from footwork.character.queries.shot import Shot as Shot
from footwork.combat.damage import Damage as Damage
from footwork.weapons.bow import Bow as _Bow
from footwork.weapons.gun import Gun as Gun
from footwork.weapons.guns import Guns as Guns
from footwork.weapons.projectile import Projectile as _Projectile

class Bow(_Bow):
    """Hold `FIRE` to draw, and let go to shoot a plain arrow or, where the profile has a rope, a rope arrow."""

    def __init__(
        self,
        *,
        min_speed: float = 6.6,
        max_speed: float = 33.0,
        draw_time: float = 1.5,
        gravity_share: float = 0.4,
        range: float = 50.0,
        flight_time: float = 10.0,
        damage: float = 40.0,
    ) -> None: ...

class Projectile(_Projectile):
    """A rocket or a grenade. Its entity's name is the weapon's, and `shooter` is the id of who gets the credit."""

    def __init__(
        self,
        *,
        velocity: VectorLike = (0.0, 0.0, 0.0),
        shooter: int = -1,
        damage: float = 20.0,
        range: float = 1000.0,
        gravity: float = 0.0,
        bounces: int = 0,
        fuse: float = 0.0,
        splash: float = 0.0,
        knockback: float = 0.0,
        self_damage: float = 1.0,
    ) -> None: ...

__all__ = ['Bow', 'Damage', 'Gun', 'Guns', 'Impact', 'Preview', 'Projectile', 'Shot']
