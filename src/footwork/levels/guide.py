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


# A "wall_run" and the "wall_leap" that starts it are a run and a jump in which the bot must look where it is going.
OnFoot = Literal["walk", "crouch", "jump", "double_jump", "slide", "hook", "wall_run", "wall_leap"]
# The rest are on fences, between planets, and on the rope.
Action = OnFoot | Literal["climb", "leap", "hop", "blast", "hop_and_blast", "swing", "haul", "ride"]


@dataclass(frozen=True)
class Waypoint:
    """A place to go to, by an action that starts at the waypoint before."""

    to: Vec
    action: Action = "walk"
    anchor: Vec = (0.0, 0.0, 0.0)  # what a rope is shot at
    wait_for: tuple[str, Vec] | None = None  # the bot sets off when the platform of that name comes to that place


@dataclass(frozen=True)
class Trail:
    """A way from one junction to another, where more trails start."""

    start: Vec
    waypoints: tuple[Waypoint, ...]


@dataclass(frozen=True)
class Guide:
    """A course has a `route`, `run` or `tour`: a loop from the spawn through the goal. An arena has `trails`."""

    signs: tuple[Sign, ...] = ()
    route: tuple[Waypoint, ...] = ()
    run: tuple[Waypoint, ...] = ()
    trails: tuple[Trail, ...] = ()
    first_person: bool = False  # how the view starts
    underground: bool = False  # a side view then has no sky
    sea: float | None = None  # the height of water that is drawn in place of its hazards
    tour: tuple[Waypoint, ...] = ()
    overhead: bool = False  # a planar level that is seen from above, with a floor in place of its sky


def lesson(at: Vec, title: str, advice: str) -> tuple[Sign, Sign]:
    """For a planar level: two lines that make one board."""
    return Sign(title, at), Sign(advice, (at[0], at[1] - 0.7, at[2]))


def waypoints(*legs: tuple[Action, *tuple[Vec, ...]]) -> tuple[Waypoint, ...]:
    """A leg is an action, and the places to go through by it."""
    return tuple(Waypoint(place, leg[0]) for leg in legs for place in leg[1:])
