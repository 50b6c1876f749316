"""Surfaces, edits, the next level and saved games, as clients see them."""

from random import Random

import pytest
from match import BAD_LINK, IDLE, Masher, Match
from playground import OWN, Spring, eastward, flat, slab, spot
from pytest import approx, mark

import footwork as fw
from footwork.entities import Pickup

both = mark.parametrize("planar", [False, True])
LINKS = {"clean": {"latency": 0.05}, "bad": BAD_LINK}


def outline(level):
    return [(each.id, each.kind, each.name, each.triangles, each.surface) for each in level.pieces]


def reasons(events):
    return [each.name for each in events if each.kind == "level"]


def always_playing(match, seconds):
    for states in match.run(seconds, lambda: {player.game.state for player in match.players}):
        assert states == {"playing"}


@both
@mark.parametrize("round_trip", [0, 0.25])
def test_surfaces_are_predicted_and_everyone_sees_their_names(planar, round_trip):
    level = fw.Level(planar=planar)
    level.add_spawn(spot(level, 0, 0))
    kinds = {"ice": {"grip": 0.1}, "mud": {"pace": 0.5}, "rubber": {"bounce": 0.7}, "belt": {"flow": (-3, 0, 0)}}
    for index, (name, settings) in enumerate(kinds.items()):
        top = -2 * (index > 1)
        level.add_box(
            *slab(level, 8 * index - 2, 8 * index + 6 + 99 * (index == 3), -9, top),
            surface=fw.Surface(name, **settings),
        )
    match = Match(level)
    player, watcher = match.join(latency=round_trip / 2), match.join()
    player.keys = eastward(level)
    seen = match.run(9, lambda: (player.game.player.surface, watcher.game.others[0].surface))
    assert all({"ice", "mud", "belt"} <= set(names) for names in zip(*seen, strict=True))
    assert player.count("bounce") == match.count("bounce") > 0
    assert player.game.stats.corrections == 0


@both
def test_edits_keep_everyone_in_play_on_the_bad_link_and_a_late_joiner_sees_them(planar):
    level, random, added = flat(planar), Random(1), []
    tiles = planar and level.add_tiles([(x, 0) for x in range(4, 30)])
    added += [level.add_box(*slab(level, -9 - x, -8 - x, 0, 1)) for x in range(5)]
    match = Match(level, behaviors=OWN)
    players = [match.join(**BAD_LINK) for _ in range(2)]
    for index, player in enumerate(players):
        player.keys = Masher(index)
    for turn in range(60):
        x = random.randrange(-15, 15)
        box = slab(level, x, x + 1, 0, random.uniform(0.2, 2))
        if turn % 3 == 0:
            level.remove(added.pop(random.randrange(len(added))))
        elif planar and turn % 3 == 1:
            (tiles.clear if (x, 0) in tiles else tiles.set)((x, 0))
        added.append(
            random.choice(
                [
                    lambda box=box: level.add_box(*box, surface=fw.Surface("ice", grip=0.2)),
                    lambda box=box: level.add_box(*box, motion=fw.Motion([(0, 1, 0)])),
                    lambda box=box: level.add_entity(Spring(), box=box),
                    lambda box=box: level.add_climbable(*box),
                ]
            )()
        )
        always_playing(match, 0.15)
    players.append(match.join(**BAD_LINK))
    match.run(2)
    before = [player.game.stats.corrections for player in players]
    players[2].keys = Masher(2)
    always_playing(match, 8)
    for player, corrections in zip(players, before, strict=True):
        assert outline(player.game.level) == outline(level)
        assert [each.id for each in player.game.entities] == [each.id for each in match.server.simulation.entities]
        assert player.game.stats.corrections - corrections <= 1
    assert set(reasons(players[0].events)) == {"edit"}


