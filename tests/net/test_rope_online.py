import math

import numpy as np
from archery import ARCHER, FIRE, PLAIN, ROPE, archer, marksman
from match import BAD_LINK, Match
from pytest import approx, mark

import footwork as fw

BOTH = mark.parametrize("planar", [False, True])


def cavern(planar):
    level = fw.Level(planar=planar)
    level.add_box((-40, -31, -9), (40, -30, 9))
    level.add_box((-1, -1, -9), (1, 0, 9))
    level.add_box((4, 9, -9), (12, 10, 9), motion=fw.Motion([(1, 0.5, 0)], speed=0.5))
    for x in (6.5, 9.5):
        level.add_box((x, 2, -9), (x + 0.4, 2.4, 9))
    return level


def swinger(player):
    """Shoots the roof, steps off, and pumps the swing while climbing up and down."""
    seconds = 0.0

    def keys(dt):
        nonlocal seconds
        seconds += dt
        push = 0 if seconds < 2.5 else math.copysign(1, player.game.player.velocity[0] + 0.1)
        move = (push, 0) if player.game.level.planar else (0, push)
        lift = 0.3 * math.sin(seconds) * (seconds > 4)
        return fw.Input(move, yaw=-90, pitch=50, aim=50, lift=lift, buttons=FIRE * (seconds < 1.6), slot=ROPE)

    return keys


@BOTH
@mark.parametrize("link", [{}, {"latency": 0.05}, {"latency": 0.125}, BAD_LINK])
def test_swinging_and_wrapping_predict_exactly(planar, link):
    match = Match(cavern(planar), ARCHER)
    player = match.join(**link)
    player.keys = swinger(player)
    bends = np.array(match.run(60, lambda: len(player.game.player.rope) - 2))
    assert (player.game.stats.corrections, player.game.player.mode, player.count("rope_attach")) == (0, "rope", 1)
    assert np.count_nonzero(np.diff(bends)) > 20


def test_the_archer_has_its_preview_and_a_watcher_sees_the_draw_the_arrow_and_the_rope():
    match = Match(cavern(True), ARCHER)
    player, watcher = match.join(latency=0.05), match.join(latency=0.05)
    player.keys = swinger(player)
    match.run(1.55)
    aimed, drawn = player.game.preview.hit.point, watcher.game.others[0].shown
    assert (drawn["bow.drawing"], drawn["bow.charge"], watcher.game.preview) == (True, approx(0.9, abs=0.1), None)
    seen = match.run(8, lambda: watcher.game.others[0])
    flying = [pose for pose in seen if pose.shown["bow.arrows"] and pose.rope]
    assert len(flying) > 10
    assert all(math.dist(pose.shown["bow.arrows"][0][:3], pose.rope[0]) < 0.05 for pose in flying)
    assert math.dist(flying[-1].rope[0], aimed) < 1
    assert [6.5, 2] in [np.round(point[:2], 1).tolist() for pose in seen for point in pose.rope]
    assert (watcher.count("release", player), watcher.count("rope_attach", player)) == (1, 1)


def test_another_who_hangs_from_a_platform_is_drawn_hanging_from_it():
    level = fw.Level(planar=True)
    level.add_box((-1, -1), (1, 0))
    level.add_box((-9, 6), (9, 7), motion=fw.Motion([(200, 0)], speed=6, pause=3))
    match = Match(level, marksman())
    player, watcher = match.join(latency=0.075), match.join(latency=0.075)
    for buttons in (FIRE, 0):
        player.keys = fw.Input(aim=90, buttons=buttons, slot=ROPE)
        match.run(0.1)
    match.run(4)
    offsets = match.run(1, lambda: np.subtract(watcher.game.others[0].rope[0], watcher.game.platforms[0].position))
    assert np.array(offsets) == approx(np.tile((0, -0.5, 0), (60, 1)), abs=0.03)


def test_a_state_with_every_bend_reaches_its_owner():
    level = fw.Level(planar=True)
    level.add_box((-0.5, -0.5), (0.5, 0.5))
    level.add_spawn((20, -1.6))
    match = Match(level, marksman(body={"gravity": 0}, rope={"damping": 0}))
    player, watcher = match.join(**BAD_LINK), match.join(**BAD_LINK)
    for buttons in (FIRE, 0):
        player.keys = fw.Input(aim=180, buttons=buttons, slot=ROPE)
        match.run(0.5)
    player.character.velocity = (0, 45, 0)
    match.run(10)
    player.character.velocity = (0.01, 0, 0)
    match.run(2)
    assert (len(player.character.rope), player.game.player.rope[:-1]) == (18, player.character.rope[:-1])
    assert np.array(watcher.game.others[0].rope) == approx(np.array(player.character.rope), abs=0.02)


def test_the_server_alone_lets_an_arrow_strike():
    match = Match(profile=archer())
    player = match.join(latency=0.075)
    foe = match.server.simulation.spawn(ARCHER, at=(0, 0, -8))
    for buttons in (FIRE, 0):
        player.keys = fw.Input(buttons=buttons, slot=PLAIN)
        match.run(1.6)
    assert (foe.health, player.count("hit"), match.count("arrow_land")) == (60, 1, 0)


def test_every_move_and_weapon_fits_online_together():
    moves = [move for name in ("climber", "astronaut", "archer") for move in fw.load_profile(name).moves.values()]
    player = Match(profile=fw.load_profile("shooter").with_moves(*moves)).join()
    assert list(player.game.profile.weapons) == list(player.character.profile.weapons)
    assert len(player.game.profile.weapons) == 5
