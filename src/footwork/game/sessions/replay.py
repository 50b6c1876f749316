"""A recording under a player's control: pausing, seeking, and choosing whom to follow."""

from footwork import Event, Input
from footwork.game.sessions.session import Session
from footwork.geometry.vector import clamp
from footwork.recording.playback import Playback

SKIP = 5.0  # seconds
SLOWEST, FASTEST = 0.125, 8.0


class Replay(Session):
    def __init__(self, playback: Playback) -> None:
        self.game: Playback = playback
        self._before = playback.seconds

    def update(self, dt: float, input: Input) -> list[Event]:
        self._before = self.game.seconds
        return self.game.update(dt, input)

    def elapsed(self, dt: float) -> float:
        return self.game.seconds - self._before

    def obey(self, order: str) -> float | None:
        """Returns the moment to seek to, if the order calls for one."""
        playback = self.game
        skip = 1.0 / playback.recording.tick_rate if playback.paused else SKIP
        if order == "start" or (order == "pause" and playback.seconds == playback.duration):
            return 0.0
        if order == "pause":
            playback.paused = not playback.paused
        elif order in ("faster", "slower"):
            playback.speed = clamp(playback.speed * (2.0 if order == "faster" else 0.5), SLOWEST, FASTEST)
        elif order == "next":
            playback.follow_next()
        return {"back": playback.seconds - skip, "on": playback.seconds + skip, "next": playback.seconds}.get(order)
