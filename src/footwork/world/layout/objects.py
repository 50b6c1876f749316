"""What a level's file names, for the game's own code. It has no part in play."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from footwork.geometry.vector import Vec

MAX_OBJECTS: Final = 300_000
MAX_DEPTH: Final = 32  # of a property's lists and tables


@mypyc_attr(native_class=False)
@dataclass(frozen=True)
class LevelObject:
    """One of `level.objects`: an object of a Tiled map or a 3D file, an LDtk entity, or a tile such as a coin.

    `kind` is its class. `position` is the middle of its `bounds`, and `points` are its corners in a map, all in metres.
    `properties` are its custom properties. `entity` is the id of the entity that it became, or None.
    """

    name: str
    kind: str
    layer: str
    position: Vec
    bounds: tuple[Vec, Vec]
    points: tuple[Vec, ...]
    properties: dict[str, Any]
    entity: int | None
