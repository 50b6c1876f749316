"""The player's own character online: when it is corrected, and how that looks."""

import itertools
import math
from dataclasses import dataclass

import numpy as np
import pytest
from match import BAD_LINK, IDLE, Masher, Match, yard
from pytest import approx, mark

import footwork as fw
from footwork.moves import Move, sequence

JUMP = fw.Input(buttons=fw.Button.JUMP)
RIGHT = fw.Input(move=(1, 0))


@mark.parametrize("round_trip", [0, 0.1, 0.25])
def test_ten_minutes_on_a_clean_link_need_no_correction(round_trip):
    match = Match(fw.load_level("gym"))
    player = match.add(latency=round_trip / 2)
    player.keys = Masher(1)
    match.run(600)
    assert player.game.stats.corrections == 0
    assert player.game.stats.rtt == approx(round_trip, abs=0.035)
    assert player.count("jump") > 100


@mark.parametrize(("tick_rate", "fps"), [(30, 60), (60, 24), (60, 144), (240, 60), (50, 75)])
@mark.parametrize("latency", [0, 0.033, 0.125])
def test_any_tick_rate_and_frame_rate_need_none_either(tick_rate, fps, latency):
    match = Match(fw.load_level("gym"), fps=fps, tick_rate=tick_rate)
    player = match.add(latency=latency)
    player.keys = Masher(2)
    match.run(20)
    assert (player.game.state, player.game.stats.corrections) == ("playing", 0)


@mark.parametrize("seed", [1, 2])
def test_a_bad_link_makes_at_most_two_corrections_a_minute(seed):
    match = Match(fw.load_level("gym"))
    player = match.add(**BAD_LINK, seed=seed)
    player.keys = Masher(seed)
    match.run(180)
    assert player.game.stats.corrections <= 6
    player.keys = IDLE
    match.run(3)
    for kind in ("jump", "crouch_start"):
        assert player.count(kind) == match.count(kind) > 20


def test_the_margin_follows_the_link():
    match = Match()
    player = match.join(latency=0.05)
    player.keys, margins = Masher(1), []
    for worse in ({}, {"jitter": 0.03}, {"loss": 0.2}, {}):
        player.game.conditions = fw.Conditions(0.05, **worse)
        match.run(40)
        margins.append(player.game.stats.margin)
    clean, jittery, lossy, clean_again = margins
    assert max(clean, clean_again) < 0.05 < min(jittery, lossy) - 0.01
    assert player.game.stats.loss < 0.01


@mark.parametrize("phase", range(10))
def test_with_no_latency_each_input_is_applied_on_its_own_tick(phase):
    match = Match()
    match.server.update(phase / 600)
    player = match.join()
    match.run(10)  # the margin settles at its smallest
    applied = []
    for frame in range(200):
        player.keys = fw.Input(move=(0, 1), yaw=frame, slot=frame + 1)
        match.frame()
        applied.append(player.character.input.slot)
    applied = [slot for slot in applied if slot]
    assert applied == list(range(1, len(applied) + 1))
    assert (len(applied) > 190, player.game.stats.corrections) == (True, 0)


def test_the_player_moves_at_once_whatever_the_latency():
    match = Match()
    player = match.join(latency=0.2)
    player.keys = JUMP
    match.run(2 / 60)
    assert (player.count("jump"), match.count("jump")) == (1, 0)
    assert player.game.player.position[1] > 0


@mark.parametrize("outage", [0, 0.02, 0.3, 3])
@mark.parametrize("presses", [1, 3])
def test_presses_that_arrive_late_and_together_each_happen_once(outage, presses):
    match = Match(profile=fw.load_profile({"walk": {}, "jump": {"air_jumps": 99}}))
    player = match.join(latency=0.05)
    match.run(15)
    player.game.conditions = fw.Conditions(0.05, loss=1 if outage else 0)
    for _ in range(presses):
        for player.keys in (JUMP, IDLE):
            match.frame()
    match.run(outage)
    player.game.conditions = fw.Conditions(0.05, duplicate=1)
    match.run(4)
    assert (match.count("jump"), player.count("jump")) == (presses, presses)


def test_a_tap_between_two_ticks_reaches_the_server():
    match = Match(tick_rate=30, fps=240)
    player = match.join(latency=0.05)
    for _ in range(5):
        player.keys = JUMP
        match.frame()
        player.keys = IDLE
        match.run(1.0125)
    assert match.count("jump") == 5


def test_the_server_carries_on_with_the_last_input_and_then_lets_go():
    match = Match()
    player = match.join()
    player.keys = RIGHT
    match.run(1)
    player.frozen = True
    match.run(0.8)
    assert player.character.velocity[0] == approx(6)
    match.run(0.8)
    assert player.character.velocity[0] == 0


class Noise(Move):
    """Never the same twice, so that every snapshot makes a replay."""

    name = "noise"
    counter = itertools.count()

    @dataclass
    class State:
        value: int = 0

    def update(self, body, state):
        state.value = next(self.counter)


NOISY = fw.load_profile("basic").with_moves(Noise())


