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
from footwork.formats.maps.shapes import Shape, bounds_of, rectangle
from footwork.formats.marks.parsing import without_marks

Color = tuple[int, int, int]
LAYERS = ("layer", "group")


@dataclass(eq=False)
class Label:
    """What a map's author wrote on one thing. Its parent is the next more general thing."""

    kind: Literal["map", "group", "layer", "tileset", "tile", "value", "object", "shape"]
    names: tuple[str, ...]  # its name, class and tags
    properties: dict[str, object]
    parent: "Label | None"
    picture: str = ""  # the name of a tile's image, where it has one of its own
    selectors: tuple[str, ...] = ()  # such as "id=7", for a role to pick it by
    parallax: bool = False  # of a layer

    def chain(self) -> Iterator["Label"]:
        """From the most particular to the most general."""
        label: Label | None = self
        while label is not None:
            yield label
            label = label.parent

    def nearest(self, *kinds: str) -> "Label":
        return next((label for label in self.chain() if label.kind in kinds), self)

    def own(self) -> list["Label"]:
        """Its chain, short of its layer."""
        return [label for label in self.chain() if label.kind not in (*LAYERS, "map")]

    @property
    def own_name(self) -> str:
        return next((label.names[0] for label in self.own() if label.names and label.kind != "tileset"), "")

    @property
    def title(self) -> str:
        return next((label.names[0] for label in self.chain() if label.names and label.kind != "tileset"), "")


@dataclass(frozen=True)
class Reference:
    """A property's value that is another object."""

    id: str


@dataclass(eq=False)
class MapObject:
    label: Label
    shape: Shape
    id: str
    name: str  # without marks
    kind: str

    @property
    def title(self) -> str:
        return self.name or self.kind or without_marks(self.label.title) or "object"


@dataclass(frozen=True)
class Grid:
    left: float
    top: float
    width: float  # of a cell
    height: float

    def figures(self, shapes: list[Shape], spans: Indices) -> list[list[Shape]]:
        """The shapes in each span: a column, a row, a width and a height. Only a rectangle spans many cells."""
        size = np.array([self.width, self.height])
        starts = (self.left, self.top) + spans[:, :2] * size
        if (spans[:, 2:] == 1).all():
            return [[Shape(shape.kind, shape.points + start) for shape in shapes] for start in starts]
        low, high = bounds_of(shapes)
        sizes = (spans[:, 2:] - 1) * size + high - low
        return [[Shape("box", rectangle(*start, *sides))] for start, sides in zip(starts + low, sizes, strict=True)]


@dataclass(eq=False)
class Piece:
    """An object, or every cell of a layer that holds one kind of tile."""

    label: Label
    shapes: list[Shape]  # for cells, measured from the top left of each
    outlined: bool = False  # the shapes are a tile's own, drawn for collision
    grid: Grid | None = None
    cells: Indices = field(default_factory=lambda: np.zeros((1, 2), np.int64))  # columns and rows
    covered: Indices | None = None  # all the cells that they fill, where each tile fills several

    @property
    def has_size(self) -> bool:
        return any(shape.kind != "point" for shape in self.shapes)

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
    cells: Indices | None = None  # of a layer's tiles


@dataclass
class Plan:
    tile: float  # the height of one
    budget: Budget
    bottom: float = 0.0  # of the map
    background: Color | None = None
    labels: list[Label] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)
    routes: set[Label] = field(default_factory=set)  # the lines that other objects follow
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