@mark.parametrize("kind", ["box", "tile"])
def test_an_edit_sends_its_own_size_and_corrects_nobody_far_from_it(kind):
    costs = []
    for count in (10, 3000):
        level, random = flat(planar=True), Random(0)
        tiles = level.add_tiles({(random.randrange(999), random.randrange(20, 99)) for _ in range(count)})
        for _ in range(count // 10):
            level.add_box(*slab(level, x := random.uniform(0, 999), x + 1, 10, 11))
        match = Match(level)
        player = match.join(latency=0.05)
        player.keys, start = Masher(0), player.game.stats.bytes_in
        level.add_box((0, 15), (1, 16)) if kind == "box" else tiles.set((0, 15))
        always_playing(match, 0.3)
        costs.append(player.game.stats.bytes_in - start)
        assert player.game.raycast((0.5, 14), (0, 1), 9).distance == approx(1)
        assert player.game.stats.corrections == 0
    assert costs[1] < costs[0] + 50 < 1000


@mark.parametrize("link", LINKS)
def test_a_player_falls_when_the_server_takes_its_floor(link):
    level = flat()
    match, block = Match(level), level.add_box((-1, 0, -1), (1, 2, 1))
    player = match.join(**LINKS[link])
    player.character.teleport((0, 2, 0))
    match.run(1)
    level.remove(block)
    always_playing(match, 1.5)
    assert player.game.player.position == approx((0, 0, 0), abs=1e-5)


def next_level(planar):
    level = fw.Level(planar=planar)
    level.add_box(*slab(level, 50, 500, 39, 40, 50))
    level.add_spawn(spot(level, 100, 40))
    level.add_entity(Pickup(item="gem"), ball=(spot(level, 90, 41), 0.3), name="gem")
    return level


@both
@mark.parametrize("link", LINKS)
@mark.parametrize("seed", range(3))
def test_a_change_of_level_keeps_everyone_playing_with_their_ids_and_items(planar, link, seed):
    level, after = flat(), next_level(planar)
    level.add_entity(Pickup(item="coin"), ball=((2, 1, 0), 0.3))
    match = Match(level)
    players = [match.join(name, **LINKS[link]) for name in ("Ana", "Bo")]
    characters, players[0].keys = [player.character for player in players], eastward(level)
    match.run(1 + seed / 7)
    match.server.change_level(after)
    players[0].keys, waited = eastward(after), 0
    while not all(reasons(player.events) for player in players):
        always_playing(match, 0)
        waited += 1 / 60
        assert waited < (0.1 if link == "clean" else 1)
    always_playing(match, 0.6)
    assert players[0].game.player.position[0] > 101
    before = [player.game.stats.corrections for player in players]
    for _ in range(120):
        always_playing(match, 0)
        assert all(
            pose.position[1] == approx(40, abs=0.01)
            for each in players
            for pose in [each.game.player, *each.game.others]
        )
    assert list(match.server.players) == characters == [player.character for player in players]
    assert [player.game.player.items for player in players] == [{"coin": 1}, {}]
    assert [player.game.others[0].name for player in players] == ["Bo", "Ana"]
    for player, corrections in zip(players, before, strict=True):
        assert (reasons(player.events), outline(player.game.level)) == ([""], outline(after))
        assert ([each.name for each in player.game.entities], player.game.stats.corrections) == (["gem"], corrections)
    assert (reasons(match.events), match.count("join"), match.count("leave")) == ([""], 2, 0)


def test_packets_of_the_old_level_that_come_late_are_ignored():
    match, held = Match(flat()), []
    player, other = match.join(), match.join()
    player.keys = eastward(match.server.simulation.level, fw.Button.JUMP)
    other.character.teleport((0, 9, 0))
    ends = [player.game._link, match.server._slots[0].link]
    sends = [end.send_datagram for end in ends]
    for end, send in zip(ends, sends, strict=True):
        end.send_datagram = lambda data, send=send: held.append((send, data))
    match.run(0.3)
    for end, send in zip(ends, sends, strict=True):
        end.send_datagram = send
    player.keys = IDLE
    match.server.change_level(next_level(False))
    match.until(lambda: reasons(player.events))
    assert {send for send, _ in held} == set(sends)
    for send, data in reversed(held):
        send(data)
        match.frame()
        for each in (player.game.player, player.character, *player.game.others):
            assert each.position == approx((100, 40, 0), abs=0.01)
    assert player.game.state == "playing"


def test_changes_in_a_row_and_a_join_in_the_middle_end_in_the_last_level():
    match = Match(flat())
    players = [match.join(**BAD_LINK), match.add(**BAD_LINK)]
    for turn in range(12):
        match.run(turn / 100)
        match.server.change_level(next_level(turn % 2 == 0) if turn % 3 else flat())
        match.server.simulation.level.add_box(*slab(match.server.simulation.level, 0, 1, 9, 10 + turn))
    match.run(3)
    for player in players:
        assert (player.game.state, outline(player.game.level)) == ("playing", outline(match.server.simulation.level))
        assert player.game.player.position == approx((100, 40, 0))


def test_a_change_of_level_can_bring_another_profile():
    match = Match(flat())
    player = match.join(latency=0.05)
    match.server.change_level(next_level(False), profile=fw.load_profile("parkour"))
    match.run(1)
    late, player.keys, before = match.join(), Masher(0), player.game.stats.corrections
    match.run(5)
    assert "wall_run" in player.game.profile.moves.keys() & late.game.profile.moves.keys()
    assert player.game.stats.corrections == before


@mark.parametrize("link", LINKS)
def test_a_servers_saved_game_gives_players_their_characters_back_by_name(link, tmp_path):
    def level():
        made = flat()
        made.add_entity(Pickup(item="coin"), ball=((2, 1, 0), 0.3))
        return made

    match = Match(level())
    ana, _ = match.join("Ana", **LINKS[link]), match.join("Bo")
    match.server.simulation.level.add_box((5, 0, -1), (6, 3, 1))
    ana.keys = eastward(match.server.simulation.level)
    match.run(2)
    ana.keys = IDLE
    match.run(1)
    fw.save_game(match.server, tmp_path / "slot.sav")

    fresh = Match(level())
    early = fresh.join("Bo", **LINKS[link])
    fw.load_game(fresh.server, tmp_path / "slot.sav")
    always_playing(fresh, 1)
    late = fresh.join("Ana", **LINKS[link])
    assert (late.game.player.position, late.game.player.items) == (approx((4.65, 0, 0)), {"coin": 1})
    assert (early.game.player.name, [each.name for each in early.game.others]) == ("Bo", ["Ana"])
    assert (early.game.entities, outline(early.game.level)) == ([], outline(match.server.simulation.level))

    ana.keys = eastward(match.server.simulation.level, push=-1)
    match.run(1)
    ana.keys = IDLE
    match.run(1)
    fw.load_game(match.server, tmp_path / "slot.sav")
    always_playing(match, 1.5)
    assert (ana.game.player.position, reasons(ana.events)[-1]) == (approx((4.65, 0, 0)), "load")


@pytest.mark.filterwarnings("error")
def test_a_client_has_the_levels_objects(request):
    level = fw.load_level(request.config.rootpath / "tests/stored/entity-marks-v1.tmx")
    assert Match(level).join().game.level.objects == level.objects != []
