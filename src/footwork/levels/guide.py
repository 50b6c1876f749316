"""What a built-in level has beside its geometry: its signs, and how it is shown."""

from dataclasses import dataclass

from footwork.geometry.vector import Vec


@dataclass(frozen=True)
class Sign:
    """An upright board, read by someone who looks along `yaw`. `at` is its centre."""

    text: str
    at: Vec
    yaw: float = 0.0
    height: float = 0.7


@dataclass(frozen=True)
class Guide:
    signs: tuple[Sign, ...] = ()
    first_person: bool = False  # how the view starts
    underground: bool = False  # a side view then has no sky
    sea: float | None = None  # the height of water that is drawn in place of its hazards
    overhead: bool = False  # a planar level that is seen from above, with a floor in place of its sky


def lesson(at: Vec, title: str, advice: str) -> tuple[Sign, Sign]:
    """For a planar level: two lines that make one board."""
    return Sign(title, at), Sign(advice, (at[0], at[1] - 0.7, at[2]))