def send_state(player):
    """The server sends the state unasked whenever its own code has touched the character."""
    player.character.profile = player.character.profile


def test_an_event_is_reported_once_however_often_its_tick_is_replayed():
    match = Match(profile=NOISY)
    player = match.join(latency=0.15)
    for _ in range(5):
        player.keys = JUMP
        match.run(0.75, lambda: send_state(player))
        player.keys = IDLE
        match.frame()
    assert player.game.stats.corrections > 100
    assert (player.count("jump"), player.count("land")) == (5, 5)


@mark.parametrize("height", [0.05, 0.3, 3])
def test_an_event_first_found_in_a_replay_or_by_the_server_is_reported_once(height):
    match = Match()
    player = match.join(**BAD_LINK)
    for times in range(1, 6):
        player.character.teleport((0, height, 0))
        match.run(2)
        assert player.count("land") == times


@mark.parametrize("fault", ["blackout", "frozen", "frozen and not told", "server frozen"])
@mark.parametrize("link", [{"latency": 0.05}, BAD_LINK], ids=["clean", "bad"])
def test_play_resumes_within_a_second(fault, link):
    match = Match()
    player = match.join(**link)
    player.keys = Masher(1)
    match.run(5)
    if fault == "blackout":
        player.game.conditions = fw.Conditions(loss=1)
        match.run(3)
        player.game.conditions = fw.Conditions(**link)
    elif fault == "server frozen":
        for _ in range(180):
            player.frame(1 / 60)
        match.server.update(3)
    else:
        player.frozen = True
        match.run(3)
        player.frozen = False
        player.frame(3 if fault == "frozen" else 1 / 60)
    player.keys = fw.Input(move=(1, 0), yaw=123)
    match.run(1)
    assert (player.game.state, player.character.input) == ("playing", player.keys)
    assert math.dist(player.character.position, player.game.player.position) < 2
    corrections, player.keys = player.game.stats.corrections, Masher(2)
    match.run(5)
    assert player.game.stats.corrections == corrections


def test_a_long_frame_makes_no_correction():
    match = Match()
    player = match.join(latency=0.05)
    player.keys = Masher(1)
    for _ in range(10):
        match.run(2)
        player.frozen = True
        match.run(0.2)
        player.frozen = False
        player.frame(0.2)
    assert player.game.stats.corrections == 0


def test_a_knock_back_reaches_its_owner_and_is_eased():
    match = Match()
    player = match.join(latency=0.1)
    player.character.velocity = (15, 0, 0)
    drawn = np.array(match.run(2, lambda: (player.game.player.position[0], player.game.camera.eye[0])))
    assert player.game.stats.corrections == 1
    assert drawn[-1] == approx([player.character.position[0]] * 2, abs=1e-3)
    assert np.diff(drawn, axis=0).max() < 0.25 * drawn[-1, 0]
    assert player.game.stats.server_position == player.character.position


@mark.parametrize("distance", [1, 90])
def test_a_teleport_is_never_drawn_on_the_way_even_if_a_snapshot_is_lost(distance):
    match = Match()
    players = [match.join(latency=0.05), match.join(latency=0.05)]
    players[0].character.teleport((distance, 0, 0))
    for player in players:
        player.game.conditions = fw.Conditions(0.05, loss=1)
    match.run(2 / 60)
    for player in players:
        player.game.conditions = fw.Conditions(0.05)
    drawn = match.run(1, lambda: (players[0].game.player.position[0], players[1].game.others[0].position[0]))
    for seen in zip(*drawn, strict=True):
        assert (set(seen), sorted(seen)) == ({0, distance}, list(seen))


def ferry():
    level = fw.Level()
    level.add_box((-2, -1, -2), (2, 0, 2), name="ferry", motion=fw.Motion([(9, 3, 0)], speed=6, spin=40))
    level.add_spawn((0, 0, 0))
    return level


def test_riding_a_platform_while_replaying_every_tick():
    match = Match(ferry(), NOISY, snapshot_rate=60)
    player = match.add(latency=0.075)
    match.until(lambda: match.server.players)
    start = match.server.simulation.collider("ferry").position
    match.server.players[0].teleport(np.add(start, (1, 0.5, 0)))
    match.run(1)

    def apart():
        send_state(player)
        server = math.dist(player.character.position, match.server.simulation.collider("ferry").position)
        return server, math.dist(player.game.player.position, player.game.platforms[0].position)

    assert np.array(match.run(6, apart)) == approx(math.hypot(1, 0.5), abs=1e-3)
    assert player.game.stats.corrections > 360


