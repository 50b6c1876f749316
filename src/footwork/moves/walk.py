"""Walking, and steering in the air. It is the mode whenever no other move claims the character."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.move import Move
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, length, move_toward, scale, sub, unit
from footwork.state.schema import Nothing
from footwork.state.settings import setting

UPRIGHT: Final = 0.01  # a wall whose normal points up less than this is no slope, but for rounding


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class WalkSettings:
    speed: float = setting(6.0, 0.0, 1e5)
    acceleration: float = setting(60.0, 0.0, 1e9)
    braking: float = setting(60.0, 0.0, 1e9)
    air_control: float = setting(0.5, 0.0, 1.0)
    strafe: float = setting(0.0, 0.0, 1e5)
    friction: float = setting(0.0, 0.0, 1000.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Walk(Move[WalkSettings, Nothing]):
    """Walking, and steering in the air. It is the mode whenever no other move claims the character."""

    name: ClassVar[str] = "walk"
    priority: ClassVar[int] = 0
    Settings: ClassVar[type] = WalkSettings

    def steer(self, body: Body, state: Nothing) -> None:
        body.fall()
        if body.signalled("no_steering"):
            return
        velocity = flatten(body.velocity, body.up)
        change = sub(self._steered(body, velocity), velocity)
        if not body.grounded and dot(body.wall_normal, body.up) > UPRIGHT:
            # Pushing or braking into a steep slope would hold the character up on it.
            downhill = unit(flatten(body.wall_normal, body.up))
            change = add_scaled(change, downhill, max(-dot(change, downhill), 0.0))
        body.velocity = add(body.velocity, change)

    def _steered(self, body: Body, velocity: Vec) -> Vec:
        settings, surface = self.settings, body.surface
        free = not (body.grounded or body.signalled("full_steering"))
        seconds = body.dt * (settings.air_control if free else surface.grip)
        wanted = scale(body.stick, settings.speed * body.pace * surface.pace)
        if free and settings.strafe > 0.0:
            return _pushed(
                velocity, unit(wanted), min(length(wanted), settings.strafe), settings.acceleration * seconds
            )
        if body.grounded and settings.friction > 0.0:
            drag = max(settings.friction * length(velocity), settings.braking)
            slowed = move_toward(velocity, (0.0, 0.0, 0.0), drag * seconds)
            return _pushed(slowed, unit(wanted), length(wanted), settings.acceleration * seconds)
        if is_zero(wanted):
            if body.launched and free:
                return velocity
            return move_toward(velocity, wanted, settings.braking * seconds)
        heading, top_speed = unit(wanted), length(wanted)
        speed = dot(velocity, heading)
        if speed <= top_speed:
            return move_toward(velocity, wanted, settings.acceleration * seconds)
        # Speed gained elsewhere is kept in the air, and fades on the ground.
        kept = max(top_speed, speed - settings.braking * seconds) if body.grounded else speed
        sideways = move_toward(flatten(velocity, heading), (0.0, 0.0, 0.0), settings.acceleration * seconds)
        return add_scaled(sideways, heading, kept)


def _pushed(velocity: Vec, heading: Vec, top_speed: float, most: float) -> Vec:
    """As in Quake, only the speed along the stick is limited, so turning into a strafe adds to the whole."""
    return add_scaled(velocity, heading, max(min(top_speed - dot(velocity, heading), most), 0.0))
