"""The rope's settings and state, which its parts share."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from footwork.geometry.vector import Vec
from footwork.state.fields import sequence, shown
from footwork.state.settings import setting

MAX_KNOTS: Final = 17  # that a path can have


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class RopeSettings:
    cooldown: float = setting(2.0, 0.0, 1000.0)
    min_distance: float = setting(1.2, 0.01, 1e4)
    min_length: float = setting(1.0, 0.01, 1e4)
    climb_speed: float = setting(3.0, 0.0, 1000.0)
    push: float = setting(7.0, 0.0, 1e4)
    push_speed: float = setting(7.0, 0.0, 1e4)
    damping: float = setting(0.5, 0.0, 100.0)
    jump_share: float = setting(0.7, 0.0, 100.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class RopeState:
    knots: tuple[Any, ...] = sequence((0.0,) * 10, MAX_KNOTS)  # from the anchor or the arrow; empty with no rope
    points: tuple[Vec, ...] = sequence((0.0, 0.0, 0.0), MAX_KNOTS, precision=0.01)  # the same, to draw
    hand: Vec = (0.0, 0.0, 0.0)  # where the path was last brought to
    length: float = shown(0.0)  # zero until it is attached
    longest: float = 0.0
    taken_in: float = 0.0  # slack from a bend that came off askew, let out again gently
    cooldown_ticks: int = 0
    ready: bool = shown(True)  # to be drawn
    # Working round a corner: where the middle of the body is bound, on which part, and the ticks left to get there.
    target: Vec = (0.0, 0.0, 0.0)
    target_part: int = 0
    target_ticks: int = 0
    # The rest is worked out in each tick, before the motor moves, for use after.
    pivot_velocity: Vec = (0.0, 0.0, 0.0)
    drawn_out: float = 0.0  # metres that moving parts added to the path
    length_before: float = 0.0
    energy: float = 0.0  # the square of the speed that the character may have at the height of `hand`
