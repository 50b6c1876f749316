"""Platforms that give way."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.geometry.vector import dot
from footwork.state.fields import shown
from footwork.state.settings import setting
from footwork.world.behavior import Behavior

ON_TOP: Final = 0.3


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class CrumbleSettings:
    delay: float = setting(0.5, 0.0, 1e6)
    respawn: float = setting(3.0, 0.0, 1e6)  # 0 is never


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class CrumbleState:
    shaking: bool = shown(False)
    gone: bool = False
    due: int = 0  # the tick of its next change


@mypyc_attr(allow_interpreted_subclasses=True)
class Crumble(Behavior[CrumbleSettings, CrumbleState]):
    """Gives way `delay` seconds after it is stood on, and comes back after `respawn` seconds."""

    name: ClassVar[str] = "crumble"
    Settings: ClassVar[type] = CrumbleSettings
    State: ClassVar[type] = CrumbleState
    starts_asleep: ClassVar[bool] = True

    def stay(self, entity: Entity, state: CrumbleState, body: Body) -> None:
        if not (state.shaking or state.gone) and body.grounded and dot(entity.contact(body).normal, body.up) > ON_TOP:
            state.shaking, state.due = True, entity.tick + entity.ticks(self.settings.delay)
            entity.emit("shake")

    def update(self, entity: Entity, state: CrumbleState) -> None:
        if state.shaking and entity.tick >= state.due:
            state.shaking, state.gone, state.due = False, True, entity.tick + entity.ticks(self.settings.respawn)
            entity.solid = entity.visible = False
            entity.emit("crumble")
            if self.settings.respawn == 0.0:
                entity.remove()
        elif state.gone and entity.tick >= state.due:
            state.gone = False
            entity.solid = entity.visible = True
            entity.emit("appear")
        entity.sleep(state.due if state.shaking or state.gone else None)
