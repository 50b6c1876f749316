"""Jump pads and springs."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.geometry.vector import Vec, add, flatten, unit, zero
from footwork.state.schema import Nothing
from footwork.world.behavior import Behavior


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class LaunchSettings:
    velocity: Vec = (0.0, 15.0, 0.0)
    keep_speed: bool = False


@mypyc_attr(allow_interpreted_subclasses=True)
class Launch(Behavior[LaunchSettings, Nothing]):
    """Throws whoever touches it at `velocity`. With `keep_speed`, they keep what they have across that direction."""

    name: ClassVar[str] = "launch"
    Settings: ClassVar[type] = LaunchSettings

    def enter(self, entity: Entity, state: Nothing, body: Body) -> None:
        velocity = self.settings.velocity
        kept = flatten(body.character.velocity, unit(velocity)) if self.settings.keep_speed else zero()
        body.launch(add(velocity, kept))
        body.emit("launch", entity.position, unit(velocity), entity.name)
