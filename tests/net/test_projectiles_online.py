"""Rockets on a link: the shooter sees one, at once, and a watcher sees only those that were fired."""

from itertools import pairwise

import numpy as np
from duel import FIRE, armed, of_kind
from match import BAD_LINK, Match, yard
from pytest import approx, mark

import footwork as fw

ROCKET = {"speed": 30, "damage": 10, "splash": 0.5, "knockback": 10}


def wall_at(distance):
    level = yard()
    level.add_box((-50, 0, -distance - 1), (50, 9, -distance))
    return level


def rockets(player):
    return {pose.id: pose.position for pose in player.game.entities}


def test_a_rocket_jump_is_the_same_online_as_offline():
    strafe = fw.load_profile("strafe")
    match = Match(profile=strafe)
    player = match.join(latency=0.08)
    player.keys = jump = fw.Input((0, 1), pitch=-89, buttons=fw.Button.JUMP | FIRE)
    online, hero = [], player.character
    match.server.on_tick = lambda: online.append(hero.position)
    match.run(3)

    sim = fw.Simulation(yard())
    hero, offline = sim.spawn(strafe), []
    sim.step()
    hero.input = jump
    for _ in range(120):
        sim.step()
        offline.append(hero.position)
    start = next(index for index, position in enumerate(online) if position[1] > 0)
    assert online[start : start + 120] == offline
    assert max(y for _, y, _ in offline) > 4
    assert (player.game.stats.corrections, player.game.player.health) == (0, approx(hero.health, abs=0.01))


@mark.parametrize("ticks", [1, 2, 11, 12, 13, 14, 15, 16, 60])  # a round trip is 12
def test_however_short_its_flight_there_is_one_rocket_and_one_explosion(ticks):
    distance = 0.5 * ticks + 0.45
    match = Match(wall_at(distance), armed(launcher=ROCKET))
    player, watcher = match.join(latency=0.1), match.join(latency=0.05)
    watcher.character.teleport((9, 0, 9))
    match.run(1)
    player.keys = fw.Input(buttons=FIRE)
    seen = match.run(2, lambda: rockets(player))
    assert (player.count("shot"), len(of_kind(player.events, "explosion"))) == (1, 1)
    assert len(of_kind(watcher.events, "explosion")) == 1
    assert len({identity for frame in seen for identity in frame}) == 1
    depths = [-position[2] for frame in seen for position in frame.values()]
    assert depths == sorted(depths)
    assert depths[-1] <= distance
    assert player.game.stats.corrections == 0


def test_a_correction_leaves_the_rocket_where_it_was_drawn():
    match = Match(wall_at(60), armed(launcher=ROCKET))
    player = match.join(latency=0.1)
    player.character.velocity = (0, 0, 0)
    player.character.give("coin")
    player.character.teleport((0, 0, 0.05))
    match.run(0.05)
    player.keys = fw.Input(buttons=FIRE)
    seen = [frame for frame in match.run(2.5, lambda: rockets(player)) if frame]
    assert player.game.stats.corrections > 0
    assert {len(frame) for frame in seen} == {1}
    assert len({identity for frame in seen for identity in frame}) == 1
    steps = [np.subtract(*b.values(), *a.values()) for a, b in pairwise(seen[1:])]
    assert np.abs(np.subtract(steps, (0, 0, -0.5))).max() < 0.06


@mark.parametrize("seed", range(3))
def test_a_watcher_never_sees_a_rocket_that_was_not_fired(seed):
    match = Match(wall_at(20), armed(launcher=ROCKET | {"automatic": True, "rate": 6}))
    player, watcher = [match.join(**BAD_LINK | {"loss": 0.3, "seed": seed + 9 * index}) for index in range(2)]
    watcher.character.teleport((9, 0, 9))
    fired, seen = set(), set()
    for turn in range(12):
        player.keys = fw.Input(buttons=FIRE * (turn % 2 == 0 and turn < 10))
        for entities, poses in match.run(0.45, lambda: (match.server.simulation.entities, rockets(watcher))):
            fired |= {entity.id for entity in entities}
            seen |= set(poses)
    assert len(seen) > 10
    assert seen <= fired
    assert rockets(watcher) == rockets(player) == {}
