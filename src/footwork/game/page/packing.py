"""Packs a draw list for the page's JavaScript."""

from array import array
from collections.abc import Callable
from typing import Any

from footwork.game.models.pieces import Model
from footwork.game.models.sprites import Sprite
from footwork.game.scene.effects import STYLES
from footwork.game.scene.scene_2d import DrawList2D
from footwork.game.scene.scene_3d import DrawList3D

SHAPES = {name: number for number, name in enumerate(("ball", "dome", "rod", "cone", *STYLES))}

Span = tuple[int, int]


class Numbers:
    """A draw list's pieces and sprites are too many numbers to print, so its JSON has their spans in this list."""

    def __init__(self) -> None:
        self._numbers: list[float] = []

    def pack(self, drawn: DrawList3D | DrawList2D) -> dict[str, Any]:
        packers: dict[str, Callable[[Any], object]] = {
            "groups": lambda groups: [self._models(group) for group in groups],
            **dict.fromkeys(("models", "shadows", "hands"), self._models),
            **dict.fromkeys(("sprites", "hand_sprites"), self._sprites),
        }
        return {name: packers[name](value) if name in packers else value for name, value in drawn._asdict().items()}

    def bytes(self) -> bytes:
        return array("d", self._numbers).tobytes()

    def _models(self, models: list[Model]) -> list[object]:
        return [(self._pieces(model), model.place, model.is_ghost) for model in models if model.pieces]

    def _pieces(self, model: Model) -> Span:
        numbers, start = self._numbers, len(self._numbers)
        for shape, (x, y, z, origin), color in model.pieces:
            numbers += (SHAPES[shape], *x, *y, *z, *origin, *color)
        return start, len(numbers)

    def _sprites(self, sprites: list[Sprite]) -> Span:
        numbers, first = self._numbers, len(self._numbers)
        for shape, start, end, start_side, end_side, color, opacities in sprites:
            numbers += (shape, *start, *end, *start_side, *end_side, *color, *opacities)
        return first, len(numbers)
