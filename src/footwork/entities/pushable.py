"""Crates."""

from dataclasses import dataclass
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.geometry.vector import Vec, add_scaled, dot, flatten, move_toward, scale, unit, zero
from footwork.state.fields import sequence
from footwork.state.settings import setting
from footwork.world.behavior import Behavior

MAX_SIDES: Final = 6
SIDE: Final = 0.5  # the most that a normal can point up or down
# Of the stick, toward the crate.
LEAST_EFFORT: Final = 0.3
FULL_EFFORT: Final = 0.65


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class PushableSettings:
    speed: float = setting(2.5, 0.0, 1000.0)
    gravity: float = setting(20.0, 0.0, 1e4)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class PushableState:
    # Of each character against a side: its id, the way into the crate, and how fast it pushes. A client takes the
    # others to go on as they are, so two who push against each other are both predicted.
    sides: tuple[Any, ...] = sequence((0.0,) * 5, MAX_SIDES)


@mypyc_attr(allow_interpreted_subclasses=True)
class Pushable(Behavior[PushableSettings, PushableState]):
    """A box that characters push at up to `speed`. It falls, rides and stacks. Lost or crushed, it goes home."""

    name: ClassVar[str] = "pushable"
    Settings: ClassVar[type] = PushableSettings
    State: ClassVar[type] = PushableState

    def stay(self, entity: Entity, state: PushableState, body: Body) -> None:
        normal, identity = entity.contact(body).normal, float(body.character.id)
        sides = [side for side in state.sides if side[0] != identity]
        if abs(dot(normal, body.up)) < SIDE and len(sides) < MAX_SIDES:
            x, y, z = inward = _square(unit(flatten(scale(normal, -1.0), entity.up)))
            speed = self._speed(body, inward)
            sides.append((identity, x, y, z, speed))
            if speed > 0.0:  # or the crate would get away from one that it has stopped, and they would stutter
                body.velocity = add_scaled(body.velocity, inward, max(speed - dot(body.velocity, inward), 0.0))
        state.sides = tuple(sorted(sides))

    def _speed(self, body: Body, inward: Vec) -> float:
        """It has few values, so that it is seldom news, and it is never more than the character can keep up with."""
        effort = dot(body.stick, inward) if body.grounded else 0.0
        share = FULL_EFFORT if effort > FULL_EFFORT else LEAST_EFFORT if effort > LEAST_EFFORT else 0.0
        top_speed = body.run_speed * body.pace * body.surface.pace
        return min(self.settings.speed * (1.0 if effort > FULL_EFFORT else 0.5), share * top_speed)

    def leave(self, entity: Entity, state: PushableState, body: Body) -> None:
        state.sides = tuple([side for side in state.sides if side[0] != float(body.character.id)])

    def update(self, entity: Entity, state: PushableState) -> None:
        push, start, floating = zero(), entity.position, self.settings.gravity == 0.0
        fastest = 0.0
        for _, x, y, z, speed in state.sides:
            push, fastest = add_scaled(push, (x, y, z), speed), max(fastest, speed)
        for _, x, y, z, _ in state.sides:  # it never shoves anyone
            push = add_scaled(push, (x, y, z), -min(dot(push, (x, y, z)), 0.0))
        push = flatten(push, entity.up) if entity.grounded or floating else zero()
        entity.travel(move_toward(zero(), push, fastest), self.settings.gravity)
        if entity.lost or entity.crushed:
            entity.teleport(entity.home)
        if entity.position == start and (entity.grounded or entity.crushed or floating):
            entity.sleep()


def _square(direction: Vec) -> Vec:
    """Without the rounding in its last digits, which would be news to send on every tick."""
    x, y, z = direction
    return (round(x * 4096.0) / 4096.0, round(y * 4096.0) / 4096.0, round(z * 4096.0) / 4096.0)
