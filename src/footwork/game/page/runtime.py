"""The game in a browser. The page gives it a reading of the devices for each frame, and draws what it returns."""

import json
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from footwork.codec.level import decode_level
from footwork.codec.profile import decode_profile
from footwork.game.controls.bindings import SPARE, Bindings
from footwork.game.controls.mapping import Reading
from footwork.game.loop import FrameLoop
from footwork.game.models.pieces import Model
from footwork.game.models.sprites import Sprite
from footwork.game.scene.effects import STYLES
from footwork.game.scene.scene_2d import DrawList2D
from footwork.game.scene.scene_3d import DrawList3D
from footwork.game.sessions.solo import Solo
from footwork.local import Local
from footwork.profile import moves_of

SHAPES = {name: number for number, name in enumerate(("ball", "dome", "rod", "cone", *STYLES))}

Span = tuple[int, int]


@dataclass(frozen=True)
class Setup:
    """All but the level that the export decides."""

    profile: dict[str, object]
    modules: list[str]  # with moves of the user's own
    buttons: dict[str, str]  # what each spare button does, by action
    bots: int


class Page:
    def __init__(self, setup_json: str, level_data: bytes) -> None:
        setup, level = Setup(**json.loads(setup_json)), decode_level(level_data)
        own = [kind for name in setup.modules for kind in moves_of(import_module(name))]
        self.game = Local(level, decode_profile(setup.profile, own), name="Player")
        self.settings, self._buttons, self._aspect = Bindings(), setup.buttons, 16 / 9
        for device, bound in self.settings.bound.items():
            bound |= {action: list(getattr(SPARE[action], device)) for action in setup.buttons}
        self.loop = FrameLoop(Solo(self.game, bots=setup.bots), self.settings, lambda: self._aspect)

    def controls(self) -> str:
        """As JSON: for each device, its keys with what they do; and the keys that the browser should leave alone."""
        bound = self.settings.bound
        listings = {device: self.loop.hints(device).listing(self._buttons) for device in bound}
        return json.dumps({**listings, "taken": [key for keys in bound["keys"].values() for key in keys]})

    def frame(self, seconds: float, reading_json: str, aspect: float) -> tuple[str, bytes]:
        """What to show, as JSON, with the doubles that it refers to. The reading's pointer is as a scene counts it."""
        fields, self._aspect = json.loads(reading_json), aspect
        held, pressed = (map(tuple, fields.pop(name)) for name in ("held", "pressed"))
        reading = Reading(frozenset(held), tuple(pressed), **{name: tuple(pair) for name, pair in fields.items()})
        output, numbers = self.loop.update(seconds, reading), Numbers()
        shown = vars(self.loop.hud()) | output._asdict() | {"scene": numbers.pack(self.loop.scene.draw_list())}
        return json.dumps(shown, check_circular=False, default=vars), numbers.bytes()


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
