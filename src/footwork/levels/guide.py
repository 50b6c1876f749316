"""What a built-in level has beside its geometry: signs for players, and a way round for bots."""

from dataclasses import dataclass
from typing import Literal

from footwork.geometry.vector import Vec


@dataclass(frozen=True)
class Sign:
    """An upright board, read by someone who looks along `yaw`. `at` is its centre."""

    text: str
    at: Vec
    yaw: float = 0.0
    height: float = 0.7


@dataclass(frozen=True)
class Leg:
    """A straight piece of a route. With `wait_for`, it starts when the platform of that name comes to that place."""

    to: Vec
    how: Literal["walk", "crouch", "jump"] = "walk"
    wait_for: tuple[str, Vec] | None = None


# A "wall_run" and the "wall_leap" that starts it are a run and a jump in which the bot must look where it is going.
Stunt = Literal["run", "jump", "double_jump", "slide", "hook", "wall_run", "wall_leap"]


@dataclass(frozen=True)
class Stretch:
    """A piece of a run that never stops. Its stunt starts with it, and it ends on drawing level with `to`."""

    to: Vec
    stunt: Stunt = "run"


@dataclass(frozen=True)
class Trail:
    """A way from one junction to another, where more trails start."""

    start: Vec
    stretches: tuple[Stretch, ...]


# On fences, between planets, and on the rope.
Feat = Literal["walk", "climb", "leap", "hop", "blast", "hop_and_blast", "swing", "haul", "ride"]


@dataclass(frozen=True)
class Stage:
    """A piece of a tour. Its feat starts where the last stage ended, and a rope is shot at `anchor`."""

    to: Vec
    feat: Feat = "walk"
    anchor: Vec = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Guide:
    """A course has a `route`, `run` or `tour`: a loop from the spawn through the goal. An arena has `trails`."""

    signs: tuple[Sign, ...] = ()
    route: tuple[Leg, ...] = ()
    run: tuple[Stretch, ...] = ()
    trails: tuple[Trail, ...] = ()
    first_person: bool = False  # how the view starts
    underground: bool = False  # a side view then has no sky
    sea: float | None = None  # the height of water that is drawn in place of its hazards
    tour: tuple[Stage, ...] = ()
