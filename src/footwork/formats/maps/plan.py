"""What the readers of maps produce, before any name or mark is understood. All is in pixels, with Y going down."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from footwork.errors import LevelError, brief
from footwork.formats.arrays import Indices
from footwork.formats.files import beside
from footwork.formats.maps.limits import Budget
from footwork.formats.maps.shapes import Shape

Color = tuple[int, int, int]


@dataclass(eq=False)
class Label:
    """What a map's author wrote on one thing. Its parent is the next more general thing."""

    kind: Literal["map", "group", "layer", "tile", "value", "object", "shape"]
    names: tuple[str, ...]  # its name, class and tags
    properties: dict[str, object]
    parent: "Label | None"
    picture: str = ""  # the name of a tile's image, where it has one of its own

    def chain(self) -> Iterator["Label"]:
        """From the most particular to the most general."""
        label: Label | None = self
        while label is not None:
            yield label
            label = label.parent

    def nearest(self, *kinds: str) -> "Label":
        return next((label for label in self.chain() if label.kind in kinds), self)

    @property
    def title(self) -> str:
        return next((label.names[0] for label in self.chain() if label.names), "")


@dataclass(frozen=True)
class Grid:
    left: float
    top: float
    width: float  # of a cell
    height: float


@dataclass(eq=False)
class Piece:
    """An object, or every cell of a layer that holds one kind of tile."""

    label: Label
    shapes: list[Shape]  # for cells, measured from the top left of each
    outlined: bool = False  # the shapes are a tile's own, drawn for collision
    grid: Grid | None = None
    cells: Indices = field(default_factory=lambda: np.zeros((1, 2), np.int64))  # columns and rows

    def fills_cell(self) -> bool:
        size = self.grid and [self.grid.width, self.grid.height]
        boxes = filter(None, (shape.upright_box() for shape in self.shapes))
        return any(not low.any() and high.tolist() == size for low, high in boxes)


@dataclass(eq=False)
class Drawing:
    """As `Sprites`, but in pixels."""

    owner: Label
    image: Path
    sources: NDArray[np.int32]
    corners: NDArray[np.float32]
    opacity: float = 1.0
    key_color: Color | None = None
    repeats: tuple[bool, bool] = (False, False)  # along X and Y


@dataclass
class Plan:
    tile: float  # the height of one
    budget: Budget
    bottom: float = 0.0  # of the map
    background: Color | None = None
    labels: list[Label] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    drawings: list[Drawing] = field(default_factory=list)  # from back to front

    def label(self, label: Label) -> Label:
        label.names = tuple(dict.fromkeys(filter(None, label.names)))
        self.budget.spend("layers, objects and kinds of tile", 1)
        self.budget.spend_text((label.names, label.properties, label.picture))
        self.labels.append(label)
        return label

    def add(self, piece: Piece) -> None:
        self.budget.spend("corners", sum(len(shape.points) for shape in piece.shapes))
        self.pieces.append(piece)


def image_beside(file: Path, reference: str) -> Path | None:
    """None for an image that a level may not refer to, which only costs it its looks."""
    try:
        return beside(file, reference) if reference else None
    except LevelError:
        return None


def color_of(text: str) -> Color | None:
    """From #rrggbb or #aarrggbb."""
    if not text:
        return None
    if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
        raise LevelError(f"a colour must look like #80c0ff, not {brief(text)}")
    red, green, blue = bytes.fromhex(text[-6:])
    return red, green, blue
