"""Keeps the score of a run: its clock, its distance, and what to say about its events."""

from collections.abc import Sequence

from footwork.character.event import Event
from footwork.errors import printable
from footwork.game.hud.combat import shown_name, spoken_name
from footwork.geometry.vector import length, sub
from footwork.view.laps import has_set_off, is_back_at
from footwork.view.pose import Pose

RESPAWNS = {"hazard": "Touched a hazard", "crushed": "Crushed", "lost": "Fell out of the level"}
# By a word in a hazard's name.
HAZARDS = {"sea": "Fell into the sea", "water": "Fell into the water", "lava": "Fell into the lava"}
HAZARDS |= {"spikes": "Landed on spikes", "fire": "Walked into the fire"}
NEWS = {"join": "joined", "leave": "left", "timeout": "timed out", "rejoin": "is back"}


class RunStats:
    def __init__(self, player: Pose) -> None:
        self._seconds = 0.0
        self._distance = 0.0
        self._jumps = 0
        self._start = player.position
        self.best: float | None = None  # of the clock, in this level
        self.restart(player)

    def restart(self, player: Pose) -> None:
        self._player = player
        self.clock = 0.0  # from the first move to the goal
        self.finished = False

    def enter_level(self, player: Pose, is_another: bool) -> None:
        self._start, self.best = player.position, None if is_another else self.best
        self.restart(player)

    def update(self, dt: float, player: Pose, events: Sequence[Event]) -> list[str]:
        """Returns the messages for this frame."""
        kinds = [event.kind for event in events if event.character == player.id]
        if "respawn" not in kinds and "teleport" not in kinds:
            self._distance += length(sub(player.position, self._player.position))
        if self.finished and is_back_at(self._start, player, kinds):
            self.restart(player)
        self._player = player
        self._seconds += dt
        self._jumps += kinds.count("jump") + kinds.count("wall_jump")
        if not self.finished and (self.clock > 0.0 or has_set_off(player)):
            self.clock += dt
        messages = [self._message(event) if event.character == player.id else roster_news(event) for event in events]
        return [message for message in messages if message]

    def summary(self) -> str:
        x, y, z = (round(each, 1) + 0.0 for each in self._player.position)
        jumps = "1 jump" if self._jumps == 1 else f"{self._jumps} jumps"
        score = f"; kills {self._player.score}, deaths {self._player.deaths}" if self._player.weapon else ""
        return f"Played {self._seconds:.1f} s: {self._distance:.1f} m, {jumps}, ended at ({x}, {y}, {z}){score}"

    def _finish(self) -> str:
        before, self.finished = self.best, True
        self.best = self.clock if before is None else min(before, self.clock)
        return f"Goal in {self.clock:.2f} s{': a new best' if before is not None and self.clock < before else ''}"

    def _message(self, event: Event) -> str:
        if event.kind == "goal":
            return "Goal" if self.finished else self._finish()
        if event.kind == "checkpoint":
            return f"Checkpoint: {printable(event.name)}" if event.name else "Checkpoint"
        if event.kind == "locked":
            return f"Locked: it needs the {spoken_name(event.name) or 'key'}"
        if event.kind == "retract" and event.name == "pickup":
            return "Someone else got there first"
        words = event.name.lower().split() if event.kind == "hazard" else []
        if known := [HAZARDS[word] for word in words if word in HAZARDS]:
            return f"{known[0]}: respawned"
        return f"{RESPAWNS[event.kind]}: respawned" if event.kind in RESPAWNS else ""


def roster_news(event: Event) -> str:
    """What to say of a coming or going, if it is one."""
    return f"{shown_name(event.name, event.character)} {NEWS[event.kind]}" if event.kind in NEWS else ""
