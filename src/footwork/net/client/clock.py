"""A client's two clocks: the tick that it predicts, ahead of the server, and the one at which it draws others, behind.

Both are in ticks. They follow measured offsets from the client's own time, which its steering doesn't affect, so
there is no feedback loop to oscillate.
"""

from collections import deque
from math import log

from footwork.geometry.vector import clamp

WINDOW = 64
# Seconds. A sample this far from the rest means that a clock has jumped, and a dial this far off is set, not eased.
JUMP = 0.25
# A dial makes up its error at this rate a second, but runs no more than the skew fast or slow, so nobody notices.
STEERING = 2.0
MAX_SKEW = 0.08
# Seconds. What is beyond this is made up in a hurry, since it costs more than being noticed.
SMALL_ERROR = 0.08
HURRY = 4.0
# The chance that every packet with a tick's input is lost, which the margin aims for: once in ten minutes at 60 Hz.
TARGET_MISS = 3e-5
MAX_REPEATS = 10.0
# Seconds between input packets, at least and at most.
MIN_INTERVAL, MAX_INTERVAL = 1.0 / 60.0, 1.0 / 30.0
# A server that is crowded gets two for each of its snapshots, but one in at least this many seconds.
CROWDED_INTERVAL = 1.0 / 20.0


class Samples:
    """The last few of a noisy measure."""

    def __init__(self, first: float) -> None:
        self.restart(first)

    def restart(self, first: float) -> None:
        self._recent = deque([first], WINDOW)
        self.low = self.middle = self.high = first

    def add(self, value: float) -> None:
        self._recent.append(value)
        ranked = sorted(self._recent)
        outliers = len(ranked) // 24
        self.low, self.middle, self.high = ranked[outliers], ranked[len(ranked) // 2], ranked[-1 - outliers]


def steered(dial: float, target: float, ticks: float, tick_rate: int) -> float:
    """Where a dial is after `ticks` of real time. It never goes back: far ahead, it waits."""
    error = (target - dial - ticks) / tick_rate
    if abs(error) > JUMP:
        return max(dial, target)
    skew = clamp(STEERING * error, -MAX_SKEW, MAX_SKEW) + HURRY * (error - clamp(error, -SMALL_ERROR, SMALL_ERROR))
    return dial + ticks * max(1.0 + skew, 0.0)


class Clock:
    def __init__(self, tick_rate: int, snapshot_ticks: int, server_tick: int, rtt: float) -> None:
        self._rate, self.snapshot_ticks = tick_rate, snapshot_ticks
        self.now = 0.0
        self.rtt = Samples(rtt * tick_rate)
        self._arrival = Samples(server_tick + self.rtt.middle)  # the server's tick when a packet gets there, less `now`
        self._hearing = Samples(float(server_tick))  # a snapshot's tick, less `now` when it gets here
        self._sent: dict[int, float] = {}
        self._frame = 1.0
        self._interval = 1.0
        self.is_sparing = False  # as a crowded server asks
        self.loss_up = 0.15
        self.loss_down = 0.0
        self.predicted = self._predicted_target()
        self.drawn = self._drawn_target()

    def pass_time(self, seconds: float) -> None:
        self.now += seconds * self._rate

    def turn(self, seconds: float, furthest: float) -> None:
        """Move both dials. The predicted one stops at `furthest`."""
        ticks = seconds * self._rate
        self._frame += 0.05 * (min(ticks, JUMP * self._rate) - self._frame)
        self.predicted = min(steered(self.predicted, self._predicted_target(), ticks, self._rate), furthest)
        self.drawn = steered(self.drawn, self._drawn_target(), ticks, self._rate)

    def sent(self, sequence: int, seconds_since_last: float) -> None:
        self._sent[sequence & 255] = self.now
        self._interval += 0.05 * (min(seconds_since_last, JUMP) * self._rate - self._interval)

    def echoed(self, echo: int, arrived: float, held: float, fresh: bool) -> None:
        """The server says when a packet came. Only the freshest snapshot of a frame times the round trip."""
        sent = self._sent.pop(echo, None)
        if sent is None:
            return
        if arrived - sent < self._arrival.middle - JUMP * self._rate:  # the server has stalled
            self._arrival.restart(arrived - sent)
        self._arrival.add(arrived - sent)
        if fresh:
            self.rtt.add(clamp(self.now - sent - held, 0.0, 2.0 * self._rate))

    def heard(self, tick: int) -> None:
        """The newest snapshot of this frame."""
        offset = tick - self.now
        if abs(offset - self._hearing.middle) > JUMP * self._rate:
            self._hearing.restart(offset)
        self._hearing.add(offset)
        if offset > self._arrival.high + 1.0:  # time has passed that this client wasn't told of
            self._arrival.restart(offset + self.rtt.middle)
            self._sent.clear()

    @property
    def too_late(self) -> float:
        """An input for this tick or an earlier one has lost its margin, and may not reach the server in time."""
        return self._predicted_target() - self._frame - 1.0

    @property
    def longest_interval(self) -> float:
        """Seconds between input packets."""
        return clamp(0.5 * self.snapshot_ticks / self._rate * self.is_sparing, MAX_INTERVAL, CROWDED_INTERVAL)

    @property
    def margin(self) -> float:
        """How early an input is sent: enough for jitter, for the wait until a packet goes, and for its repeats."""
        repeats = min(log(TARGET_MISS) / log(clamp(self.loss_up, TARGET_MISS, 0.9)), MAX_REPEATS)
        jitter = 1.5 * (self._arrival.high - self._arrival.middle)
        wait = self.longest_interval * self._rate + max(self._frame - 1.0, 0.0)
        return jitter + wait + (repeats - 1.0) * self._interval

    @property
    def lead(self) -> float:
        """How far the predicted tick should be ahead of the newest snapshot."""
        return self.rtt.high + self.margin + self.snapshot_ticks

    def _predicted_target(self) -> float:
        return self.now + self._arrival.middle + self.margin

    def _drawn_target(self) -> float:
        spare = 1.5 + min(20.0 * self.loss_down, 2.5)  # snapshots, so that there is one on each side despite losses
        return self.now + self._hearing.low - spare * self.snapshot_ticks
