"""An arrow's flight. Both kinds of arrow and the preview run this same code."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.geometry.vector import Vec, add, add_scaled, length, scale, sub
from footwork.state.settings import setting
from footwork.world.world import Hit

HEAD_START: Final = 0.6  # body widths
KEPT_FIELDS: Final = 4
NOT_A_FIELD: Final = 1e6

# An arrow as saved state: its position, its velocity, its age in ticks, and the gravity fields that it remembers.
Flying = tuple[float, float, float, float, float, float, float, float, float, float, float]


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class BowSettings:
    min_speed: float = setting(6.6, 0.0, 1e4)
    max_speed: float = setting(33.0, 0.0, 1e4)
    draw_time: float = setting(1.5, 0.001, 1000.0)
    gravity_share: float = setting(0.4, 0.0, 100.0)
    range: float = setting(50.0, 0.1, 1e5)
    flight_time: float = setting(10.0, 0.01, 60.0)
    damage: float = setting(40.0, 0.0, 1e9)


@final
class Arrow:
    def __init__(self, position: Vec, velocity: Vec, age: float, fields: tuple[int, ...]) -> None:
        self.position = position
        self.velocity = velocity
        self.age = age
        self.fields = fields[:KEPT_FIELDS]
        self.lost = False

    def fly(self, body: Body, settings: BowSettings) -> Hit | None:
        """For one tick. Returns where it lands, if it does."""
        gravity, fields = body.gravity_at(self.position, self.fields)
        gained = scale(gravity, settings.gravity_share * body.dt)
        span = scale(add_scaled(self.velocity, gained, 0.5), body.dt)
        hit = body.trace(self.position, span)
        self.position = add(self.position, span) if hit is None else hit.point
        self.velocity, self.age, self.fields = add(self.velocity, gained), self.age + 1.0, fields[:KEPT_FIELDS]
        in_range = length(sub(self.position, body.center)) <= settings.range
        self.lost = not (in_range and self.age * body.dt <= settings.flight_time)
        return None if self.lost else hit

    def saved(self) -> Flying:
        x, y, z = self.position
        right, up, ahead = self.velocity
        fields = [float(index) for index in self.fields] + [NOT_A_FIELD] * KEPT_FIELDS
        return (x, y, z, right, up, ahead, self.age, fields[0], fields[1], fields[2], fields[3])


def restored(saved: Flying) -> Arrow:
    x, y, z, right, up, ahead, age, first, second, third, fourth = saved
    fields = tuple([int(index) for index in [first, second, third, fourth] if abs(index) < NOT_A_FIELD])
    return Arrow((x, y, z), (right, up, ahead), age, fields)


def loosed(body: Body, settings: BowSettings, charge: float) -> Arrow:
    ahead = HEAD_START * 2.0 * body.settings.radius
    wall = body.trace(body.eye, scale(body.look, ahead))
    start = add_scaled(body.eye, body.look, ahead if wall is None else 0.99 * wall.distance)
    speed = settings.min_speed + charge * (settings.max_speed - settings.min_speed)
    return Arrow(start, scale(body.look, speed), 0.0, body.fields)
