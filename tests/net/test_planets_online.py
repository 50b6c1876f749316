"""Climbing, gravity, the blast and props over the network."""

import math
from itertools import count

import numpy as np
from match import BAD_LINK, Masher, Match
from pytest import approx, mark

import footwork as fw

CLIMB, BLAST, JUMP = fw.Button.CLIMB, fw.Button.BLAST, fw.Button.JUMP
LINKS = mark.parametrize("link", [{}, {"latency": 0.05}, {"latency": 0.125}, BAD_LINK])
BOTH = mark.parametrize("planar", [False, True])


def mashing(player, seed, buttons):
    """It aims roughly at its feet."""
    masher = Masher(seed, buttons)

    def keys(dt):
        each, (x, y, _) = masher(dt), player.game.player.up
        aim = math.degrees(math.atan2(-y, -x)) + each.pitch / 4
        return fw.Input(each.move, yaw=each.yaw, pitch=each.pitch / 4 - 75, aim=aim, buttons=each.buttons)

    return keys


def planets(planar):
    level = fw.Level(planar=planar, default_gravity=False, pixels_per_meter=16)
    level.add_ball((0, 0, 0), 4)
    level.add_gravity(toward=(0, 0, 0), reach=9, name="home")
    level.add_ball((13, -3, 0), 2, to=(13, 3, 0))
    level.add_gravity(toward=((13, -3, 0), (13, 3, 0)), reach=8, scale=0.7, priority=1)
    level.add_box((-20, -20, -20), (-19, 20, 20))
    turn = (0, 0, math.sin(0.1), math.cos(0.1))
    level.add_gravity(direction=(-3, 0.1, 0), box=((-20, -9, -9), (-10, 9, 9)), rotation=turn, priority=1)
    level.add_spawn((0, 4, 0))
    return level


@BOTH
@LINKS
def test_climbing_and_jumping_off_predict_exactly(planar, link):
    level = fw.Level(planar=planar)
    level.add_box((-30, -1, -30), (30, 0, 30))
    level.add_box((-2, 3, -2), (2, 3.2, 2), name="raft", motion=fw.Motion([(6, 1, 0)]))
    level.add_climbable((-1, 3, -1), (1, 9, 1), on="raft")
    for x in range(-30, 30, 5):
        level.add_climbable((x, 0, -30), (x + 3, 12, 30), rotation=(0, 0, 0.02, 1))
    match = Match(level, fw.load_profile("climber"))
    player = match.join(**link)
    player.keys = mashing(player, 2, (CLIMB, CLIMB, CLIMB | JUMP, JUMP, 0))
    match.run(60)
    assert (player.game.stats.corrections, match.count("climb_start") > 20, match.count("jump") > 10) == (0, True, True)


@BOTH
@LINKS
def test_crossing_between_planets_predicts_exactly(planar, link):
    match = Match(planets(planar), fw.load_profile("astronaut"))
    player = match.join(**link)
    player.keys = mashing(player, 1, (0, JUMP, BLAST))
    match.run(60)
    match.until(lambda: match.count("gravity") > 8, 600)
    assert (player.game.stats.corrections, match.count("blast") > 8) == (0, True)
    assert (player.game.level.pixels_per_meter, player.game.level.triangles) == (16, planets(planar).triangles)


@BOTH
def test_another_is_drawn_upright_all_round_a_planet(planar):
    match, frames = Match(planets(planar), fw.load_profile("astronaut")), count()
    walker, watcher = match.join(latency=0.05), match.join(latency=0.05)
    walker.keys = lambda dt: fw.Input((0.4, 0) if planar else (0, 0.4), aim=-0.955 * next(frames))
    match.run(1)
    poses = match.run(7, lambda: watcher.game.others[0])
    ups, path = np.array([(pose.up, pose.position) for pose in poses]).transpose(1, 0, 2)
    assert (ups, ups[:, 1].min()) == (approx(path / 4, abs=0.04), approx(-1, abs=0.01))
    assert min(np.dot(pose.forward, pose.velocity) for pose in poses) > 3


def test_props_are_drawn_where_the_server_has_them_and_cause_no_correction():
    level = planets(True)
    level.add_prop((3, 5), name="ball")
    level.add_prop((13, 7))
    match = Match(level, fw.load_profile("astronaut"))
    player = match.join(**BAD_LINK)
    before, player.keys = player.game.props[0].position, fw.Input((0.3, 0))
    path = np.array(match.run(2, lambda: player.game.props[0].position))
    player.keys = fw.Input()
    match.run(6)
    true = np.array([prop.position for prop in match.server.simulation.props])
    assert np.array([prop.position for prop in player.game.props]) == approx(true, abs=0.01)
    assert (math.dist(before, path[-1]) > 2, np.linalg.norm(np.diff(path, axis=0), axis=1).max() < 0.2) == (True, True)
    assert (player.game.props[0].name, player.game.stats.corrections) == ("ball", 0)


def test_guns_hit_in_2d_online():
    level = fw.Level(planar=True)
    level.add_tiles([(x, -1) for x in range(-5, 30)])
    match = Match(level, fw.load_profile("shooter"))
    shooter = match.join(latency=0.075)
    bot = match.server.simulation.spawn(fw.load_profile("astronaut"), at=(15, 0))
    match.run(0.5)
    bot.input = fw.Input(buttons=JUMP)
    match.until(lambda: shooter.game.others[0].position[1] > 1)
    x, y, _ = np.subtract(shooter.game.others[0].center, shooter.game.player.eye)
    shooter.keys = fw.Input(aim=math.degrees(math.atan2(y, x)), buttons=fw.Button.FIRE, slot=2)
    match.run(0.5)
    assert (shooter.count("hit"), shooter.game.others[0].alive) == (1, False)
