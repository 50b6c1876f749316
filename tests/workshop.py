"""A room with every kind of entity, played at random, and changed at random from outside."""

from dataclasses import dataclass
from random import Random

from yard import USE, Yard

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

SHOOTER = fw.load_profile("shooter")


class Mine(Behavior):
    """It counts its updates, so it shows any waking that a replay doesn't repeat."""

    name = "mine"

    @dataclass(frozen=True)
    class Settings:
        fuse: int = 20

    @dataclass
    class State:
        updates: int = shown(0)
        due: int = 0

    def enter(self, entity, state, body):
        state.due = state.due or entity.tick + self.settings.fuse

    def update(self, entity, state):
        state.updates += 1
        if 0 < state.due <= entity.tick:
            state.due = 0
            for body in entity.bodies(3):
                body.launch([6 * up + stick for up, stick in zip(body.up, body.stick, strict=True)])
                body.emit("boom")
            entity.add_entity(Pickup(item="scrap"), ball=(entity.position, 0.2))
        entity.sleep(state.due or None)


def workshop(place="plain"):
    yard = Yard(place)
    for low, high in [((-9, 0, -3), (-8, 9, 3)), ((8, 0, -3), (9, 9, 3))]:
        yard.box(low, high)
    for z in () if yard.planar else (-2.5, 1.5):
        yard.box((-9, 0, z), (9, 9, z + 1))
    yard.box((-8, 0.1, -1), (-6.5, 0.3, 1), motion=yard.motion((0, 2, 0)))
    yard.box((6, 3, -1), (7, 4, 1), name="collider", movable=True)
    yard.level.add_prop(yard.world((1, 2, 0)))
    yard.put((-6, 0), (-5.5, 0.1), Launch(velocity=yard.world((4, 8, 0))))
    yard.put((-5, 0), (-4, 0.1), Switch(hold=0.3), name="plate")
    yard.put((3, 0), (3.4, 2), Door(offset=yard.world((0, 2, 0)), opened_by="plate"), solid=True, name="gate")
    yard.put((-3, 0), (-2, 1), Pickup(item="coin", heal=5, respawn=0.4), Water())
    yard.put((0, 0), (1, 0.3), Crumble(delay=0.1, respawn=0.3), solid=True)
    yard.put((4, 0), (5, 2), Breakable(health=30), solid=True)
    yard.put((5, 0), (6, 3), Push(velocity=yard.world((1, 0, 0))), Hurt(damage=40, interval=0.2))
    yard.put((7.5, 0), (8, 2), Teleport(to=yard.world((-4, 3, 0))))
    yard.put((-1, 2), (0, 3), Breakable(health=1e6), motion=yard.motion((4, 0, 0)))
    for x in (-7, -1, 2):
        yard.cube((x, 1), Pushable(), Breakable(health=200), name="crate")
        yard.put((x + 0.6, 0), (x + 0.8, 0.5), Mine(), name="mine")
    yard.spawn((-4, 0, 0), SHOOTER).sim.spawn(SHOOTER, at=yard.world((5.5, 0, 0)))
    return yard


def advance(yard, sim, seed):
    """One tick, which follows from the seed and the state alone."""
    random = Random(f"{seed} {sim.tick}")
    for hero in sim.characters:
        if random.random() < 0.08:
            buttons = sum(button for button in (fw.Button.JUMP, fw.Button.FIRE, USE) if random.random() < 0.3)
            aim = {"yaw": random.choice([90, -90]), "aim": random.choice([0, 180]), "pitch": random.uniform(-40, 10)}
            hero.input = fw.Input((random.choice([-1, 1]) * yard.planar, 1 - yard.planar), buttons=buttons, **aim)
    while random.random() < 0.2:
        _meddle(yard, sim, random)
    return sim.step()


def _meddle(yard, sim, random):
    x, y = random.uniform(-7, 7), random.uniform(0.6, 3)
    at, entity = yard.world((x, y, 0)), random.choice(sim.entities)
    movable = [each for each in sim.entities if each.name in ("crate", "mine", "gate")] + [sim.collider("collider")]
    extra = random.choice([(), (Mine(fuse=random.randrange(9)),), (Pushable(),)])
    random.choice(
        [
            lambda: sim.add_entity(*extra, **yard.shape((x, y), (x + 0.6, y + 0.6)), solid=random.random() < 0.5),
            lambda: sim.add_entity(ball=(at, 0.2), motion=yard.motion((0, random.uniform(1, 3), 0)), solid=True),
            lambda: sim.entities[-1].remove(),
            lambda: random.random() < 0.2 and entity.remove(),
            lambda: random.choice(movable).teleport(at),
            lambda: random.choice(movable).move_to(at),
            lambda: setattr(entity, "solid", not entity.solid),
            lambda: entity.hurt(20, by=sim.characters[0]),
            lambda: entity.emit("ping"),
            lambda: "mine" in entity.behaviors and entity.set_state("mine", due=sim.tick + 5),
            lambda: random.choice(sim.characters).teleport(at),
            lambda: random.choice(sim.characters).give("gift"),
        ]
    )()
