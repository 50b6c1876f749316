"""Pressure plates and levers."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.state.fields import shown
from footwork.state.settings import choice, setting
from footwork.world.behavior import Behavior


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class SwitchSettings:
    mode: str = choice("plate", "once", "lever")
    hold: float = setting(0.0, 0.0, 1e6)  # and a lever that has one springs back after it


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class SwitchState:
    on: bool = shown(False)
    characters: int = 0
    pressed: bool = False
    off_at: int = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Switch(Behavior[SwitchSettings, SwitchState]):
    """Is `on` while a character or a crate presses it, and `hold` seconds more; or for good; or by turns on `USE`."""

    name: ClassVar[str] = "switch"
    Settings: ClassVar[type] = SwitchSettings
    State: ClassVar[type] = SwitchState

    def enter(self, entity: Entity, state: SwitchState, body: Body) -> None:
        state.characters += 1

    def leave(self, entity: Entity, state: SwitchState, body: Body) -> None:
        state.characters -= 1

    def use(self, entity: Entity, state: SwitchState, body: Body) -> None:
        if self.settings.mode == "lever":
            self._turn(entity, state, not state.on)
            state.off_at = entity.tick + entity.ticks(self.settings.hold)

    def update(self, entity: Entity, state: SwitchState) -> None:
        settings = self.settings
        if settings.mode != "lever":
            pressed = state.characters > 0 or any(each.solid and each.grounded for each in entity.overlapping())
            if state.pressed and not pressed:
                state.off_at = entity.tick + entity.ticks(settings.hold)
            state.pressed = pressed
            if pressed:
                self._turn(entity, state, True)
        timed = (
            state.on
            and not state.pressed
            and (settings.hold > 0.0 if settings.mode == "lever" else settings.mode == "plate")
        )
        if timed and entity.tick >= state.off_at:
            self._turn(entity, state, False)
        entity.sleep(state.off_at if timed and state.on else None)

    def _turn(self, entity: Entity, state: SwitchState, on: bool) -> None:
        if on != state.on:
            state.on = on
            entity.emit("switch_on" if on else "switch_off")
