"""One scripted run that uses the whole core. It needs only the standard library, so any build can print its result."""

from hashlib import blake2b

import footwork as fw
from footwork.moves import cosine, sine

# It changes only when the physics is corrected on purpose.
TRACE = "542f1acfca127644"  # of every position, velocity and event
# This changes with the layout of the state too.
CHECKSUM = 0x2A6904EEBEC167BF


def course():
    level = fw.Level()
    hills = [(x - 12, 0.6 * sine(40.0 * x) * cosine(55.0 * z), z - 12) for x in range(25) for z in range(25)]
    corners = [25 * x + z for x in range(24) for z in range(24)]
    level.add_mesh(hills, [face for a in corners for face in ((a, a + 1, a + 26), (a, a + 26, a + 25))])
    for step in range(6):
        level.add_box((2 + 0.3 * step, -1, -3), (6, 0.4 + 0.2 * step, 0))
    level.add_box((-8, 1.5, 2), (-4, 2, 6))
    level.add_box((-3, 0.9, -6), (1, 1, -3), one_way=True)
    level.add_box((-2, 0.3, 3), (1, 0.7, 6), motion=fw.Motion([(4, 1, 0)], speed=3, pause=0.4))
    level.add_box((-9, 0.2, -8), (-3, 0.7, -6), motion=fw.Motion(spin=70, axis=(0.1, 1, 0)))
    level.add_box((5, 0, 4), (6, 3, 8), name="door", movable=True)
    level.add_box((-12, -1, -12), (-11, 5, 12))
    level.add_hazard((7, -1, -12), (12, 1, 12))
    level.add_checkpoint((-1, 1, -1), (1, 3, 1))
    level.add_climbable((-6, -1, -3), (-1, 4, 2))
    level.add_gravity(toward=(3, -6, 7), box=((-2, -1, 7), (7, 9, 12)), scale=0.8)
    level.add_prop((0, 2, 8))
    level.add_box((-12, 7, -12), (12, 8, 12))
    return level


def start():
    sim = fw.Simulation(course(), collide=True)
    climb, blast = fw.load_profile("climber").moves["climb"], fw.load_profile("astronaut").moves["blast"]
    shooter = fw.load_profile("shooter").with_moves(climb, blast)
    profiles = [fw.load_profile("basic"), fw.load_profile("parkour"), fw.load_profile("archer"), shooter]
    for index in range(8):
        sim.spawn(profiles[index % 4], at=(1.7 * index - 6, 3, index % 3 * 4 - 4))
    return sim


def advance(sim):
    """One tick, with inputs that follow from the tick alone."""
    for hero in sim.characters:
        if (sim.tick + 3 * hero.id) % 17 == 0:
            noise = (sim.tick * 8 + hero.id + 1) ** 3 * 2654435761 % 1000003
            move = (noise % 7 / 3 - 1, noise % 5 / 4)
            buttons = noise % 13 & 11 | (noise % 67 & 52)
            if hero.weapon == "rope_arrow":  # long draws, and long swings
                buttons = fw.Button.FIRE if sim.tick % 240 < 80 else 0
            aim = {"yaw": noise % 3600 / 10, "pitch": noise % 67 - 25, "slot": 1 if hero.id == 2 else noise % 3}
            hero.input = fw.Input(move, **aim, buttons=buttons, lift=(noise % 5 == 0) - (noise % 17 == 0))
    if sim.tick % 500 == 150:
        sim.characters[4].hurt(100, by=sim.characters[3])
    sim.collider("door").move_to(angle=sim.tick * 0.7)
    return sim.step()


def run(ticks=1500):
    sim = start()
    kinds = {event.kind for _ in range(ticks) for event in advance(sim)}
    return sim.checksum(), kinds


def trace(ticks=1500):
    sim, digest = start(), blake2b(digest_size=8)
    for _ in range(ticks):
        events = advance(sim)
        seen = [(each.position, each.velocity) for each in (*sim.characters, *sim.props)]
        seen += [(e.tick, e.character, e.kind, e.point, e.normal, e.speed, e.name, e.other, e.amount) for e in events]
        seen += [(each.point, each.normal, each.character, each.moving) for event in events for each in event.impacts]
        digest.update(repr(seen).encode())
    return digest.hexdigest()


if __name__ == "__main__":
    print(f"{run()[0]:016x}", "compiled" if fw.COMPILED else "interpreted")
