"""The game in a browser. The page gives it a reading of the devices for each frame, and draws what it returns."""

import json
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from typing import Any

from footwork.codec.entities import BehaviorClasses
from footwork.codec.level import decode_level
from footwork.codec.profile import decode_profile
from footwork.game.bots.crew import Crew
from footwork.game.controls.bindings import SPARE, Bindings
from footwork.game.controls.hints import use_of
from footwork.game.controls.mapping import Reading
from footwork.game.loop import FrameLoop
from footwork.game.models.own_mesh import OwnMesh
from footwork.game.models.pieces import OPACITIES, Model
from footwork.game.models.sprites import Sprite
from footwork.game.scene.effects import STYLES
from footwork.game.scene.scene_2d import DrawList2D, Scene2D
from footwork.game.scene.scene_3d import DrawList3D
from footwork.game.sessions.solo import Solo
from footwork.local import Local
from footwork.profile import behaviors_of, moves_of

SHAPES = {name: number for number, name in enumerate(("box", "ball", "dome", "rod", "cone", *STYLES))}

Span = tuple[int, int]


@dataclass(frozen=True)
class Setup:
    """All but the level that the export decides."""

    profile: dict[str, object]
    modules: list[str]  # with moves and behaviours of the user's own
    buttons: dict[str, str]  # what each spare button does, by action
    bots: int
    graph: Any  # for them


class Page:
    def __init__(self, setup_json: str, level_data: bytes) -> None:
        setup = Setup(**json.loads(setup_json))
        modules = [import_module(name) for name in setup.modules]
        level = decode_level(level_data, BehaviorClasses([kind for each in modules for kind in behaviors_of(each)]))
        own = [kind for each in modules for kind in moves_of(each)]
        self.game = Local(level, decode_profile(setup.profile, own), name="Player")
        self.settings, self._buttons, self._aspect = Bindings(), setup.buttons, 16 / 9
        for device, bound in self.settings.bound.items():
            bound |= {action: list(getattr(SPARE[action], device)) for action in setup.buttons}
        self.loop = FrameLoop(Solo(self.game, None, setup.bots, Crew(setup.graph)), self.settings, lambda: self._aspect)
        self._meshes: dict[OwnMesh, int] = {}  # of the last frame, which the page has

    def take_art(self, entities_json: str) -> None:
        """The ids of the entities that the page has art for."""
        if isinstance(self.loop.scene, Scene2D):
            self.loop.scene.pictured = set(map(int, json.loads(entities_json)))

    def controls(self) -> str:
        """As JSON: for each device, its keys with what they do; and the keys that the browser should leave alone."""
        bound = self.settings.bound
        can_use = any(map(use_of, self.game.entities))
        listings = {device: self.loop.hints(device).listing(self._buttons, can_use) for device in bound}
        return json.dumps({**listings, "taken": [key for keys in bound["keys"].values() for key in keys]})

    def frame(self, seconds: float, reading_json: str, aspect: float) -> tuple[str, bytes]:
        """What to show, as JSON, with the doubles that it refers to. The reading's pointer is as a scene counts it."""
        fields, self._aspect = json.loads(reading_json), aspect
        held, pressed = (map(tuple, fields.pop(name)) for name in ("held", "pressed"))
        reading = Reading(frozenset(held), tuple(pressed), **{name: tuple(pair) for name, pair in fields.items()})
        output, numbers = self.loop.update(seconds, reading), Numbers(self._meshes)
        shown = vars(self.loop.hud()) | output._asdict() | {"scene": numbers.pack(self.loop.scene.draw_list())}
        shown["meshes"] = {at: None if mesh in self._meshes else mesh.rows for mesh, at in numbers.meshes.items()}
        self._meshes = numbers.meshes
        return json.dumps(shown, check_circular=False, default=vars), numbers.bytes()


class Numbers:
    """A draw list's pieces and sprites are too many numbers to print, so its JSON has their spans in this list."""

    def __init__(self, known: dict[OwnMesh, int]) -> None:
        self._numbers: list[float] = []
        self._known, self._free = known, count(max([len(SHAPES), *known.values()]) + 1)
        self.meshes: dict[OwnMesh, int] = {}  # each with its number as a shape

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
        return [
            (self._pieces(each), each.place, each.finish, OPACITIES.get(each.finish, 1.0))
            for each in models
            if each.pieces
        ]

    def _pieces(self, model: Model) -> Span:
        numbers, start = self._numbers, len(self._numbers)
        for shape, (x, y, z, origin), color in model.pieces:
            numbers += (SHAPES[shape] if isinstance(shape, str) else self._number(shape), *x, *y, *z, *origin, *color)
        return start, len(numbers)

    def _number(self, mesh: OwnMesh) -> int:
        if mesh not in self.meshes:
            self.meshes[mesh] = self._known.get(mesh) or next(self._free)
        return self.meshes[mesh]

    def _sprites(self, sprites: list[Sprite]) -> Span:
        numbers, first = self._numbers, len(self._numbers)
        for shape, start, end, start_side, end_side, color, opacities in sprites:
            numbers += (shape, *start, *end, *start_side, *end_side, *color, *opacities)
        return first, len(numbers)