def test_every_counter_can_wrap():
    match = Match()
    for _ in range((65536 - 100) // 15):
        match.server.update(0.25)
    players = [match.add(latency=0.05, reorder=0.1, seed=seed) for seed in (1, 2)]
    for seed, player in enumerate(players):
        player.keys = Masher(seed)
    match.run(20)
    for player in players:
        player.keys = IDLE
    match.run(2)
    for player, other in (players, players[::-1]):
        assert player.game.stats.corrections == 0
        assert player.game.others[0].position == approx(other.character.position, abs=0.01)
        assert player.count("jump", other) == other.count("jump") > 0


def test_the_server_can_give_a_player_another_profile():
    match = Match()
    fast, watcher = match.join(latency=0.05), match.join(latency=0.05)
    fast.character.profile = fw.load_profile({"body": {"height": 3}, "walk": {"speed": 11}})
    match.run(1)
    corrections, fast.keys = fast.game.stats.corrections, RIGHT
    match.run(2)
    assert (fast.game.player.velocity[0], fast.game.stats.corrections) == (approx(11), corrections)
    assert watcher.game.others[0].height == fast.game.profile.body.height == 3


@pytest.fixture
def crate():
    level = yard()
    level.add_box((2, 0, -1), (3.1, 1.03, 1), name="crate", movable=True)
    match = Match(level)
    return match, match.join(latency=0.05), match.server.simulation.collider("crate")


def test_a_collider_that_the_server_moves_is_drawn_smoothly_and_then_predicted_exactly(crate):
    match, player, collider = crate

    def push():
        collider.move_to(np.add(collider.position, (0.03, 0, 0)), angle=7)
        return player.game.platforms[0].position[0]

    assert np.diff(match.run(2, push))[30:] == approx(0.03, rel=0.1)
    match.run(0.5)
    player.keys = RIGHT
    match.run(1.2)
    assert player.game.platforms[0].position == collider.position
    assert (player.count("contact") > 5, player.game.stats.corrections) == (True, 0)


def test_a_collider_that_pushes_the_player_ends_in_agreement(crate):
    match, player, collider = crate
    match.run(2, lambda: collider.move_to(np.subtract(collider.position, (0.05, 0, 0))))
    match.run(1.5)
    assert player.character.position[0] < -4
    assert player.game.player.position == approx(player.character.position, abs=1e-4)


@mark.parametrize("latency", [0, 0.1])
def test_where_characters_collide_the_player_is_not_drawn_through_another(latency):
    match = Match(collide=True)
    match.server.simulation.spawn(fw.load_profile("basic"), at=(2, 0, 0))
    player = match.join(latency=latency)
    player.keys = RIGHT
    assert max(match.run(2, lambda: player.game.player.position[0])) == approx(1.3, abs=0.02)


class Trail(Move):
    """Its state is too large for a snapshot."""

    name = "trail"

    @dataclass
    class State:
        points: tuple = sequence((0.0, 0.0, 0.0), 200)

    def update(self, body, state):
        state.points = (*state.points[-199:], body.position)


def test_a_large_state_corrects_too():
    match = Match(profile=fw.load_profile("basic").with_moves(Trail()))
    player = match.join(latency=0.05)
    player.keys = Masher(1)
    match.run(5)
    player.character.velocity = (0, 9, 0)
    match.run(10)
    assert player.game.stats.corrections == 1


@mark.parametrize(("planar", "up"), [(True, (0, 1, 0)), (False, (0.3, -0.5, 0.81))])
def test_the_level_arrives_to_the_last_bit(planar, up):
    level, turn = fw.Level(planar=planar, up=up), (0, 0, 0.3, 0.9)
    for low, high in [((-9, -9), (9, -7)), ((-9, 7), (9, 9)), ((-9, -9), (-7, 9)), ((7, -9), (9, 9))]:
        level.add_box((*low, -9), (*high, 9))
    level.add_box((-9, -9, -9), (9, 9, -7) if not planar else (9, -8, 0), color=(1, 0, 0))
    level.add_box((-3, -6.5, -7), (3, -6, -6), one_way=True, motion=fw.Motion([(1, 1, 0), (3, 0.1, 0)], pause=0.3))
    axis = (0, 0, 1) if planar else (0.1, 0.2, 0.7)
    level.add_box((-6, -6, -6), (0, -5.5, -5), motion=fw.Motion([(1, 1, 0), (2, 0, 0)], loop=True, spin=9, axis=axis))
    level.add_checkpoint((-7, -7, -7), (0, -3, 0), rotation=turn, name="é")
    level.add_hazard((6, -7, -7), (7, 7, 7))
    level.add_spawn((1, 2, 3), yaw=30)
    match = Match(level)
    player = match.join(latency=0.05)
    player.keys = Masher(3)
    match.run(60)
    copy = player.game.level
    assert (copy.triangles, copy.spawns, copy.spawn_yaws, copy.up) == (level.triangles, level.spawns, [30], level.up)
    assert (player.game.stats.corrections, player.count("land") > 5) == (0, True)


def test_what_the_server_adds_to_the_level_reaches_its_players():
    match = Match()
    player, other = match.join(latency=0.05), match.join(**BAD_LINK)
    match.server.simulation.level.add_box((2, 0, -9), (3, 9, 9))
    match.run(2)
    player.keys = RIGHT
    match.run(2)
    assert (player.count("level"), player.count("join"), player.game.stats.corrections) == (1, 1, 0)
    assert (player.game.player.position[0], other.game.others[0].position[0]) == approx((1.65, 1.65), abs=0.01)
