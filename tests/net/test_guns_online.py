import numpy as np
import pytest
from duel import FIRE, LASER, SHOTGUN, aimed, armed, cost_of_watching, harmless, of_kind, share_that_hit
from match import BAD_LINK, Masher, Match, yard
from pytest import approx, mark

import footwork as fw
from footwork.character.command import Command
from footwork.character.input import steps_of
from footwork.net.protocol.inputs import InputPacket, Run, decode_inputs, encode_inputs
from footwork.simulation.simulation import state_of

SHOOTER, BASIC = fw.load_profile("shooter"), fw.load_profile("basic")
SPRINTER = fw.load_profile({"walk": {"speed": 12}})


def shots_of(events, player):
    return [shot.name for shot in of_kind(events, "shot") if shot.character == player.game.player.id]


def click(match, shooter, point, slot=LASER):
    """One frame's press, at a point as it is on screen now."""
    shooter.keys = aimed(shooter.game.camera.eye, point, buttons=FIRE, slot=slot)
    match.frame()
    shooter.keys = fw.Input(slot=slot)


@mark.parametrize("fps", [30, 60, 144])
@mark.parametrize("rate", [30, 60, 240])
def test_five_centimetres_inside_a_drawn_edge_hits_and_outside_misses(fps, rate):
    match = Match(profile=SHOOTER, fps=fps, tick_rate=rate)
    struck, shooter = harmless(match.server.simulation), match.join(latency=0.05)
    bot, results = match.server.simulation.spawn(SPRINTER), []
    bot.input = fw.Input((1, 0))
    for offset in (-0.4, -0.3, 0.3, 0.4) * 2:
        bot.teleport((-6, 0, -20))
        match.run(0.65 + 0.013 * len(results))
        center = np.array(shooter.game.others[0].center)
        across = np.cross(center - shooter.game.camera.eye, (0, 1, 0))
        click(match, shooter, center + offset * across / np.linalg.norm(across))
        match.run(0.3)
        results.append(len(struck))
        struck.clear()
    assert results == [0, 1, 1, 0] * 2


@mark.parametrize("fps", [24, 60, 144])
def test_offline_too_a_shot_is_judged_by_the_picture(fps):
    game = fw.Local(yard(), SHOOTER, tick_rate=30)
    struck, bot = harmless(game.simulation), game.simulation.spawn(SPRINTER, at=(-6, 0, -90))
    bot.input, results = fw.Input((1, 0)), []
    for offset in (-0.4, -0.3, 0.3, 0.4):
        for _ in range(round(0.71 * fps)):
            game.update(1 / fps, fw.Input((-1, 0), slot=LASER))
        center = np.array(game.others[0].center)
        across = np.cross(center - game.camera.eye, (0, 1, 0))
        keys = aimed(game.camera.eye, center + offset * across / np.linalg.norm(across), buttons=FIRE, slot=LASER)
        for each in [keys] + [fw.Input(slot=LASER)] * 5:
            game.update(1 / fps, each)
        results.append(len(struck))
    assert results == [0, 1, 2, 2]


@mark.parametrize("mode", ["walk", "slide", "wall_run"])
@mark.parametrize("link", [{}, {"latency": 0.075}, {"latency": 0.075, "jitter": 0.01, "loss": 0.02}])
def test_shots_at_the_drawn_center_hit(mode, link):
    assert share_that_hit(mode, 100, **link) >= 0.99


def test_without_rewinding_they_miss():
    assert share_that_hit("walk", 30, rewind=0, latency=0.075) < 0.3


@mark.parametrize("motion", [fw.Motion([(12, 0, 0)], speed=8), fw.Motion(spin=120)])
def test_a_rider_is_hit_where_it_is_drawn(motion):
    level = yard()
    level.add_box((-5, 0, -25), (5, 0.2, -15), motion=motion)
    match = Match(level, SHOOTER)
    struck, shooter = harmless(match.server.simulation), match.join(latency=0.075)
    ferry = state_of(match.server.simulation).world.movers[0]
    bot = match.server.simulation.spawn(BASIC)
    for wait in (0.7, 0.8, 1.0, 1.3, 2.0):
        bot.teleport(np.add(ferry.position, (3.5, 0.7, 0)))
        match.run(wait)
        click(match, shooter, shooter.game.others[0].center)
        match.run(0.3)
    assert len(struck) == 5


@mark.parametrize("distance", [90, 1])
def test_nobody_is_rewound_to_between_the_ends_of_a_teleport(distance):
    match = Match(profile=armed(probe={"rate": 240, "automatic": True}))
    struck, shooter = harmless(match.server.simulation), match.join(latency=0.05)
    bot = match.server.simulation.spawn(BASIC, at=(-distance / 2, 0, -10))
    shooter.keys = fw.Input(pitch=-4, buttons=FIRE)
    for side in (1, -1) * 5:
        match.run(0.22)
        bot.teleport((side * distance / 2, 0, -10))
    assert (struck, match.count("shot") > 400) == ([], True)


