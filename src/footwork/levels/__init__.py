"""The built-in levels."""

from collections.abc import Callable

from footwork.levels import arena, arena_trails, gym, parkour, parkour_run
from footwork.levels.guide import Guide
from footwork.world.level import Level

BUILT_IN: dict[str, Callable[[], Level]] = {"parkour": parkour.build, "gym": gym.build, "arena": arena.build}
# The preset that each is laid out for.
PRESET_FOR = {"parkour": "parkour", "gym": "basic", "arena": "shooter"}

_GUIDES = {
    ("goal", parkour.GOAL): parkour_run.GUIDE,
    ("goal", gym.GOAL): gym.GUIDE,
    ("hazard", arena.MOAT): arena_trails.GUIDE,
}


def guide_for(level: Level) -> Guide:
    """A built-in level is known by a volume's name, so a copy of it has the same guide. Any other has an empty one."""
    for volume in level._layout.volumes:
        if (volume.kind, volume.name) in _GUIDES:
            return _GUIDES[volume.kind, volume.name]
    return Guide()
