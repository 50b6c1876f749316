"""All that a player tells the simulation about one tick. It is what is queued, sent, replayed and recorded."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.character.input import Steps

# A command's lags are counted in this many parts of a tick.
LAG_STEPS: Final = 16

# By how much the player's picture of the others, and of itself, was behind the last tick.
Lags = tuple[int, int]


@final
@mypyc_attr(acyclic=True)
class Command:
    """`pressed` is the buttons newly pressed, which those held don't show if a tap fell between two ticks.

    The lags are all that a player may say about a shot.
    """

    def __init__(self, steps: Steps, pressed: int = 0, lags: Lags = (0, 0)) -> None:
        self.steps = steps
        self.pressed = pressed
        self.lags = lags

    def numbers(self) -> list[int]:
        right, forward, lift, yaw, pitch, aim, buttons, slot = self.steps
        return [right, forward, lift, yaw, pitch, aim, buttons, slot, self.pressed, self.lags[0], self.lags[1]]

    def equals(self, other: "Command") -> bool:
        return self.steps == other.steps and self.pressed == other.pressed and self.lags == other.lags
