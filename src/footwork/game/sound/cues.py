"""Which sounds a frame calls for, and how loud."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import dist

from footwork.character.event import Event
from footwork.game.scene.effects import Weapons, style_of
from footwork.geometry.vector import Vec, clamp, flatten, length, sub, zero
from footwork.view.pose import Pose

# By the kind of event: those that anyone near can hear, and those that are only the player's own.
HEARD = {
    "jump": "jump",
    "wall_jump": "jump",
    "land": "land",
    "bounce": "bounce",
    "slide_start": "slide",
    "vault_start": "vault",
    "hook_fire": "hook_fire",
    "hook_start": "hook_hit",
    "climb_start": "grab",
    "ledge_start": "grab",
    "dash_start": "vault",
    "glide_start": "slide",
    "blast": "blast",
    "draw": "draw",
    "release": "release",
    "arrow_land": "thud",
    "rope_attach": "attach",
    "rope_snap": "snap",
    "death": "death",
    "reload_start": "clack",
    "reload_end": "click",
}
# Those of entities, which are heard from where they happen.
PLACED = {
    "pickup": "pickup",
    "launch": "launch",
    "teleport": "teleport",
    "splash": "splash",
    "switch_on": "click",
    "switch_off": "clack",
    "door_open": "door",
    "door_close": "door",
    "locked": "locked",
    "shake": "rattle",
    "crumble": "break",
    "break": "break",
    "appear": "appear",
    "explosion": "explosion",
}
PRIVATE = {"checkpoint": "checkpoint", "goal": "goal", "respawn": "respawn", "hit": "hit", "damage": "hurt"}
# By a word in the name of a surface. Any other has a plain "step".
FOOTSTEPS = {
    **dict.fromkeys(("ice", "icy", "glass"), "step_ice"),
    **dict.fromkeys(("mud", "slime", "swamp"), "step_mud"),
    **dict.fromkeys(("sand", "gravel", "snow"), "step_sand"),
    **dict.fromkeys(("metal", "steel", "iron", "conveyor"), "step_metal"),
    **dict.fromkeys(("wood", "wooden", "plank", "planks"), "step_wood"),
    **dict.fromkeys(("grass", "leaves", "carpet"), "step_grass"),
}
# The fewest seconds between two of a sound that could come in a flood, so that they neither clip nor run out of voices.
GAPS = {"tracer": 0.045, "pellets": 0.12, "beam": 0.12, "hit": 0.07, "hurt": 0.1, "kill": 0.1, "death": 0.17}
GAPS |= dict.fromkeys([*PLACED.values(), "rocket", "grenade"], 0.1)
ANNOUNCED = {"round_start": "checkpoint", "round_end": "goal"}
OTHERS = 0.6  # the loudness of someone right beside the player
EARSHOT, GUNSHOT = 40.0, 120.0  # metres at which moves and shots fade out
HARD_LANDING = 12.0  # m/s
STEP_TIME = 0.24  # seconds between steps on a wall or a ladder
SLOWEST_STEP = 0.55  # seconds between steps on the ground
STRIDE = 2.0  # metres
FOOTFALL = 0.6  # the loudness of a step on the ground, which is heard all the time
MOVING = 0.5  # m/s


class Cues:
    def __init__(self) -> None:
        self._until_step: dict[int, float] = {}  # for each who is taking steps
        self._until_free = dict.fromkeys(GAPS, 0.0)
        self._waiting: dict[str, float] = {}  # the loudest of each sound that has come too soon

    def update(
        self,
        dt: float,
        player: Pose,
        others: Sequence[Pose],
        events: Sequence[Event],
        weapons: Weapons | None = None,
        carries: Mapping[int, Vec] | None = None,
    ) -> list[tuple[str, float]]:
        """Each sound's name, with a loudness up to 1. `carries` is the velocity of the ground under each character."""
        distances = {pose.id: dist(pose.position, player.position) for pose in others}

        def loudness(character: int, reach: float = EARSHOT) -> float:
            if character == player.id:
                return 1.0
            return OTHERS * max(1.0 - distances.get(character, reach) / reach, 0.0) ** 2

        cues = []
        for event in events:
            if event.kind in HEARD:
                force = min(event.speed / HARD_LANDING, 1.0) if event.kind in ("land", "bounce") else 1.0
                cues.append((HEARD[event.kind], force * loudness(event.character)))
                if event.kind == "land" and footstep_on(event.name) != "step":
                    cues.append((footstep_on(event.name), loudness(event.character)))
            elif event.kind in PLACED:
                nearness = max(1.0 - dist(event.point, player.center) / EARSHOT, 0.0) ** 2
                cues.append((PLACED[event.kind], nearness * (1.0 if event.character == player.id else OTHERS)))
            elif event.kind in PRIVATE and event.character == player.id:
                cues.append((PRIVATE[event.kind], 1.0))
            elif event.kind in ANNOUNCED:
                cues.append((ANNOUNCED[event.kind], 1.0))
            elif event.kind == "shot":
                cues.append((style_of(weapons or {}, event.name), loudness(event.character, GUNSHOT)))
            if event.kind == "death" and event.other == player.id != event.character:
                cues.append(("kill", 1.0))
        waits, self._until_step = self._until_step, {}
        for pose in (player, *others):
            if interval := _step_interval(pose, (carries or {}).get(pose.id, zero())):
                wait = waits.get(pose.id, 0.5 * interval * (pose.mode == "walk")) - dt  # a landing has its own sound
                self._until_step[pose.id] = wait if wait >= 0.0 else wait % interval
                if wait < 0.0:
                    cues.append((footstep_on(pose.surface), loudness(pose.id) * (FOOTFALL if pose.grounded else 1.0)))
        return self._spaced([cue for cue in cues if cue[1] > 0.0], dt)

    def _spaced(self, cues: list[tuple[str, float]], dt: float) -> list[tuple[str, float]]:
        for name, loudness in cues:
            if name in GAPS:
                self._waiting[name] = max(self._waiting.get(name, 0.0), loudness)
        self._until_free = {name: wait - dt for name, wait in self._until_free.items()}
        due = [name for name in self._waiting if self._until_free[name] <= 0.0]
        self._until_free |= {name: GAPS[name] for name in due}
        return [cue for cue in cues if cue[0] not in GAPS] + [(name, self._waiting.pop(name)) for name in due]


@lru_cache(maxsize=256)
def footstep_on(surface: str) -> str:
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", surface)]
    return next((FOOTSTEPS[word] for word in words if word in FOOTSTEPS), "step")


def _step_interval(pose: Pose, carry: Vec) -> float:
    """In seconds. It is zero for one who takes no steps."""
    if pose.mode == "wall_run" or (pose.mode == "climb" and length(pose.velocity) > MOVING):
        return STEP_TIME
    speed = length(flatten(sub(pose.velocity, carry), pose.up))
    walks = pose.grounded and pose.alive and pose.mode != "slide" and speed > MOVING
    return clamp(STRIDE / speed, STEP_TIME, SLOWEST_STEP) if walks else 0.0
