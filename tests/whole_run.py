"""One scripted run with every move, weapon and behaviour. Every platform must give its checksum."""

import sys
from hashlib import blake2b

import footwork as fw
from footwork import entities
from footwork.moves import cosine, sine
from footwork.profile import PRESETS

# It changes with the physics, and with the layout of the state.
CHECKSUM = "774c969495984575"


def playground():
    """A walled room, so crowded that random play meets all of it."""
    level = fw.Level()
    hills = [(x - 12, 0.3 * sine(40.0 * x) * cosine(55.0 * z), z - 12) for x in range(25) for z in range(25)]
    corners = [25 * x + z for x in range(24) for z in range(24)]
    level.add_mesh(hills, [face for a in corners for face in ((a, a + 1, a + 26), (a, a + 26, a + 25))])
    for at in (-12, 11):
        level.add_box((at, -1, -12), (at + 1, 9, 12))
        level.add_box((-12, -1, at), (12, 9, at + 1))
    level.add_box((-12, 9, -12), (12, 10, 12))
    level.add_box((-11, -1, -11), (-7, 2.4, 0), surface=fw.Surface("ice", grip=0.2))
    level.add_box((-7, -1, -11), (0, 1.1, -9))
    level.add_box((-2, 0.3, 3), (1, 0.7, 6), motion=fw.Motion([(4, 1, 0)], speed=3, pause=0.4))
    level.add_climbable((-7, -1, -6), (-5, 5, 0))
    level.add_gravity(toward=(3, -6, 9), box=((-2, -1, 8), (7, 9, 12)), scale=0.8)
    level.add_prop((0, 2, 8))
    triggers = [
        (entities.Water(), (6, -1, -11), (11, 3, -3)),
        (entities.Launch(), (-5, 0, 4), (-3, 0.6, 6)),
        (entities.Push(velocity=(0, 0, 2), acceleration=(1, 0, 0)), (3, 0, -2), (7, 3, 2)),
        (entities.Teleport(to=(0, 7, 0)), (9, 0, 8), (11, 2, 11)),
        (entities.Hurt(), (-11, 0, 8), (-8, 1, 11)),
        (entities.Pickup(item="coin", respawn=2), (-1, 0, -1), (1, 1, 1)),
    ]
    for behavior, low, high in triggers:
        level.add_entity(behavior, box=(low, high))
    level.add_entity(entities.Switch(), box=((0, 0, -6), (4, 0.6, -3)), name="plate")
    solids = [
        (entities.Door(opened_by="plate"), (7, 0, 3), (11, 3, 4)),
        (entities.Pushable(), (-4, 0.4, -2), (-2.5, 1.9, -0.5)),
        (entities.Breakable(), (1, 0, -8), (5, 3, -7)),
        (entities.Crumble(), (-10, 0.1, 2), (-6, 0.4, 7)),
    ]
    for behavior, low, high in solids:
        level.add_entity(behavior, box=(low, high), solid=True)
    level.add_entity(entities.Match(time_limit=20, result_time=2))
    for number in range(12):
        level.add_spawn((1.5 * number - 8, 3.5, number % 3 * 4 - 4))
    return level


def wish_of(hero, tick):
    noise = (tick * 32 + hero.id + 1) ** 3 * 2654435761 % 1000003
    buttons = noise % 13 & 11 | noise % 67 & 52 | noise % 1009 & 0x3C0 | 1024 * (noise % 31 == 0)
    if "bow" in hero.profile.moves:  # long draws, and long swings
        buttons = fw.Button.FIRE if tick % 240 < 80 else 0
    look = {"yaw": noise % 3600 / 10, "pitch": noise % 87 - 45, "slot": noise % 5 if hero.id >= 12 else hero.id % 2}
    return fw.Input((noise % 7 / 3 - 1, 1), **look, buttons=buttons, lift=(noise % 5 == 0) - (noise % 17 == 0))


def run(ticks=1500):
    """Its checksum, and the kind and the name of each event."""
    sim, digest, seen = fw.Simulation(playground(), collide=True), blake2b(digest_size=8), set()
    for name in [*PRESETS, "arena", "arena", "precision", "adventure"]:
        hero = sim.spawn(fw.load_profile(name))
        for item in ("rocket_launcher", "rockets", "grenade_launcher", "grenades"):
            hero.give(item, 20)
    hero.teleport((-6.6, 0.9, -7.5))  # by a ledge, which chance seldom catches
    hero.input = fw.Input((0, 1), yaw=90)
    for tick in range(ticks):
        for hero in sim.characters[: None if tick > 40 else -1]:
            hero.input = wish_of(hero, tick) if (tick + 3 * hero.id) % 29 == 0 else hero.input
        seen |= {each for event in sim.step() for each in (event.kind, event.name)}
        digest.update(sim.checksum().to_bytes(8, "little") if tick % 10 == 0 else b"")
    return digest.hexdigest(), seen


if __name__ == "__main__":
    checksum = run()[0]
    build, verdict = "compiled" if fw.COMPILED else "interpreted", "as pinned" if checksum == CHECKSUM else "wrong"
    print(f"{checksum} on {sys.platform}, {build}, {verdict}")
    sys.exit(not fw.COMPILED or checksum != CHECKSUM)
