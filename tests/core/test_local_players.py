"""Several players in one `Local`, and what a game's code does once a frame."""

import numpy as np
from pytest import approx, mark, raises

import footwork as fw

JUMP = fw.Button.JUMP
PLATFORMER = fw.load_profile("platformer")


def strip():
    level = fw.Level(planar=True)
    level.add_box((-99, -1), (99, 0))
    level.add_spawn((0, 0))
    level.add_spawn((5, 0))
    return level


def test_each_has_its_own_input_pose_and_camera():
    game = fw.Local(strip(), PLATFORMER, name="One")
    second = game.add_player(fw.load_profile("precision"), name="Two")
    places = []
    for _ in range(144):
        second.input = fw.Input((1, 0))
        game.update(1 / 144, fw.Input((-1, 0)))
        places.append(second.player.position[0])
    assert np.diff(places[40:]) == approx(11 / 144)
    assert (game.player.velocity[0], second.camera.eye[0], second.player.name) == (approx(-7), places[-1], "Two")
    assert [each.character for each in game.local_players] == [game.character, second.character]
    assert [pose.position for pose in game.others] == [second.player.position]


@mark.parametrize("who", ["player", "character", "server's character"])
def test_no_one_frame_tap_is_lost(who):
    game = fw.Server(strip(), PLATFORMER) if "server" in who else fw.Local(strip(), PLATFORMER)
    second, jumps = game.add_player() if who == "player" else game.simulation.spawn(PLATFORMER), 0
    for frame in range(12 * 241):
        second.input = fw.Input(buttons=JUMP * (frame % 241 == 9))
        events = game.update(1 / 240) if "server" in who else game.update(1 / 240, fw.Input())
        jumps += sum(event.kind == "jump" for event in events)
    assert jumps == 12


def test_a_press_made_in_on_tick_counts_once():
    game = fw.Local(strip(), PLATFORMER)
    bot = game.simulation.spawn(PLATFORMER)
    game.on_tick = lambda: setattr(bot, "input", fw.Input(buttons=JUMP * (game.simulation.tick > 3)))
    assert sum(event.kind == "jump" for _ in range(60) for event in game.update(1 / 144, fw.Input())) == 1


def test_players_go_on_to_the_next_level_and_come_back_from_a_saved_game(tmp_path):
    game = fw.Local(strip(), PLATFORMER)
    game.add_player().character.give("coin", 3)
    game.change_level(strip())
    assert game.local_players[1].player.position == (5, 0, 0)
    fw.save_game(game, tmp_path / "two.sav")
    again = fw.Local(strip(), PLATFORMER)
    again.simulation.spawn(PLATFORMER)
    second, third = again.add_player(), again.add_player()
    fw.load_game(again, tmp_path / "two.sav")
    second.input = fw.Input((1, 0))
    again.update(0.2, fw.Input())
    assert (second.player.items, second.player.position[0] > 5.5, third.player.items) == ({"coin": 3}, True, {})
    assert len(again.simulation.characters) == 3


def test_a_player_can_leave_but_not_the_first():
    game = fw.Local(strip(), PLATFORMER)
    game.remove_player(second := game.add_player())
    game.update(0.1, fw.Input())
    assert (len(game.local_players), game.others) == (1, [])
    for player in second, game.local_players[0], "Two":
        with raises(fw.FootworkError, match="add_player"):
            game.remove_player(player)


@mark.parametrize("fps", [30, 50, 60, 75, 144])
@mark.parametrize("way", ["absolute", "relative", "entity", "server"])
def test_a_rider_of_what_is_moved_once_a_frame_lands_where_it_left(fps, way):
    level = fw.Level(planar=True)
    if way == "entity":
        level.add_entity(box=((-5, -1), (5, 0)), solid=True, name="raft")
    else:
        level.add_box((-5, -1), (5, 0), name="raft", movable=True)
    for delay in range(4):
        game = fw.Server(level, PLATFORMER) if way == "server" else fw.Local(level, PLATFORMER)
        hero = game.simulation.spawn(PLATFORMER) if way == "server" else game.character
        raft = game.simulation.entity("raft") if way == "entity" else game.simulation.collider("raft")
        places, speeds = [], set()
        for frame in range(2 * fps):
            raft.move_to((raft.position[0] + 4 / fps if way == "relative" else 4 * (frame + 1) / fps, -0.5))
            hero.input = fw.Input(buttons=JUMP * (frame >= fps // 2 + delay))
            game.update(1 / fps) if way == "server" else game.update(1 / fps, hero.input)
            places.append(hero.position[0] - 4 * game.simulation.tick / 60)
            speeds |= {round(hero.velocity[0], 6)} if frame > 9 else set()
        assert (speeds, places[-1], hero.grounded) == ({4}, approx(places[10], abs=1e-6), True)


def test_a_single_move_still_takes_one_tick_and_a_teleport_is_no_journey():
    level = strip()
    level.add_box((-1, 5), (1, 6), name="door", movable=True)
    game = fw.Local(level, PLATFORMER)
    door = game.simulation.collider("door")
    game.update(0.5 / 60, fw.Input())
    door.move_to((3, 5.5))
    game.update(1 / 60, fw.Input())
    door.teleport((40, 5.5))
    door.move_to((41, 5.5))
    game.update(1 / 60, fw.Input())
    assert game.simulation.raycast((41.9, 9), (0, -1), 9).name == "door"
