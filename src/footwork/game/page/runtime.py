"""The game in a browser. The page gives it a reading of the devices for each frame, and draws what it returns."""

import json
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from typing import Any

from footwork.character.input import Input
from footwork.codec.entities import BehaviorClasses
from footwork.codec.level import decode_level
from footwork.codec.profile import decode_profile
from footwork.errors import FootworkError, NetworkError
from footwork.game.bots.crew import Crew
from footwork.game.controls.actions import MINOR, STICK, useful_actions
from footwork.game.controls.bindings import ACTIONS, DEVICES, Bindings
from footwork.game.controls.hints import spoken, use_of
from footwork.game.controls.mapping import Reading
from footwork.game.loop import FrameLoop
from footwork.game.models.own_mesh import OwnMesh
from footwork.game.models.pieces import OPACITIES, Model
from footwork.game.models.sprites import Sprite
from footwork.game.page.choices import Choices
from footwork.game.scene.effects import STYLES
from footwork.game.scene.scene_2d import DrawList2D, Scene2D
from footwork.game.scene.scene_3d import DrawList3D
from footwork.game.sessions.session import Session
from footwork.game.sessions.solo import Solo
from footwork.local import Local
from footwork.profile import behaviors_of, moves_of, profile_having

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
    is_online: bool


class Page:
    """Online, it has no `loop` until it has joined."""

    def __init__(self, setup_json: str, level_data: bytes) -> None:
        setup = Setup(**json.loads(setup_json))
        modules = [import_module(name) for name in setup.modules]
        self._behaviors = [kind for each in modules for kind in behaviors_of(each)]
        self._moves = [kind for each in modules for kind in moves_of(each)]
        self.settings, self._buttons, self._aspect = Bindings(), setup.buttons, 16 / 9
        self.choices, self.is_online, self.ticket = Choices(self.settings, setup.buttons), setup.is_online, ""
        self._meshes: dict[OwnMesh, int] = {}  # of the last frame, which the page has
        self.loop: Any = None
        self.game: Any = None
        profile = decode_profile(setup.profile, self._moves)
        if not setup.is_online:
            self.game = Local(decode_level(level_data, BehaviorClasses(self._behaviors)), profile, name="Player")
            self._begin(Solo(self.game, None, setup.bots, Crew(setup.graph)))

    def join(self, dial: Callable[[], object], name: str, password: str, ticket: str) -> str:
        """`dial` opens a channel. Returns what is wrong, if anything."""
        from footwork.net.client.client import Client, ticket_of
        from footwork.net.transport.page import PageLink

        own = profile_having(self._moves)
        try:
            self.game = Client(lambda *_: PageLink(dial()), "the match", name, password, own, None, self._behaviors)
        except FootworkError as error:
            return str(error)
        self.ticket = ticket_of(self.game, ticket)
        return ""

    def wait(self, seconds: float) -> str:
        """Call until it has a loop, or returns why it can't join."""
        from footwork.game.sessions.online import Online

        try:
            self.game.update(seconds, Input())
        except NetworkError as error:
            return str(error)
        if self.game.state == "playing":
            self._begin(Online(self.game))
        return ""

    def _begin(self, session: Session) -> None:
        self.loop = FrameLoop(session, self.settings, lambda: self._aspect)
        self.loop.shows_network = False

    @property
    def level(self) -> str:
        """The name of the scenery that it needs."""
        if not self.is_online:
            return ""
        from footwork.net.client.client import digest_of

        return digest_of(self.game)

    def take_art(self, entities_json: str) -> None:
        """The ids of the entities that the page has art for, as it starts to draw a level."""
        self._meshes = {}
        if isinstance(self.loop.scene, Scene2D):
            self.loop.scene.pictured = set(map(int, json.loads(entities_json)))

    def controls(self) -> str:
        """As JSON: each device's keys with what they do; those that the browser should leave alone; and the actions."""
        bound, can_use = self.settings.bound, any(map(use_of, self.game.entities))
        listings = {each: self.loop.hints(each).listing(self._buttons, can_use, not self.is_online) for each in DEVICES}
        extras = {"use": "Use" * can_use, **self._buttons, "restart": "Restart" * (not self.is_online)}
        useful = useful_actions(self.game.profile, self.game.level.planar, extras)
        labels = {
            action: (ACTIONS[action].label if action in ACTIONS else useful[action]) for action in [*STICK, *useful]
        }
        actions = [
            (action, label, *[spoken(bound[each][action]) for each in DEVICES]) for action, label in labels.items()
        ]
        main, minor = (
            [pair for pair in useful.items() if (pair[0] in MINOR) == is_minor] for is_minor in (False, True)
        )
        taken = [key for keys in bound["keys"].values() for key in keys]
        return json.dumps({**listings, "taken": taken, "actions": actions, "touch": {"main": main, "minor": minor}})

    def frame(self, seconds: float, reading_json: str, aspect: float) -> tuple[str, bytes]:
        """What to show, as JSON, with the doubles that it refers to. With an aspect of 0, nothing is to be drawn."""
        self._aspect, state = aspect or self._aspect, self.game.state
        if state.startswith("closed"):
            return json.dumps({"ending": state.removeprefix("closed: ")}), b""
        output, numbers = self.loop.update(seconds, _reading(json.loads(reading_json))), Numbers(self._meshes)
        if not aspect:
            return json.dumps({"level": self.level}), b""
        shown = vars(self.loop.hud()) | output._asdict() | {"scene": numbers.pack(self.loop.scene.draw_list())}
        shown["meshes"] = {at: None if mesh in self._meshes else mesh.rows for mesh, at in numbers.meshes.items()}
        shown["level"], self._meshes = self.level, numbers.meshes
        shown["prompts"] += ["Waiting for the server"] * (state == "joining")
        return json.dumps(shown, check_circular=False, default=vars), numbers.bytes()


def _reading(fields: Any) -> Reading | None:
    """Its pointer is as a scene counts places."""
    if fields is None:
        return None
    held, pressed = (map(tuple, fields.pop(name)) for name in ("held", "pressed"))
    return Reading(frozenset(held), tuple(pressed), **{name: tuple(pair) for name, pair in fields.items()})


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
