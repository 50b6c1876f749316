"""Swimming in `Water` that is deeper than the chest, and wading in any that isn't."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import JUMP
from footwork.character.move import Move
from footwork.character.queries.steering import free_way
from footwork.entity.entity import Entity
from footwork.geometry.vector import (
    add,
    add_scaled,
    clamp,
    dot,
    flatten,
    length,
    lerp,
    scale,
    unit,
)
from footwork.state.fields import shown
from footwork.state.settings import setting

# Shares of the body's height.
CHEST: Final = 0.7
WATERLINE: Final = 0.78  # at rest
MOUTH: Final = 0.86
SURFACE: Final = 0.1  # under its waterline, within which it is at the surface
DIVE: Final = -0.5  # of the steering: at the surface, any less downward is level
SURFACING: Final = 8.0  # per second: how fast a rising swimmer closes on its waterline, which it never passes
BANK_CLEARANCE: Final = 0.25  # metres
REFILL_TIME: Final = 1.0  # seconds, for a whole breath
MAX_LAYERS: Final = 4  # of water, one on another, that are looked through
SEAM: Final = 0.001  # metres


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class SwimSettings:
    speed: float = setting(4.0, 0.0, 1e4)
    drag: float = setting(6.0, 0.1, 1000.0)
    float_speed: float = setting(1.5, 0.0, 1e4)
    bank_height: float = setting(0.5, 0.0, 1000.0)
    wade_pace: float = setting(0.6, 0.0, 1.0)
    breath: float = setting(0.0, 0.0, 3600.0)
    drown_damage: float = setting(20.0, 0.0, 1e6)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class SwimState:
    breath: float = shown(1.0, 0.02)
    depth: float = 0.0  # of the chest
    drown_ticks: int = 0  # until the next damage


@mypyc_attr(allow_interpreted_subclasses=True)
class Swim(Move[SwimSettings, SwimState]):
    """Swimming in `Water` deeper than the chest, with optional breath. Shallow water slows the walk."""

    name: ClassVar[str] = "swim"
    priority: ClassVar[int] = 26
    Settings: ClassVar[type] = SwimSettings
    State: ClassVar[type] = SwimState

    def update(self, body: Body, state: SwimState) -> None:
        waters, height = body.touching("water"), body.settings.height
        state.depth = _depth(body, waters, CHEST * height) if waters else 0.0
        if self.settings.breath > 0.0:
            self._breathe(body, state, state.depth > (MOUTH - CHEST) * height)
        if not self.claims(body, state):
            if waters and body.grounded and _depth(body, waters, 0.1 * height) > 0.0:
                body.scale_pace(self.settings.wade_pace)
            return
        if body.pressed(JUMP) and state.depth < (WATERLINE - CHEST + SURFACE) * height:
            rise = CHEST * height + state.depth + self.settings.bank_height + BANK_CLEARANCE
            body.launch(add_scaled(flatten(add(body.velocity, body.carry), body.up), body.up, body.launch_speed(rise)))
            body.emit("jump")
        else:
            body.signal("foothold")
        body.consume(JUMP)
        body.signal("no_jump")

    def claims(self, body: Body, state: SwimState) -> bool:
        return state.depth > 0.0 and not (body.launched and dot(body.velocity, body.up) > 0.0)

    def steer(self, body: Body, state: SwimState) -> None:
        settings, up, height = self.settings, body.up, body.settings.height
        body.resize(height)
        body.drop_carry()
        sunk, way = state.depth - (WATERLINE - CHEST) * height, free_way(body, True)
        if sunk < SURFACE * height and DIVE < dot(way, up) < 0.0:
            way = scale(unit(flatten(way, up)), length(way))
        # With a quarter of the drag, floating up is as quick as it can be with no bobbing.
        buoyancy = min(0.25 * settings.drag * sunk, settings.float_speed)
        afloat = sunk < height and dot(way, up) > DIVE  # any deeper, steering overrules it
        wanted = add_scaled(scale(way, settings.speed), up, buoyancy * (1.0 if afloat else 1.0 - length(way)))
        x = settings.drag * body.dt
        velocity = lerp(wanted, body.velocity, 1.0 / (1.0 + x + 0.5 * x * x))
        most = max(sunk, 0.0) * min(SURFACING, 1.0 / body.dt)
        body.velocity = add_scaled(velocity, up, min(most - dot(velocity, up), 0.0))

    def _breathe(self, body: Body, state: SwimState, under: bool) -> None:
        settings = self.settings
        state.breath = clamp(state.breath + body.dt / (-settings.breath if under else REFILL_TIME), 0.0, 1.0)
        state.drown_ticks = max(state.drown_ticks - 1, 0)
        if state.breath == 0.0 and state.drown_ticks == 0:
            state.drown_ticks = body.ticks(1.0)
            body.character.hurt(settings.drown_damage, weapon="drowning")


def _depth(body: Body, waters: list[Entity], height: float) -> float:
    """Of the point that high above the feet."""
    depth = 0.0
    for _ in range(MAX_LAYERS):
        point, more = add_scaled(body.position, body.up, height + depth), 0.0
        for water in waters:
            more = max(more, water.depth(point, body.up))
        if more == 0.0:
            break
        depth += more + SEAM
    return max(depth - SEAM, 0.0)
