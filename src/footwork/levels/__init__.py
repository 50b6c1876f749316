"""The built-in levels."""

from collections.abc import Callable
from functools import partial

from footwork.levels import arena, dungeon, gym, lagoon, orbit, parkour, summit
from footwork.levels.guide import Guide
from footwork.levels.maps import files
from footwork.world.level import Level, layout_of

_CAVES = Guide(files.signs_in("caves"), underground=True)
# Each one's builder, the preset that it is laid out for, the kind and name of a volume that marks it, and its guide.
_LEVELS: dict[str, tuple[Callable[[], Level], str, tuple[str, str], Guide]] = {
    "parkour": (parkour.build, "parkour", ("goal", parkour.GOAL), parkour.GUIDE),
    "gym": (gym.build, "basic", ("goal", gym.GOAL), gym.GUIDE),
    "arena": (arena.build, "arena", ("hazard", arena.MOAT), arena.GUIDE),
    "climb": (partial(files.build, "climb"), "climber", ("goal", "top of the climb"), Guide(files.signs_in("climb"))),
    "planets": (
        partial(files.build, "planets"),
        "astronaut",
        ("goal", "last of the planets"),
        Guide(files.signs_in("planets")),
    ),
    "orbit": (orbit.build, "astronaut", ("goal", orbit.GOAL), orbit.GUIDE),
    "caves": (partial(files.build, "caves"), "archer", ("goal", "end of the caves"), _CAVES),
    "summit": (summit.build, "precision", ("goal", summit.GOAL), summit.GUIDE),
    "dungeon": (dungeon.build, "topdown", ("goal", dungeon.GOAL), dungeon.GUIDE),
    "lagoon": (lagoon.build, "adventure", ("goal", lagoon.GOAL), lagoon.GUIDE),
}
BUILT_IN = {name: build for name, (build, _, _, _) in _LEVELS.items()}
PRESET_FOR = {name: preset for name, (_, preset, _, _) in _LEVELS.items()}
_GUIDES = {mark: guide for _, _, mark, guide in _LEVELS.values()}


def guide_for(level: Level) -> Guide:
    """A built-in level is known by a volume's name, so a copy of it has the same guide. Any other has an empty one."""
    for volume in layout_of(level).volumes:
        if (volume.kind, volume.name) in _GUIDES:
            return _GUIDES[volume.kind, volume.name]
    return Guide()
