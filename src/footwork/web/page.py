"""The game in a browser. The page gives it a reading of the devices for each frame, and draws what it returns."""

import json
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from footwork.character.event import Event
from footwork.codec.level import decode_level
from footwork.codec.profile import decode_profile
from footwork.game.solo import Solo
from footwork.levels import guide_for
from footwork.local import MAX_FRAME, Local
from footwork.profile import moves_of
from footwork.view.controls.actions import SPARE
from footwork.view.controls.bindings import Bindings
from footwork.view.controls.hints import Hints
from footwork.view.controls.mapping import Reading
from footwork.view.controls.pilot import Pilot
from footwork.view.cues import Cues
from footwork.view.match import Match
from footwork.view.stage_2d import Stage2D
from footwork.view.stage_3d import Stage3D
from footwork.view.tally import Tally
from footwork.web.display import Numbers, fight_display, run_display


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
        self.game = game = Local(level, decode_profile(setup.profile, own), name="Player")
        self._solo, self._buttons, self._aspect = Solo(game, bots=setup.bots), setup.buttons, 16 / 9
        self.settings = settings = Bindings()
        for device, bound in settings.bound.items():
            bound |= {action: list(getattr(SPARE[action], device)) for action in setup.buttons}
        self.stage = (
            Stage2D(game, settings, lambda: self._aspect)
            if level.planar
            else Stage3D(game, settings, lambda: self._aspect, guide_for(level).first_person)
        )
        self._pilot = Pilot(game, settings, self.stage)
        self._tally, self._match, self._cues = Tally(game.player), Match(), Cues()
        self._hints = {device: Hints(settings, device, game.profile, level.planar) for device in settings.bound}
        self._device = "keys"  # the one that was used last

    def controls(self) -> str:
        """As JSON: for each device, its keys with what they do; and the keys that the browser should leave alone."""
        deeds = {device: hints.deeds(self._buttons) for device, hints in self._hints.items()}
        return json.dumps({**deeds, "taken": [key for keys in self.settings.bound["keys"].values() for key in keys]})

    def frame(self, seconds: float, reading_json: str, aspect: float) -> tuple[str, bytes]:
        """What to show, as JSON, with the doubles that it refers to. The reading's pointer is as a stage counts it."""
        fields, self._aspect = json.loads(reading_json), aspect
        held, pressed = (map(tuple, fields.pop(name)) for name in ("held", "pressed"))
        reading = Reading(frozenset(held), tuple(pressed), **{name: tuple(pair) for name, pair in fields.items()})
        game, dt, messages = self.game, min(seconds, MAX_FRAME), self._obey(reading)
        events = self._solo.update(dt, self._pilot.wish(reading, dt, reading.pointer))
        shown, numbers = self._follow(dt, events), Numbers()
        shown["messages"] += messages
        shown["scene"] = numbers.scene(self.stage.scene())
        shown["fight"] = fight_display(game, self.stage, self._match, self._pilot.controls.held("scores", reading))
        return json.dumps(shown, check_circular=False), numbers.bytes()

    def _obey(self, reading: Reading) -> list[str]:
        controls = self._pilot.controls
        self._device = reading.pressed[-1][0] if reading.pressed else self._device
        if controls.pressed("view", reading):
            self.stage.switch()
        if not controls.pressed("restart", reading):
            return []
        self._solo.restart()
        self._pilot.face_as_spawned()
        self._tally.restart(self.game.player)
        self._match = Match()
        self.stage.restart()
        return ["Restarted"]

    def _follow(self, dt: float, events: list[Event]) -> dict[str, Any]:
        game, stage, player, others = self.game, self.stage, self.game.player, self.game.others
        self._pilot.notice(events)
        self._match.update(dt, player, others, events)
        stage.follow(dt, events)
        return {
            "messages": self._tally.update(dt, player, events),
            "sounds": self._cues.update(dt, player, others, events, game.profile.weapons),
            "device": self._device,
            "prompts": self._hints[self._device].prompts(player, stage.surroundings.is_at_climbable(player)),
            **run_display(player, stage, self._tally),
        }
