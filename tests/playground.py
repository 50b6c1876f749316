"""Behaviours, a move and levels as a user would write them, for the tests of entities online."""

from dataclasses import dataclass

import footwork as fw
from footwork.entities import (
    Behavior,
    Breakable,
    Crumble,
    Door,
    Hurt,
    Launch,
    Pickup,
    Push,
    Pushable,
    Switch,
    Teleport,
    Water,
    shown,
)
from footwork.moves import Move, add_scaled, scale

FIRE, JUMP, USE = fw.Button.FIRE, fw.Button.JUMP, fw.Button.USE


class Spring(Behavior):
    name = "spring"

    @dataclass(frozen=True)
    class Settings:
        speed: float = 9.0

    @dataclass
    class State:
        uses: int = shown(0)

    def enter(self, entity, state, body):
        state.uses += 1
        body.launch((5.0, self.settings.speed, 0.0))
        entity.emit("boing")


class Rocket(Behavior):
    name = "rocket"

    @dataclass(frozen=True)
    class Settings:
        velocity: tuple[float, float, float] = (0.0, 0.0, 0.0)
        life: int = 60

    @dataclass
    class State:
        age: int = 0

    def update(self, entity, state):
        state.age += 1
        entity.move_to(add_scaled(entity.position, self.settings.velocity, entity.dt))
        if state.age >= self.settings.life:
            entity.emit("explosion")
            for body in entity.bodies(3.0):
                body.launch((0.0, 6.0, 0.0))
            entity.remove()


class Thrower(Move):
    name = "thrower"

    @dataclass(frozen=True)
    class Settings:
        life: int = 60

    def update(self, body, state):
        if body.pressed(FIRE):
            rocket = Rocket(velocity=scale(body.look, 10.0), life=self.settings.life)
            body.add_entity(rocket, ball=(body.eye, 0.1), name="rocket")
            body.emit("throw")


OWN = [Spring, Rocket]


def thrower(life=60):
    return fw.load_profile({"body": {}, "walk": {}, "jump": {}, "thrower": {"life": life}}, moves=[Thrower])


def slab(level, x0, x1, y0, y1, half_width=3):
    """Corners for a box across the way, in 2D or 3D."""
    return ((x0, y0), (x1, y1)) if level.planar else ((x0, y0, -half_width), (x1, y1, half_width))


def spot(level, x, y):
    return (x, y) if level.planar else (x, y, 0)


def eastward(level, buttons=0, push=1):
    return fw.Input((push, 0), buttons=buttons) if level.planar else fw.Input((0, push), yaw=-90, buttons=buttons)


def flat(planar=False):
    level = fw.Level(planar=planar)
    level.add_box(*slab(level, -50, 200, -1, 0, 50))
    level.add_spawn(spot(level, 0, 0))
    return level


def course(planar):
    """Every built-in behaviour and a spring, in a row. Holding east and tapping `USE` gets through."""
    level = fw.Level(planar=planar)
    for x0, x1 in [(-10, 68), (69.5, 80), (84, 130)]:
        level.add_box(*slab(level, x0, x1, -3, 0))
    level.add_box(*slab(level, 68, 69.5, -3, -1))
    level.add_box(*slab(level, 130, 131, 0, 9))
    level.add_spawn(spot(level, 0, 0))

    def add(behavior, *span, **options):
        level.add_entity(behavior, box=slab(level, *span), **options)

    level.add_entity(Pickup(item="key"), ball=(spot(level, 3, 1), 0.3))
    add(Door(key="key", offset=(0, 4, 0)), 6, 6.5, 0, 3, solid=True)
    add(Hurt(damage=10), 9, 10, 0, 0.2)
    level.add_entity(Pickup(heal=4, respawn=1), ball=(spot(level, 12, 1), 0.3))
    add(Water(), 14, 17, 0, 1)
    add(Push(velocity=(-2, 0, 0)), 19, 23, 0, 3)
    add(Launch(velocity=(4, 9, 0)), 25, 26, 0, 0.2)
    add(Breakable(bump=True, item="gem"), 24.5, 27, 2.6, 3, solid=True)
    add(Spring(), 40, 41, 0, 0.2)
    add(Switch(hold=3), 55, 56, 0, 0.1, name="plate")
    add(Door(opened_by="plate", offset=(0, 4, 0)), 58, 58.5, 0, 3, solid=True)
    level.add_entity(Pushable(), box=slab(level, 64, 65, 0, 1, 0.6), solid=True, name="crate")
    add(Crumble(delay=0.8), 80, 84, -0.3, 0, solid=True)
    add(Teleport(to=(120, 0, 0)), 90, 91, 0, 3)
    return level
