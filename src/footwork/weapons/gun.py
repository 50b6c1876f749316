"""A gun is only data: one table of a profile."""

from dataclasses import dataclass
from typing import final

from footwork.state.settings import setting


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
    # The rest is for the view, and changes nothing in the simulation.
    recoil: float = setting(0.1, 0.0, 10.0)
    max_recoil: float = setting(0.2, 0.0, 10.0)
    kick: float = setting(3.0, 0.0, 90.0)
    max_kick: float = setting(8.0, 0.0, 90.0)
    aim_fov: float = setting(0.8, 0.01, 1.0)
    aim_look: float = setting(0.8, 0.01, 1.0)
    effect: str = "tracer"
