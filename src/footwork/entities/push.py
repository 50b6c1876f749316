"""Wind and currents."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.geometry.vector import Vec, add, dot, flatten, scale
from footwork.state.schema import Nothing
from footwork.world.behavior import Behavior


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class PushSettings:
    velocity: Vec = (0.0, 0.0, 0.0)
    acceleration: Vec = (0.0, 0.0, 0.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Push(Behavior[PushSettings, Nothing]):
    """Carries whoever is in it along at `velocity`, on top of their own, and speeds them up by `acceleration`."""

    name: ClassVar[str] = "push"
    Settings: ClassVar[type] = PushSettings

    def stay(self, entity: Entity, state: Nothing, body: Body) -> None:
        settings = self.settings
        if dot(settings.velocity, body.up) > 0.0:
            body.leave_ground()
        body.nudge(scale(settings.velocity, body.dt))
        gained = scale(settings.acceleration, body.dt)
        if body.grounded and dot(settings.acceleration, body.up) <= body.gravity:  # too weak to lift it
            gained = flatten(gained, body.up)
        body.velocity = add(body.velocity, gained)
