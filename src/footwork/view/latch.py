"""Makes ticks' commands out of frames' inputs, so that what happens between two ticks isn't lost."""

from collections.abc import Callable

from footwork.character.command import LAG_STEPS, Command, Lags
from footwork.character.input import FIRE, Input, buttons_of, steps_of

MAX_LAG = 0x7FFF


class Latch:
    def __init__(self, held: Input | None = None, tick: float = 0.0) -> None:
        self.picture = (tick, tick)  # at which the others and the player were last drawn
        self.held = held or Input()
        self._taps = 0
        self.pilot: Callable[[], Input] | None = None  # a bot, which chooses for each tick and not for each frame
        self._click: tuple[Input, tuple[float, float]] | None = None

    def note(self, input: Input) -> None:
        """Once a frame, while `picture` is still the one that the player was looking at."""
        pressed = buttons_of(input) & ~buttons_of(self.held)
        self.held, self._taps = input, self._taps | pressed
        if pressed & FIRE and self._click is None:
            self._click = (input, self.picture)

    def forget_taps(self) -> None:
        self._taps, self._click = self._taps & buttons_of(self.held), None

    def take(self, last_tick: int) -> Command:
        """The next tick's. A shot goes where it was aimed at the click, and not a frame later."""
        if self.pilot is not None:
            self.note(self.pilot())
        steps, picture = steps_of(self.held), self.picture
        if self._click is not None:
            clicked, picture = self._click
            steps = (*steps[:3], *steps_of(clicked)[3:6], *steps[6:])
        taps, self._taps, self._click = self._taps, 0, None
        return Command(steps, taps, _lags(last_tick, picture))

    def lags(self, last_tick: int) -> Lags:
        return _lags(last_tick, self.picture)


def _lags(last_tick: int, picture: tuple[float, float]) -> Lags:
    others, own = (min(max(round((last_tick - drawn) * LAG_STEPS), 0), MAX_LAG) for drawn in picture)
    return others, own
