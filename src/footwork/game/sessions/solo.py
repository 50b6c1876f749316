"""What only a game on this machine can do: run its own bots, start again, and take its profile afresh from a file."""

from pathlib import Path

from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.errors import ProfileError, printable
from footwork.game.bots.crew import Crew
from footwork.game.bots.manager import BotManager
from footwork.game.sessions.session import Session, is_restart
from footwork.loading import load_profile
from footwork.local import Local, controls_of
from footwork.view.latch import Latch

# Seconds between looks at the file.
LOOK_INTERVAL = 0.15

Stamp = tuple[int, int, int] | None


class Solo(Session):
    def __init__(self, game: Local, profile_file: Path | None = None, bots: int = 0, crew: Crew | None = None) -> None:
        self.game: Local = game
        self.crew = crew or Crew()
        self._bots = BotManager(game.simulation, game.profile, bots, self.crew)
        game.on_tick = self._bots.steer
        self._start = game.simulation.save()
        self._file, self._moves = profile_file, [type(move) for move in game.profile.moves.values()]
        self._loaded = self._seen = self._stamp()
        self._waited = 0.0
        self.problem = ""  # with the file as it is now

    def update(self, dt: float, input: Input) -> list[Event]:
        """The game's `update`, with the bots playing too."""
        events = self.game.update(dt, input)
        if any(map(is_restart, events)):
            self._start = self.game.simulation.save()
            self._bots.restart()
        return events

    def controls(self) -> tuple[Latch, Character, Crew]:
        return *controls_of(self.game), self.crew

    def restart(self) -> None:
        """Platforms, checkpoints, bots and scores start again too. The profile stays as it was last loaded."""
        game = self.game
        profile = game.character.profile
        game.simulation.restore(self._start)
        self._bots.restart()
        game.character.profile = profile
        # A teleport, so that the pose isn't smoothed from where it was.
        game.character.teleport(game.character.position)
        game.update(1.0 / game.simulation.tick_rate, Input())

    def reload(self, dt: float) -> str:
        """Take in the profile if it has been saved. Returns what to say about that, if anything."""
        self._waited += dt
        if self._file is None or self._waited < LOOK_INTERVAL:
            return ""
        self._waited = 0.0
        before, self._seen = self._seen, self._stamp()
        # It must look the same twice: in the middle of a save, a file is missing or half written.
        if self._seen != before or self._seen == self._loaded:
            return ""
        self._loaded = self._seen
        try:
            self.game.character.profile = load_profile(self._file, moves=self._moves)
        except ProfileError as error:
            self.problem = f"{printable(str(error))} (keeping the last good profile)"
            return self.problem
        self.problem = ""
        return "Profile reloaded"

    def _stamp(self) -> Stamp:
        try:
            status = None if self._file is None else self._file.stat()
        except OSError:
            return None
        return None if status is None else (status.st_mtime_ns, status.st_size, status.st_ino)
