"""The side view's camera and signs, and the curves and dots of the bow, as numbers."""

from dataclasses import replace
from itertools import pairwise
from math import dist

import pytest

import footwork as fw
from footwork.game.meshes.side.boards import boards_of
from footwork.game.models.archery import LIFE, StuckArrows, arc_dots
from footwork.game.models.rope import rope_curve
from footwork.game.scene.queries import WorldQueries
from footwork.game.sound.cues import Cues
from footwork.levels.guide import Sign
from footwork.view.side_camera import Frame, SideCamera, angle_of, shortest

DT = 1 / 60
FIRE = fw.Button.FIRE


def plain(profile="platformer"):
    level = fw.Level(planar=True)
    level.add_box((-200, -30), (200, 0))
    level.add_spawn((0, 0))
    return fw.Local(level, fw.load_profile(profile))


def followed(game, seconds, wish, *, turns=True, dt=DT):
    camera = SideCamera(game.level)
    for _ in range(round(seconds / dt)):
        game.update(dt, wish)
        yield camera.follow(game.player, 16.0, 1.5, turns, dt)


def test_a_frame_maps_the_screen_to_the_world_and_back():
    frame = Frame((10.0, 5.0, 0.0), 90.0, 20.0, 2.0)
    assert frame.to_world((0.0, -0.5)) == pytest.approx((0.0, 5.0, 0.0))  # the top of the screen is toward -X
    assert frame.to_screen(frame.to_world((0.3, 0.2))) == pytest.approx((0.3, 0.2))
    assert frame.bounds[1] == pytest.approx((20.0, 25.0, 0.0))


def test_it_follows_smoothly_and_alike_at_any_frame_rate():
    slow, fast = (
        [each.center[0] for each in followed(plain(), 3, fw.Input((1, 0)), dt=dt)] for dt in (1 / 30, 1 / 240)
    )
    assert slow[-1] == pytest.approx(fast[-1], abs=0.2)
    steps = [b - a for a, b in pairwise(slow)]
    assert steps[0] < 0.25 * steps[-1]
    assert max(abs(b - a) for a, b in pairwise(steps)) < 0.3 * steps[-1]


def test_the_fastest_fall_stays_in_view():
    game = plain()
    game.character.teleport((0, 400))
    assert all(abs(frame.to_screen(game.player.center)[1]) < 0.45 for frame in followed(game, 4, fw.Input()))


def test_it_stops_at_the_side_of_the_level():
    game = plain()
    game.character.teleport((-197, 0))
    *_, frame = followed(game, 1, fw.Input())
    assert frame.bounds[0][0] == pytest.approx(-200.0)


@pytest.mark.parametrize("turns", [True, False])
def test_round_a_planet_it_turns_only_if_asked_and_never_the_long_way(turns):
    level = fw.Level(planar=True, default_gravity=False)
    level.add_ball((0, 0), 6)
    level.add_gravity(toward=(0, 0), reach=20)
    level.add_spawn((0, 6))
    game = fw.Local(level, fw.load_profile("astronaut"))
    for frame in followed(game, 6, fw.Input((1, 0)), turns=turns):
        assert abs(shortest(frame.angle - angle_of(game.player.up))) < 12.0 if turns else frame.angle == 0.0


def test_stacked_signs_are_one_board():
    signs = [Sign("two", (0, 9, 0)), Sign("one", (0, 10, 0)), Sign("beside", (8, 9, 0)), Sign("below", (0, 2, 0))]
    assert [board.lines for board in boards_of(signs)] == [["one", "two"], ["beside"], ["below"]]


def roped(anchor, length, at=(0.0, 9.0, 0.0)):
    game = plain("archer")
    pose = replace(game.player, position=at, shown={"rope.points": (anchor,), "rope.length": length})
    return rope_curve(pose, pose.center, WorldQueries(game.level).ray_distance)


@pytest.mark.parametrize("length", [8.0, 8.5, 12.0, 18.0])
def test_a_rope_is_drawn_as_long_as_it_is(length):
    curve = roped((8.0, 9.9, 0.0), length)
    assert sum(dist(a, b) for a, b in pairwise(curve)) == pytest.approx(length, rel=0.05)
    assert (len(curve) == 2) == (length == 8.0)
    assert max(y for _, y, _ in curve) == pytest.approx(9.9)


def test_slack_lies_on_the_ground():
    assert 0.0 < min(y for _, y, _ in roped((8.0, 1.0, 0.0), 20.0, at=(0.0, 0.0, 0.0))) < 0.1


def test_dots_are_evenly_spaced_along_the_arc():
    dots = arc_dots([(0.0, 0.0, 0.0), (0.4, 0.0, 0.0), (0.4, 0.0, 0.0), (2.5, 0.0, 0.0), (2.5, 2.0, 0.0)], 1.0)
    assert [(round(x, 6), round(y, 6)) for x, y, _ in dots] == [(1, 0), (2, 0), (2.5, 0.5), (2.5, 1.5)]


def test_an_arrow_sticks_as_it_flew_rides_its_platform_and_goes():
    game = plain("archer")
    game.level.add_box((6, 0), (7, 9), name="wall", movable=True)
    game.update(DT, fw.Input())
    surroundings = WorldQueries(game.level)
    stuck = StuckArrows(surroundings)

    def play(frames, wish):
        for _ in range(frames):
            events = game.update(DT, wish)
            surroundings.follow(game.platforms)
            stuck.update(DT, events, [game.player])

    play(90, fw.Input(aim=30, buttons=FIRE))
    play(30, fw.Input(aim=30))
    (landed,) = stuck.arrows
    assert landed.tip[0] == pytest.approx(6.0)
    assert 0.3 < landed.direction[1] < 0.5
    game.simulation.collider("wall").move_to((9.5, 4.5))
    play(3, fw.Input())
    assert stuck.arrows[0].tip == pytest.approx((9.0, landed.tip[1], 0.0))
    stuck.update(LIFE, [], [])
    assert stuck.arrows == []


@pytest.mark.parametrize(
    ("profile", "wish", "sounds"),
    [
        ("climber", fw.Input((0, 1), buttons=fw.Button.CLIMB), {"grab", "step"}),
        ("astronaut", fw.Input(aim=-90, buttons=fw.Button.BLAST), {"blast"}),
        ("archer", fw.Input(buttons=FIRE), {"draw", "release", "thud"}),
        ("archer", fw.Input(buttons=FIRE, slot=1), {"draw", "release", "attach"}),
    ],
)
def test_these_moves_are_heard(profile, wish, sounds):
    game, cues, heard = plain(profile), Cues(), set()
    game.level.add_climbable((-1, 0), (1, 9))
    for each in [wish] * 30 + [fw.Input(slot=wish.slot)] * 40:
        events = game.update(DT, each)
        heard |= {name for name, _ in cues.update(DT, game.player, [], events)}
    assert heard - {"land"} == sounds
