"""The built-in levels."""

from collections.abc import Callable

from footwork.levels import gym, parkour, parkour_run
from footwork.levels.guide import Guide
from footwork.world.level import Level

BUILT_IN: dict[str, Callable[[], Level]] = {"parkour": parkour.build, "gym": gym.build}
# The preset that each is laid out for.
PRESET_FOR = {"parkour": "parkour", "gym": "basic"}

_GUIDES = {parkour.GOAL: parkour_run.GUIDE, gym.GOAL: gym.GUIDE}


def guide_for(level: Level) -> Guide:
    """A built-in level is known by its goal's name, so a copy of it has the same guide. Any other has an empty one."""
    for volume in level._layout.volumes:
        if volume.kind == "goal" and volume.name in _GUIDES:
            return _GUIDES[volume.name]
    return Guide()
