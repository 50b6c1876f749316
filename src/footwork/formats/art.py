"""A map's own pictures, as its layout's `art`. They have no part in play, and stay on the machine that read the map."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Sprites:
    """Rectangles of one image, to be drawn in order."""

    image: Path  # it may be missing
    sources: NDArray[np.int32]  # for each: left, top, width and height, in the image's pixels
    corners: NDArray[np.float32]  # for each, in metres: where its top left, top right, bottom right and bottom left go
    opacity: float = 1.0
    platform: int | None = None  # the moving part that carries them, as an index into a game's `platforms`
    key_color: tuple[int, int, int] | None = None  # the image's colour that stands for transparent
    of_objects: bool = False  # the tiles of objects, which are in `Art.objects` too, and not of a layer
    tangible: bool = False  # their layer or object has solids, hazards or ladders, so they go when those do


@dataclass
class Art:
    background: tuple[float, float, float] | None = None
    # From back to front, with none of an entity, a prop or a spawn.
    sprites: list[Sprites] = field(default_factory=list)
    # By the id of an entity. Their corners are measured from its middle, and turn with it.
    entities: dict[int, list[Sprites]] = field(default_factory=dict)
    # By an index into `level.objects`, where the map has them. Those of entities, props and spawns are here too.
    objects: dict[int, list[Sprites]] = field(default_factory=dict)