def test_a_shot_at_one_who_has_died_since_leaves_the_next_life_alone():
    match = Match(profile=SHOOTER)
    shooter = match.join(latency=0.1)
    bot = match.server.simulation.spawn(armed({"respawn_time": 0}, colt={}), at=(0, 0, -10))
    match.run(1)
    click(match, shooter, shooter.game.others[0].center)
    bot.hurt(100)
    match.run(1)
    assert (match.count("shot"), bot.deaths, bot.health) == (1, 1, 100)


def test_the_shooter_sees_its_shot_at_once_and_the_server_alone_deals_damage():
    match = Match(profile=SHOOTER)
    shooter, victim, watcher = (match.join(latency=0.1) for _ in range(3))
    victim.character.teleport((0, 0, -4))
    watcher.character.teleport((9, 0, 0))
    match.run(1)
    corrections = victim.game.stats.corrections
    click(match, shooter, victim.character.center, 0)
    match.frame()
    (shot,) = of_kind(shooter.events, "shot")
    assert (shot.impacts[0].character, shooter.game.camera.recoil > 0) == (victim.character.id, True)
    assert (victim.character.health, shooter.game.others[0].health, shooter.count("hit")) == (100, 100, 0)
    match.run(1)
    healths = [victim.character.health, victim.game.player.health, watcher.game.others[1].health]
    assert (healths, victim.game.stats.corrections) == (approx([95.6] * 3), corrections)
    told = [
        [(event.kind, event.other, event.amount) for event in each.events if event.kind in ("hit", "damage")]
        for each in (shooter, victim, watcher)
    ]
    assert told == [[("hit", 1, 4.4)], [("damage", 0, 4.4)], []]


def test_everyone_learns_of_a_death_its_score_and_the_respawn():
    match = Match(profile=SHOOTER)
    shooter, victim = match.join(**BAD_LINK), match.join(**BAD_LINK | {"seed": 2})
    victim.character.teleport((0, 0, -9))
    match.run(1)
    click(match, shooter, shooter.game.others[0].center)
    seen = match.run(4, lambda: [(each.mode, each.health) for each in (victim.game.player, shooter.game.others[0])])
    for states in zip(*seen, strict=True):
        assert set(states) == {("walk", 100), ("dead", 0)}
    for each in (shooter, victim):
        assert [(event.character, event.other, event.name) for event in of_kind(each.events, "death")] == [
            (1, 0, "laser")
        ]
        assert each.count("respawn", victim) == 1
    assert (shooter.game.player.score, victim.game.others[0].score, victim.game.player.deaths) == (1, 1, 1)


def test_a_sliver_of_health_is_not_shown_as_none():
    match = Match(profile=SHOOTER)
    player = match.join()
    player.character.health = 0.001
    match.run(0.2)
    assert player.game.player.health == approx(0.01)


@mark.parametrize("seed", range(4))
def test_on_the_bad_link_everyone_sees_every_shot_once(seed):
    match = Match(profile=SHOOTER)
    harmless(match.server.simulation)
    shooter, watcher = match.join(**BAD_LINK, seed=seed), match.join(**BAD_LINK, seed=seed + 10)
    masher, slots = Masher(seed, (0, FIRE, FIRE, FIRE | 1, 0)), np.random.default_rng(seed)
    for _ in range(60):
        slot = slots.choice([0, 0, 1, 2])

        def keys(dt, slot=slot):
            each = masher(dt)
            return fw.Input(each.move, yaw=each.yaw, pitch=each.pitch, buttons=each.buttons, slot=slot)

        shooter.keys = keys
        match.run(0.5)
    shooter.keys = fw.Input()
    match.run(2)
    fired = shots_of(match.events, shooter)
    assert (len(fired) > 100, set(fired)) == (True, set(SHOOTER.weapons))
    assert shots_of(shooter.events, shooter) == fired
    assert shots_of(watcher.events, shooter) == fired


def test_every_machine_agrees_on_the_spread():
    match = Match(profile=SHOOTER)
    shooter, watcher = match.join(latency=0.05), match.join(latency=0.05)
    watcher.character.teleport((9, 0, 9))
    for buttons in (0, FIRE, 0, FIRE, 0):
        shooter.keys = fw.Input(pitch=-45, buttons=buttons, slot=SHOTGUN)
        match.run(0.6)
    true, own, watched = (
        np.array([impact.point for shot in of_kind(each.events, "shot") for impact in shot.impacts])
        for each in (match, shooter, watcher)
    )
    assert (true.shape, own, watched) == ((48, 3), approx(true), approx(true, abs=0.02))


@mark.parametrize("slot", [0, LASER])
def test_replays_repeat_no_shot(slot):
    match = Match(profile=SHOOTER)
    shooter = match.join(latency=0.1)
    click(match, shooter, (0, 0, -9), slot)
    for _ in range(3):
        shooter.character.velocity = (1, 0, 0)
        match.run(2 / 60)
    match.run(1)
    assert (shooter.game.stats.corrections, shooter.count("shot"), match.count("shot")) == (3, 1, 1)


