"""One player's commands on the server: one a tick, however they arrive."""

from typing import Final, final

from footwork.character.command import Command
from footwork.character.input import Steps
from footwork.codec.bits import unwrap
from footwork.net.protocol.inputs import InputPacket

# Seconds. Inputs further ahead are refused, which bounds the queue.
MAX_AHEAD: Final = 3.0
# Seconds with no input after which the stick is let go, so that a lost player doesn't run on for ever.
INPUT_TIMEOUT: Final = 1.0
# Late presses of one button that are kept, to be made one a tick.
MAX_OWED: Final = 16
# The loss is a mean over about this many packets. It starts pessimistic: a margin is cheap, and a correction isn't.
LOSS_MEMORY: Final = 300.0
FIRST_LOSS: Final = 0.15
FIRST_WEIGHT: Final = 30.0
# A longer gap is a blackout, which says little about the loss that follows.
MAX_COUNTED_GAP: Final = 6


@final
class InputQueue:
    def __init__(self, tick: int, tick_rate: int, held: Steps) -> None:
        self.received = tick  # the newest tick whose input has come
        self.loss = FIRST_LOSS
        self._tick_rate = tick_rate
        self._sequence: int | None = None
        self._weight = FIRST_WEIGHT
        self._waiting: dict[int, Command] = {}
        self._owed: list[int] = []  # masks of presses, for this tick and those after
        self._last = Command(held)

    def accept(self, packet: InputPacket, tick: int) -> bool:
        """`tick` is the last that has been simulated. Returns whether the packet was the newest so far."""
        last_tick = unwrap(packet.last_tick, tick)
        gap = 1 if self._sequence is None else unwrap(packet.sequence, self._sequence) - self._sequence
        if gap <= 0 or last_tick > tick + MAX_AHEAD * self._tick_rate:
            return False
        self._sequence = packet.sequence
        self._count_loss(min(gap, MAX_COUNTED_GAP))
        end = last_tick - sum([run.length for run in packet.runs])
        for run in packet.runs:
            start, end = max(end, self.received) + 1, end + run.length
            if start <= min(end, tick):  # late: only its presses still matter, and it is the best guess for now
                self._last = run.command
                for _ in range(min(min(end, tick) - start + 1, MAX_OWED) if run.command.pressed else 0):
                    self._owe(run.command.pressed)
            for early in range(max(start, tick + 1), end + 1):
                self._waiting[early] = run.command
        if packet.runs:
            self.received = max(self.received, last_tick)
        return True

    def take(self, tick: int) -> tuple[Command, bool]:
        """The command for a tick, and whether it is just what the client predicted with."""
        entry = self._waiting.get(tick)
        if entry is not None:
            del self._waiting[tick]
            self._last = entry
            if not self._owed:
                return entry, True
            self._owe(entry.pressed)
        elif tick - self.received > INPUT_TIMEOUT * self._tick_rate:
            # The buttons stay held: letting go and taking hold again would make a press that never was.
            _, _, _, yaw, pitch, aim, buttons, slot = self._last.steps
            self._last = Command((0, 0, 0, yaw, pitch, aim, buttons, slot), 0, self._last.lags)
        pressed = self._owed.pop(0) if self._owed else 0
        return Command(self._last.steps, pressed, self._last.lags), False

    def _owe(self, pressed: int) -> None:
        """Two presses of one button can't share a tick, so the second waits for the next."""
        for index, mask in enumerate(self._owed):
            self._owed[index], pressed = mask | pressed, mask & pressed
        if pressed and len(self._owed) < MAX_OWED:
            self._owed.append(pressed)

    def _count_loss(self, gap: int) -> None:
        self._weight = min(self._weight + gap, LOSS_MEMORY)
        self.loss += (gap - 1 - gap * self.loss) / self._weight
