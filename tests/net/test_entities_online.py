"""What one player touches, sets off or makes: it answers at once, and the server agrees."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pytest
from match import BAD_LINK, IDLE, Masher, Match
from playground import FIRE, JUMP, OWN, USE, Spring, course, eastward, flat, slab, spot, thrower
from pytest import approx, mark

import footwork as fw
from footwork.entities import Behavior, Breakable, Crumble, Door, Launch, Pickup, Pushable, Switch, Teleport, shown
from footwork.moves import Move

COURSE_EVENTS = {"pickup", "door_open", "splash", "launch", "break", "boing", "switch_on", "shake", "teleport"}


def tapping(level):
    """East, with `USE` down for a sixth of each second."""
    clock = [0.0]

    def keys(dt):
        clock[0] += dt
        return eastward(level, USE if clock[0] % 1 < 1 / 6 else 0)

    return keys


def kinds(events):
    return Counter(event.kind for event in events)


@mark.parametrize("planar", [False, True])
@mark.parametrize("round_trip", [0, 0.1, 0.25])
def test_a_run_through_every_behaviour_is_the_offline_one_with_no_correction(round_trip, planar):
    level, profile = course(planar), fw.load_profile("basic")
    match = Match(level, profile, behaviors=OWN)
    player = match.join(latency=round_trip / 2)
    offline, hero, path = fw.Simulation(level), player.character, []
    offline.restore(match.server.simulation.save())
    twin = offline.characters[0]

    def follow():
        if offline.tick < match.server.simulation.tick:
            twin.input = hero.input
            offline.step()
        path.append(twin.position)
        assert hero.position == twin.position

    match.server.on_tick, player.keys = follow, tapping(level)
    drawn = np.array(match.run(32, lambda: player.game.player.position))
    assert player.game.stats.corrections == 0
    assert twin.position[0] > 129
    assert player.game.player.items == twin.items == {"gem": 1}
    assert player.game.player.health == twin.health == 94
    starts, steps = np.array(path[:-1]), np.diff(path, axis=0)
    for point in drawn[::7]:
        shares = np.clip(((point - starts) * steps).sum(1) / np.maximum((steps**2).sum(1), 1e-30), 0, 1)
        assert np.linalg.norm(starts + shares[:, None] * steps - point, axis=1).min() < 1e-6
    heard, happened = kinds(player.events), kinds(match.events)
    assert happened.keys() >= COURSE_EVENTS
    assert "retract" not in heard
    for kind in [*COURSE_EVENTS, "switch_off", "door_close", "crumble", "appear", "hit"]:
        assert heard[kind] == happened[kind], kind


@mark.parametrize("planar", [False, True])
def test_the_player_hears_of_each_before_the_server_has_got_there(planar):
    level = course(planar)
    match = Match(level, behaviors=OWN)
    player = match.join(latency=0.125)
    player.keys, early = tapping(level), Counter()
    for _ in range(32 * 60):
        count = len(player.events)
        match.frame()
        early += kinds(each for each in player.events[count:] if each.tick > match.server.simulation.tick)
    assert {kind: early[kind] for kind in COURSE_EVENTS} == {kind: match.count(kind) for kind in COURSE_EVENTS}


def crowded_room(planar):
    level = flat(planar)
    for x in (-9, 8):
        level.add_box(*slab(level, x, x + 1, 0, 30, 9))
    for z in () if planar else (-5, 4):
        level.add_box((-9, 0, z), (9, 30, z + 1))
    level.add_entity(Spring(), box=slab(level, -7.5, -6.5, 0, 0.2, 1))
    level.add_entity(Launch(velocity=(-3, 10, 0)), box=slab(level, 5, 5.5, 0, 0.2, 1))
    for x in (-6, 1, 6):
        level.add_entity(Pickup(item="coin", respawn=0.7), box=slab(level, x, x + 0.5, 0, 1))
    level.add_entity(Switch(hold=0.5), box=slab(level, -2, -1, 0, 0.1), name="plate")
    level.add_entity(Door(opened_by="plate"), box=slab(level, -4, -3.5, 0, 2, 2), solid=True)
    level.add_entity(Crumble(delay=0.2, respawn=1), box=slab(level, 2, 3, 0, 0.2, 2), solid=True)
    level.add_entity(Teleport(to=(0, 3, 0)), box=slab(level, 7.5, 8, 0, 3))
    level.add_entity(Pushable(), box=slab(level, 3.5, 4.5, 0, 1, 0.5), solid=True)
    return level


@mark.parametrize("planar", [False, True])
@mark.parametrize(("tick_rate", "fps", "round_trip"), [(60, 60, 0.1), (60, 144, 0.25), (30, 60, 0), (240, 50, 0.1)])
def test_random_play_among_entities_needs_no_correction_on_a_clean_link(tick_rate, fps, round_trip, planar):
    match = Match(crowded_room(planar), thrower(20), fps=fps, tick_rate=tick_rate, behaviors=OWN)
    player = match.join(latency=round_trip / 2)
    player.keys = Masher(3, (0, 0, JUMP, FIRE, USE))
    match.run(40)
    assert (player.game.stats.corrections, player.count("retract")) == (0, 0)
    assert player.count("pickup") > 0
    assert player.count("explosion") > 5


@mark.parametrize("seed", [1, 2])
def test_a_bad_link_makes_at_most_one_correction_a_minute(seed):
    match = Match(crowded_room(False), thrower(20), behaviors=OWN)
    player = match.join(**BAD_LINK, seed=seed)
    player.keys = Masher(seed, (0, 0, JUMP, FIRE, USE))
    match.run(180)
    assert player.game.stats.corrections <= 3
    player.keys = IDLE
    match.run(3)
    retracted = Counter(event.name for event in player.events if event.kind == "retract")
    for kind in ("pickup", "explosion", "switch_on"):
        assert player.count(kind) - retracted[kind] == match.count(kind) > 5


@mark.parametrize("planar", [False, True])
@mark.parametrize("seed", [1, 2, 3])
def test_the_course_on_a_bad_link(seed, planar):
    level = course(planar)
    match = Match(level, behaviors=OWN)
    player = match.join(**BAD_LINK, seed=seed)
    player.keys = tapping(level)
    match.run(60)
    assert player.game.stats.corrections <= 1
    assert player.character.position[0] > 129


def rockets(game):
    return [pose for pose in game.entities if pose.name == "rocket"]


@mark.parametrize("life", [1, 2, 5, 6, 7, 8, 9, 10, 40])
@mark.parametrize("wait", [0, 1])
def test_a_projectile_explodes_once_however_short_its_life(life, wait):
    """Snapshots are two ticks apart, and a round trip is six to nine."""
    match = Match(flat(), thrower(life), behaviors=OWN)
    player, watcher = match.join(latency=0.05), match.join(latency=0.05)
    watcher.character.teleport((30, 0, 0))
    match.run(1 + wait / 60)
    player.keys = fw.Input(buttons=FIRE)
    seen = match.run(2, lambda: [pose.id for pose in rockets(player.game)])
    for each in (player, watcher):
        assert (each.count("throw", player), each.count("explosion", player), each.count("retract")) == (1, 1, 0)
        assert not rockets(each.game)
    assert player.game.stats.corrections == 0
    assert len({identity for frame in seen for identity in frame}) <= 1
    assert sum(map(len, seen)) == approx(life, abs=1)


def test_what_a_player_makes_keeps_its_id_and_its_path_through_a_correction():
    match = Match(flat(), thrower(), behaviors=OWN)
    player = match.join(latency=0.1)
    player.character.give("gift")
    match.run(0.05)
    player.keys = fw.Input(buttons=FIRE)
    match.until(lambda: rockets(player.game))
    assert player.game.stats.corrections == 0
    seen = match.run(0.8, lambda: rockets(player.game))
    assert player.game.stats.corrections == 1
    assert {tuple(pose.id for pose in frame) for frame in seen} == {(match.server.simulation.entity("rocket").id,)}
    steps = np.diff([frame[0].position for frame in seen], axis=0)
    assert steps == approx(np.array([(0, 0, -10 / 60)] * len(steps)), abs=0.01)


class Feather(Move):
    name = "feather"

    def update(self, body, state):
        if body.take("feather"):
            body.launch((0, 8, 0))
            body.emit("flap")


def test_an_item_can_be_used_on_the_tick_after_it_is_taken():
    level = flat()
    level.add_entity(Pickup(item="feather"), ball=((3, 1, 0), 0.3))
    match = Match(level, fw.load_profile({"body": {}, "walk": {}, "feather": {}}, moves=[Feather]))
    player = match.join(latency=0.1)
    player.keys = eastward(level)
    match.until(lambda: player.count("flap"))
    assert match.count("pickup") == 0
    match.run(2)
    taken, used = (event.tick for event in player.events if event.kind in ("pickup", "flap"))
    assert (used - taken, player.game.stats.corrections, match.count("flap")) == (1, 0, 1)


@mark.parametrize("planar", [False, True])
def test_two_teleporters_that_lead_to_each_other_make_one_trip_for_each_entry(planar):
    level = flat(planar)
    level.add_entity(Teleport(target="b"), box=slab(level, 3, 5, 0, 3), name="a")
    level.add_entity(Teleport(target="a"), box=slab(level, 30, 32, 0, 3), name="b")
    match = Match(level)
    player = match.join(latency=0.1)
    for trips, push in enumerate([1, -1], 1):
        player.keys = eastward(level, push=push)
        match.until(lambda trips=trips: player.count("teleport") == trips)
        player.keys = IDLE
        match.run(2)
        assert player.count("teleport") == match.count("teleport") == trips
        player.keys = eastward(level)
        match.run(0.6)
    assert player.game.stats.corrections == 0


class Bomb(Behavior):
    name = "bomb"

    def enter(self, entity, state, body):
        entity.emit("bang")
        for each in [entity, *entity.find_all("bomb"), entity]:
            each.remove()

    def stay(self, entity, state, body):
        entity.emit("after")

    leave = stay


def test_entities_that_remove_themselves_and_each_other_are_heard_from_no_more():
    level = flat()
    for _ in range(3):
        level.add_entity(Bomb(), box=slab(level, 3, 4, 0, 1), name="bomb")
    match = Match(level, behaviors=[Bomb])
    player = match.join(latency=0.1)
    player.keys = eastward(level)
    match.run(3)
    assert (player.count("bang"), player.count("after"), match.count("bang"), match.count("after")) == (1, 0, 1, 0)
    assert (player.game.entities, player.game.stats.corrections) == ([], 0)


@mark.parametrize("planar", [False, True])
def test_a_player_falls_from_a_block_that_the_server_removes_and_leaves_one_that_it_adds(planar):
    level = flat(planar)
    level.add_entity(box=slab(level, -1, 1, 0, 2), solid=True, name="block")
    match = Match(level)
    player, sim = match.join(latency=0.05), match.server.simulation
    player.character.teleport(spot(level, 0, 2))
    match.run(1)
    assert player.game.player.position[1] == approx(2)
    sim.remove(sim.entity("block"))
    match.run(2)
    assert player.game.player.position[1] == approx(0, abs=1e-3)
    sim.add_entity(box=slab(level, -0.2, 3, 0, 5), solid=True)
    match.run(2)
    assert player.game.player.position == approx((-0.55, 0, 0), abs=0.02)
    assert (player.game.stats.corrections, match.count("crushed")) == (3, 0)


@mark.parametrize(("offset", "crushed"), [((0, 3, 0), 1), ((0, 0, 3), 0)])
def test_a_door_that_closes_on_a_player_crushes_or_pushes_as_predicted(offset, crushed):
    level = flat()
    level.add_entity(Door(offset=offset, close_after=3), box=((1, 0, -1), (4, 3, 1)), solid=True)
    match = Match(level)
    player = match.join(latency=0.1)
    player.keys = eastward(level, USE)
    match.until(lambda: player.game.player.position[0] > 2)
    player.keys = IDLE
    match.run(5)
    assert (player.count("crushed"), match.count("crushed"), player.game.stats.corrections) == (crushed, crushed, 0)
    assert player.game.player.position[2] == approx(0 if crushed else -1.35, abs=0.01)


@mark.parametrize("round_trip", [0.1, 0.25])
def test_a_pushed_crate_is_drawn_against_the_player_and_never_jumps(round_trip):
    level = flat()
    level.add_entity(Pushable(), box=slab(level, 2, 3, 0, 1, 1), solid=True)
    match = Match(level, fps=144)
    player = match.join(latency=round_trip / 2)
    seen = []
    for keys in [eastward(level), IDLE] * 3:
        player.keys = keys
        seen += match.run(1.5, lambda: (player.game.player.position[0], player.game.entities[0].position[0]))
    hero, crate = np.array(seen).T
    assert crate[-1] > 9
    assert (crate - hero).min() == approx(0.85, abs=0.01)
    assert np.diff(crate).min() >= -1e-9
    assert np.diff(crate).max() < 1.2 * 2.5 / 144
    assert player.game.stats.corrections == 0


class Clock(Behavior):
    name = "clock"

    @dataclass
    class State:
        seconds: int = shown(0)
        leader: str = shown("")

    def update(self, entity, state):
        state.seconds = entity.tick // 60
        entity.sleep((state.seconds + 1) * 60)


def test_every_client_sees_a_shapeless_entitys_state():
    level = flat()
    level.add_entity(Clock(), name="match")
    match = Match(level, behaviors=[Clock])
    player = match.join(**BAD_LINK)
    match.server.simulation.entity("match").set_state("clock", leader="Zoë")
    match.until(lambda: match.server.simulation.tick == 270)
    assert dict(player.game.entities[0].shown) == {"clock.seconds": 4, "clock.leader": "Zoë"}
    assert player.game.stats.corrections == 0


def test_a_client_that_lacks_a_behaviour_is_told_which():
    match = Match(course(False))
    match.add()
    with pytest.raises(fw.NetworkError, match=r"'spring'.*behaviors="):
        match.run(2)


def test_it_is_told_too_when_the_behaviour_first_comes_in_play():
    match = Match(flat())
    player = match.join()
    match.server.simulation.add_entity(Spring(), box=((9, 0, 9), (10, 1, 10)))
    match.run(1)
    assert player.game.state.startswith("closed")
    assert "'spring'" in player.game.state


def test_a_client_whose_behaviour_has_other_state_is_told_which():
    other = type("Spring", (Spring,), {"State": Clock.State})
    match = Match(course(False), behaviors=[other])
    match.add()
    with pytest.raises(fw.NetworkError, match="'spring' has another state"):
        match.run(2)


def test_a_clients_ray_sees_doors_and_characters_where_they_are_drawn():
    level = flat()
    level.add_entity(Door(speed=2), box=slab(level, 1, 2, 0, 3), solid=True)
    match = Match(level)
    player, other = match.join(latency=0.1), match.join()
    other.character.teleport((9, 0, 0))
    match.run(1)
    game, ray = player.game, ((0, 1, 0), (1, 0, 0), 20)
    (door,) = game.entities
    assert (game.raycast(*ray).distance, game.raycast(*ray).entity) == (1, door.id)
    assert game.raycast(*ray, radius=0.2).distance == approx(0.8)
    assert game.raycast(*ray, ignore=[door]) is None
    hit = game.raycast(*ray, characters=True, ignore=[door])
    assert (hit.distance, hit.character) == (approx(8.65, abs=0.01), other.character.id)
    player.keys = eastward(level, USE, push=0)
    for _ in range(60):
        match.frame()
        assert game.raycast((1.5, 20, 0), (0, -1, 0), 30).point[1] == approx(game.entities[0].position[1] + 1.5)
    assert game.raycast(*ray) is None
    assert game.level.raycast(*ray).distance == 1


class Target(Behavior):
    name = "target"

    @dataclass
    class State:
        hits: int = shown(0)

    def update(self, entity, state):
        entity.move_to((6 * math.sin(entity.tick / 40), 1.6, -12))

    def hurt(self, entity, state, damage):
        state.hits += 1


def aim_at(game, point, buttons):
    x, y, z = np.subtract(point, game.camera.eye)
    yaw, pitch = math.degrees(math.atan2(-x, -z)), math.degrees(math.atan2(y, math.hypot(x, z)))
    return fw.Input(yaw=yaw, pitch=pitch, buttons=buttons)


def laser():
    return fw.load_profile({"body": {}, "walk": {}, "guns": {"laser": {"automatic": True}}})


@mark.parametrize("link", [{}, {"latency": 0.075}, BAD_LINK])
def test_a_shot_hits_a_moving_entity_where_it_was_drawn(link):
    level = flat()
    level.add_entity(Target(), ball=((0, 1.6, -12), 0.3), name="target")
    match = Match(level, laser(), behaviors=[Target])
    player = match.join(**link)
    player.keys = lambda dt: aim_at(player.game, player.game.entities[0].position, FIRE)
    xs = match.run(30, lambda: player.game.entities[0].position[0])
    player.keys = IDLE
    match.run(1)
    assert match.server.simulation.entity("target").state("target").hits >= 0.98 * match.count("shot") > 20
    assert np.abs(np.diff(xs)).max() < 2 * 6 / 40


def test_a_block_that_is_shot_breaks_at_once():
    level = flat()
    level.add_entity(Breakable(item="gem"), box=((-1, 0, -6), (1, 3, -5)), solid=True)
    match = Match(level, laser())
    player = match.join(latency=0.1)
    player.keys = fw.Input(buttons=FIRE)
    match.until(lambda: player.count("shot"))
    match.frame()
    assert (player.game.entities, player.count("break"), match.count("break")) == ([], 1, 0)
    match.run(1)
    assert (player.count("break"), player.game.player.items, player.game.stats.corrections) == (1, {"gem": 1}, 0)


def test_idle_entities_add_nothing_to_a_packet():
    received = []
    for count in (0, 3000):
        level = flat()
        for index in range(count):
            kind = [Pickup(item="coin", respawn=5), Door(), Switch(), Pushable()][index % 4]
            x, z = 20 + 2 * (index // 40), 2 * (index % 40) - 40
            level.add_entity(kind, box=((x, 0, z), (x + 1, 1, z + 1)), solid=index % 2 == 1)
        match = Match(level)
        player = match.join(latency=0.05)
        match.until(lambda match=match: match.server.simulation.tick == 400)
        before = player.game.stats.bytes_in
        match.run(3)
        received.append(player.game.stats.bytes_in - before)
    assert received[1] == received[0] > 0