@mark.parametrize("slot", [0, LASER])
@mark.parametrize("blackout", [0.2, 0.45])
def test_a_shot_that_the_server_makes_late_is_seen_once(slot, blackout):
    match = Match(profile=SHOOTER)
    shooter = match.join(latency=0.05)
    link = shooter.game._link
    send, link.send_datagram = link.send_datagram, lambda data: None
    click(match, shooter, (0, 0, -9), slot)
    match.run(blackout)
    link.send_datagram = send
    match.run(2)
    assert (shooter.game.stats.corrections > 0, shooter.count("shot"), match.count("shot")) == (True, 1, 1)


def test_shots_that_only_the_server_fired_are_seen_too():
    match = Match(profile=SHOOTER)
    shooter = match.join(latency=0.05)
    shooter.keys, link = fw.Input(buttons=FIRE), shooter.game._link
    match.run(0.5)
    send, link.send_datagram, shooter.keys = link.send_datagram, lambda data: None, fw.Input()
    match.run(0.3)
    link.send_datagram = send
    match.run(2)
    assert shooter.count("shot") == match.count("shot") > 25


def test_shots_that_a_death_took_back_hide_none_in_the_next_life():
    match = Match(profile=armed({"respawn_time": 0.5}, colt={"rate": 40, "automatic": True}))
    shooter = match.join(latency=0.1)
    shooter.keys = fw.Input(buttons=FIRE)
    match.run(0.5)
    shooter.character.hurt(100)
    match.until(lambda: not shooter.game.player.alive)
    match.until(lambda: shooter.game.player.alive)
    before = shooter.count("shot")
    match.run(0.1)
    assert shooter.count("shot") - before == approx(4, abs=1)


def test_one_who_comes_into_view_shows_no_old_shots():
    match = Match(profile=SHOOTER)
    shooter = match.join()
    for buttons in (FIRE, 0):
        shooter.keys = fw.Input(buttons=buttons)
        match.run(1)
    watcher = match.join()
    assert (match.count("shot"), watcher.count("shot", shooter)) == (40, 0)


@mark.parametrize("link", [{"latency": 0.05}, BAD_LINK])
def test_watching_a_machine_gun_is_cheap(link):
    assert 0 < cost_of_watching(**link) < 150


def test_a_client_gets_the_servers_guns_in_their_order():
    match = Match(profile=armed({"max": 70}, zapper={"rate": 9}, arbalest={"effect": "bolt"}))
    player = match.seat(match.server.connect_local(profile=BASIC))
    match.run(1)
    assert list(player.game.profile.weapons.items()) == list(player.character.profile.weapons.items())
    assert (player.game.player.health, player.game.player.weapon) == (70, "zapper")


def test_prediction_holds_while_shooting():
    match = Match(fw.load_level("gym"), SHOOTER)
    player = match.join(**BAD_LINK)
    player.keys = Masher(5, (0, 1, 2, 8, FIRE, FIRE | 1, FIRE | 2))
    match.run(60)
    assert (player.game.stats.corrections, match.count("shot") > 300) == (0, True)


def forge(match, cheat, seconds, keys, lags=(0, 0)):
    """Send, in place of a client, a press on every tick."""
    cheat.frozen, link = True, cheat.game._link
    sequence = decode_inputs(cheat.game._connection.replica.datagram(1)).sequence
    for frame in range(round(seconds * 60)):
        run = Run(Command(steps_of(keys(frame)), FIRE, lags), 60)
        link.send_datagram(
            encode_inputs(InputPacket(sequence + frame, match.server.simulation.tick + 5, None, False, [run]))
        )
        match.frame()


@mark.parametrize(("slots", "most"), [([0], 200), ([SHOTGUN], 7), ([LASER], 8), ([LASER, SHOTGUN, 200], 8)])
def test_no_client_can_fire_faster(slots, most):
    match = Match(profile=SHOOTER)
    forge(match, match.join(), 5, lambda frame: fw.Input(buttons=FIRE, slot=slots[frame % len(slots)]))
    assert 0.8 * most <= match.count("shot") <= most


@mark.parametrize(("rewind", "seconds_ago", "hits"), [(0.4, 0.4, True), (0.4, 0.45, False), (0.2, 0.25, False)])
def test_no_client_can_reach_further_back_than_the_limit(rewind, seconds_ago, hits):
    match = Match(profile=armed(probe={"rate": 60, "automatic": True}), rewind=rewind)
    struck, cheat = harmless(match.server.simulation), match.join()
    bot = match.server.simulation.spawn(SPRINTER, at=(-9, 0, -50))
    bot.input = fw.Input((1, 0))
    match.run(0.7)

    def keys(frame):
        return aimed(cheat.character.eye, np.add(bot.center, (12 * (4 / 60 - seconds_ago), 0, 0)), buttons=FIRE)

    forge(match, cheat, 0.5, keys, (65535, 65535))
    assert len(struck) > 20 if hits else struck == []


@mark.parametrize("rewind", [-0.1, 0.5, "off"])
def test_a_bad_rewind_is_named(rewind):
    with pytest.raises(fw.FootworkError, match=r"rewind must be a number from 0 to 0\.4"):
        fw.Server(yard(), SHOOTER, rewind=rewind)
