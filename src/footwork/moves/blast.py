"""The blast: aimed at a surface nearby, it throws the character the other way."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import BLAST
from footwork.character.move import Move
from footwork.geometry.vector import add, add_scaled, dot
from footwork.state.fields import shown
from footwork.state.settings import setting


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class BlastSettings:
    range: float = setting(5.0, 0.01, 1e5)
    speed: float = setting(40.0, 0.0, 1e4)
    cooldown: float = setting(1.0, 0.0, 1000.0)
    falloff: float = setting(0.0, 0.0, 1.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class BlastState:
    cooldown_ticks: int = 0
    ready: bool = shown(True)


@mypyc_attr(allow_interpreted_subclasses=True)
class Blast(Move[BlastSettings, BlastState]):
    """`BLAST` at a surface nearby throws the character the other way."""

    name: ClassVar[str] = "blast"
    priority: ClassVar[int] = 4  # after the jump, which would replace its upward speed
    Settings: ClassVar[type] = BlastSettings
    State: ClassVar[type] = BlastState

    def update(self, body: Body, state: BlastState) -> None:
        settings = self.settings
        state.cooldown_ticks = max(state.cooldown_ticks - 1, 0)
        if body.pressed(BLAST) and state.cooldown_ticks == 0:
            hit = body.raycast(body.eye, body.look, settings.range)
            if hit is not None:
                speed = settings.speed * (1.0 - settings.falloff * hit.distance / settings.range)
                body.launch(add_scaled(add(body.velocity, body.carry), body.look, -speed), False)
                body.signal("launched")
                if dot(body.look, body.up) < 0.0 and speed > 0.0:
                    body.leave_ground()
                state.cooldown_ticks = body.ticks(settings.cooldown)
                body.emit("blast", hit.point, hit.normal)
        state.ready = state.cooldown_ticks == 0
