from math import dist
from pathlib import Path

import pytest

import footwork as fw
from footwork.game.bots import bot_for

LEVELS = Path(__file__).parents[2] / "../shared/levels"


def run(game, seconds, frame_rate=30):
    """The events, and the player's position in each frame."""
    bot, events, route = bot_for(game.level), [], []
    for _ in range(seconds * frame_rate):
        events += game.update(1 / frame_rate, bot.choose(1 / frame_rate, game.player, game.platforms))
        route.append(game.player.position)
    return events, route


def local(level):
    return fw.Local(level, fw.load_profile("basic"))


def squares(route):
    return {(x // 2, z // 2) for x, _, z in route}


@pytest.mark.parametrize("frame_rate", [30, 60, 240])
def test_the_bot_completes_the_gym_and_comes_home(frame_rate):
    game = local(fw.load_level("gym"))
    events, route = run(game, 45, frame_rate)
    reached = [event.name for event in events if event.kind in ("checkpoint", "goal", "respawn")]
    assert reached[:4] == ["terrace", "far bank", "tower", "top of the gym"]
    assert any(event.kind == "crouch_start" for event in events)
    assert min(dist(point, game.level.spawns[0]) for point in route[30 * frame_rate :]) < 1.0


def test_the_bot_takes_up_the_route_after_a_respawn():
    game = local(fw.load_level("gym"))
    bot, kinds = bot_for(game.level), []
    for frame in range(45 * 30):
        if frame == 15 * 30:
            game.character.teleport((0, 1, -14))
        kinds += [event.kind for event in game.update(1 / 30, bot.choose(1 / 30, game.player, game.platforms))]
    assert "goal" in kinds[kinds.index("hazard") :]


def test_the_explorer_finds_a_door_and_keeps_off_edges_and_hazards():
    level = fw.Level()
    level.add_box((-6, -1, -12), (6, 0, 6))
    level.add_box((-6, 0, -3.2), (3, 3, -3))
    level.add_box((5, 0, -3.2), (6, 3, -3))
    level.add_hazard((-4, 0, 0), (-2, 0.3, 2))
    events, route = run(local(level), 25)
    assert not [event for event in events if event.kind == "respawn"]
    assert min(y for _, y, _ in route) > -0.1
    assert min(z for _, _, z in route) < -7
    assert len(squares(route)) > 25


def test_the_explorer_jumps_onto_a_ledge():
    level = fw.Level()
    level.add_box((-2, -1, -2), (2, 0, 2))
    level.add_box((-2, -1, -12), (2, 0.8, -2))
    assert min(z for _, _, z in run(local(level), 10)[1]) < -6


def test_the_explorer_stands_still_where_there_is_nowhere_to_go():
    level = fw.Level()
    level.add_box((-0.4, -1, -0.4), (0.4, 0, 0.4))
    assert max(dist(point, (0, 0, 0)) for point in run(local(level), 2)[1]) < 0.1


@pytest.mark.skipif(not LEVELS.exists(), reason="needs the shared levels")
def test_the_explorer_covers_ground_in_a_real_level():
    events, route = run(local(fw.load_level(LEVELS / "recast/dungeon.obj")), 15)
    assert len(squares(route)) > 35
    assert not [event for event in events if event.kind == "respawn"]
