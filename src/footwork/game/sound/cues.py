"""Which sounds a frame calls for, and how loud."""

from collections.abc import Sequence
from math import dist

from footwork.character.event import Event
from footwork.view.pose import Pose

# By the kind of event: those that anyone near can hear, and those that are only the player's own.
HEARD = {
    "jump": "jump",
    "wall_jump": "jump",
    "land": "land",
    "slide_start": "slide",
    "vault_start": "vault",
    "hook_fire": "hook_fire",
    "hook_start": "hook_hit",
}
PRIVATE = ("checkpoint", "goal", "respawn")
OTHERS = 0.6  # the loudness of someone right beside the player
EARSHOT = 40.0  # metres
HARD_LANDING = 12.0  # m/s
STEP_TIME = 0.24  # seconds between steps on a wall


class Cues:
    def __init__(self) -> None:
        self._until_step: dict[int, float] = {}  # for each wall runner

    def update(
        self, dt: float, player: Pose, others: Sequence[Pose], events: Sequence[Event]
    ) -> list[tuple[str, float]]:
        """Each sound's name, with a loudness up to 1."""
        loudness = {
            pose.id: OTHERS * max(1.0 - dist(pose.position, player.position) / EARSHOT, 0.0) ** 2 for pose in others
        }
        loudness[player.id] = 1.0
        cues = []
        for event in events:
            if event.kind in HEARD:
                force = min(event.speed / HARD_LANDING, 1.0) if event.kind == "land" else 1.0
                cues.append((HEARD[event.kind], force * loudness.get(event.character, 0.0)))
            elif event.kind in PRIVATE and event.character == player.id:
                cues.append((event.kind, 1.0))
        runners = [pose.id for pose in (player, *others) if pose.mode == "wall_run"]
        waits = {runner: self._until_step.get(runner, 0.0) - dt for runner in runners}
        cues += [("step", loudness[runner]) for runner, wait in waits.items() if wait < 0.0]
        self._until_step = {runner: wait % STEP_TIME for runner, wait in waits.items()}
        return [cue for cue in cues if cue[1] > 0.0]
