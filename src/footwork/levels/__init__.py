"""The built-in levels."""

from collections.abc import Callable
from functools import partial

from footwork.levels import arena, arena_guide, gym, orbit, parkour, parkour_guide
from footwork.levels.guide import Guide
from footwork.levels.maps import caves, climb, files, planets
from footwork.world.level import Level, layout_of

BUILT_IN: dict[str, Callable[[], Level]] = {
    "parkour": parkour.build,
    "gym": gym.build,
    "arena": arena.build,
    "climb": partial(files.build, "climb"),
    "planets": partial(files.build, "planets"),
    "orbit": orbit.build,
    "caves": partial(files.build, "caves"),
}
# The preset that each is laid out for.
PRESET_FOR = {
    "parkour": "parkour",
    "gym": "basic",
    "arena": "shooter",
    "climb": "climber",
    "planets": "astronaut",
    "orbit": "astronaut",
    "caves": "archer",
}

_GUIDES = {
    ("goal", parkour.GOAL): parkour_guide.GUIDE,
    ("goal", gym.GOAL): gym.GUIDE,
    ("hazard", arena.MOAT): arena_guide.GUIDE,
    ("goal", climb.GOAL): climb.GUIDE,
    ("goal", planets.GOAL): planets.GUIDE,
    ("goal", orbit.GOAL): orbit.GUIDE,
    ("goal", caves.GOAL): caves.GUIDE,
}


def guide_for(level: Level) -> Guide:
    """A built-in level is known by a volume's name, so a copy of it has the same guide. Any other has an empty one."""
    for volume in layout_of(level).volumes:
        if (volume.kind, volume.name) in _GUIDES:
            return _GUIDES[volume.kind, volume.name]
    return Guide()
