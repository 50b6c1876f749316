"""Flying: free movement with no gravity and no ground. In a planar level it is walking, seen from above."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.move import Move
from footwork.character.queries.steering import free_way
from footwork.geometry.vector import (
    Vec,
    add_scaled,
    dot,
    is_zero,
    move_toward,
    scale,
    unit,
)
from footwork.state.fields import shown
from footwork.state.settings import setting


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class FlySettings:
    speed: float = setting(10.0, 0.0, 1e5)
    acceleration: float = setting(60.0, 0.0, 1e9)
    corner: float = setting(0.0, 0.0, 100.0)
    through: bool = False


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class FlyState:
    on: bool = shown(True, keep=True)
    heading: Vec = shown((0.0, 0.0, 0.0), 0.05)  # in a planar level, the way that it last steered


@mypyc_attr(allow_interpreted_subclasses=True)
class Fly(Move[FlySettings, FlyState]):
    """Free movement along the look, with no gravity. In a planar level it follows the stick, as seen from above."""

    name: ClassVar[str] = "fly"
    priority: ClassVar[int] = 42
    Settings: ClassVar[type] = FlySettings
    State: ClassVar[type] = FlyState

    def update(self, body: Body, state: FlyState) -> None:
        if not state.on:
            return
        body.hover(self.settings.through)
        body.slip_corners(self.settings.corner)
        body.signal("foothold")
        body.signal("no_jump")
        if body.planar:
            way = unit(free_way(body, False))
            state.heading = state.heading if is_zero(way) else way
            if not is_zero(state.heading):
                body.post("heading", state.heading)

    def claims(self, body: Body, state: FlyState) -> bool:
        return state.on

    def steer(self, body: Body, state: FlyState) -> None:
        wanted, wall = scale(free_way(body, not body.planar), self.settings.speed), body.wall_normal
        # A wall took this part of the velocity. With it back, the body turns into a doorway as it slides past.
        pressing = add_scaled(body.velocity, wall, min(dot(wanted, wall), 0.0))
        body.velocity = move_toward(pressing, wanted, self.settings.acceleration * body.dt)
