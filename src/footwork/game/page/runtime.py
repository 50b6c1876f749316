"""The game in a browser. The page gives it a reading of the devices for each frame, and draws what it returns."""

import json
from dataclasses import dataclass
from importlib import import_module

from footwork.codec.level import decode_level
from footwork.codec.profile import decode_profile
from footwork.game.controls.bindings import SPARE, Bindings
from footwork.game.controls.mapping import Reading
from footwork.game.loop import FrameLoop
from footwork.game.page.packing import Numbers
from footwork.game.sessions.solo import Solo
from footwork.local import Local
from footwork.profile import moves_of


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
