"""A gun is only data: one table of a profile."""

from dataclasses import dataclass
from typing import final

from footwork.state.settings import item_name, setting


@final
@dataclass(frozen=True)
class Gun:
    """One gun's settings. `rate` is shots a second, `damage` is for each pellet, and `spread` is in degrees."""

    rate: float = setting(5.0, 0.01, 1000.0)
    automatic: bool = False
    pellets: int = setting(1, 1.0, 100.0)
    damage: float = setting(20.0, 0.0, 1e9)
    spread: float = setting(0.0, 0.0, 90.0)
    range: float = setting(1000.0, 0.01, 1e6)
    # These seven are for the view, and change nothing in the simulation.
    recoil: float = setting(0.1, 0.0, 10.0)
    max_recoil: float = setting(0.2, 0.0, 10.0)
    kick: float = setting(3.0, 0.0, 90.0)
    max_kick: float = setting(8.0, 0.0, 90.0)
    aim_fov: float = setting(0.8, 0.01, 1.0)
    aim_look: float = setting(0.8, 0.01, 1.0)
    effect: str = "tracer"
    item: str = item_name()  # that a character must have to hold it
    magazine: int = setting(0, 0.0, 1e6)  # 0 never reloads
    reload_time: float = setting(1.5, 0.0, 3600.0)
    ammo: str = item_name()  # with none, there is no end of it
    # With a speed, each pellet is a `Projectile`.
    speed: float = setting(0.0, 0.0, 1e5)
    gravity: float = setting(0.0, 0.0, 1e4)
    bounces: int = setting(0, 0.0, 1000.0)
    fuse: float = setting(0.0, 0.0, 3600.0)
    splash: float = setting(0.0, 0.0, 1000.0)
    knockback: float = setting(0.0, 0.0, 1e4)
    self_damage: float = setting(1.0, 0.0, 1.0)
