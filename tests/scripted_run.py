"""One scripted run that uses the whole core. It needs only the standard library, so any build can print its result."""

import footwork as fw
from footwork.moves import cosine, sine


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
    return level


def start():
    sim = fw.Simulation(course(), collide=True)
    agile = fw.load_profile("parkour")
    for index in range(8):
        sim.spawn(agile if index % 2 else fw.load_profile("basic"), at=(1.7 * index - 6, 3, index % 3 * 4 - 4))
    return sim


def advance(sim):
    """One tick, with inputs that follow from the tick alone."""
    for hero in sim.characters:
        if (sim.tick + 3 * hero.id) % 17 == 0:
            noise = (sim.tick * 8 + hero.id + 1) ** 3 * 2654435761 % 1000003
            move = (noise % 7 / 3 - 1, noise % 5 / 4)
            hero.input = fw.Input(
                move, yaw=noise % 3600 / 10, pitch=noise % 37 - 15, buttons=noise % 13 & 11, lift=-(noise % 17 == 0)
            )
    sim.collider("door").move_to(angle=sim.tick * 0.7)
    return sim.step()


def run(ticks=1500):
    sim = start()
    kinds = {event.kind for _ in range(ticks) for event in advance(sim)}
    return sim.checksum(), kinds


if __name__ == "__main__":
    print(f"{run()[0]:016x}", "compiled" if fw.COMPILED else "interpreted")
