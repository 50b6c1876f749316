"""The climb, planets, orbit and caves courses."""

import shutil
from functools import cache
from importlib.resources import files
from itertools import pairwise, product
from math import dist

import pytest
from course_runs import inputs_of

import footwork as fw
from footwork.levels import PRESET_FOR, guide_for
from footwork.profile import PRESETS
from footwork.world.level import layout_of

CHECKPOINTS = {
    "climb": ["Traverse", "Leap", "Tower", "Drop", "Last leaps"],
    "planets": ["Too hot", "Overlap", "Kickabout", "Both at once"],
    "orbit": ["Pebble", "Blast", "Ember", "Moon", "Both at once"],
    "caves": ["Pillar", "Overhang", "Trolley", "Beam"],
}
MAPS = ["climb", "planets", "caves"]

course = cache(fw.load_level)


def local(name, **changes):
    """A change of None takes that move away."""
    tables = {move: table for move, table in (PRESETS[PRESET_FOR[name]] | changes).items() if table is not None}
    return fw.Local(course(name), fw.load_profile(tables))


def play(game, name):
    """The events and each tick's pose."""
    events, poses = [], []
    for wish in inputs_of(name):
        events += game.update(1 / 60, wish)
        poses.append(game.player)
    return events, poses


@cache
def first_lap(name):
    return play(local(name), name)


def count(events, kind):
    return sum(event.kind == kind for event in events)


def part(name, part_name):
    return [each for each in layout_of(course(name)).parts if each.name == part_name]


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_run_finishes_by_every_checkpoint_with_no_fall(name):
    events, _ = first_lap(name)
    assert (count(events, "goal"), count(events, "respawn")) == (1, 0)
    assert [event.name for event in events if event.kind == "checkpoint" and event.name != "Start"] == CHECKPOINTS[name]


@pytest.mark.parametrize(
    ("name", "move"), [("climb", "climb"), ("planets", "blast"), ("orbit", "blast"), ("caves", "rope")]
)
def test_a_run_gets_nowhere_without_the_courses_move(name, move):
    events, _ = play(local(name, **{move: None}), name)
    assert not {event.name for event in events if event.kind == "checkpoint"} & set(CHECKPOINTS[name][2:])


def test_a_run_leaps_from_fence_to_fence():
    _, poses = first_lap("climb")
    held = [(frame, pose) for frame, pose in enumerate(poses) if pose.grounded or pose.mode == "climb"]
    leaps = [
        dist(a.position, b.position)
        for (left, a), (caught, b) in pairwise(held)
        if caught > left + 1 and a.mode == b.mode == "climb"
    ]
    assert sum(leap > 3 for leap in leaps) >= 7


@pytest.mark.parametrize("name", ["planets", "orbit"])
def test_a_run_blasts_and_visits_every_planet_and_an_underside(name):
    events, poses = first_lap(name)
    planets = [field.name for field in layout_of(course(name)).gravity.fields if field.box is None]
    assert [event.name for event in events if event.kind == "gravity"] == planets[1:]
    assert count(events, "blast") == 3
    assert min(pose.up[1] for pose in poses if pose.grounded) < -0.1
    assert len(local(name).props) >= 5


def jumps_across(name, start, end):
    """Whether any of many standing and running jumps, from round about `start`, comes under the planet at `end`."""
    simulation = fw.Simulation(course(name))
    target = min(layout_of(course(name)).gravity.fields, key=lambda field: field.distance(end) + field.reach)
    hero = simulation.spawn(fw.load_profile("astronaut"), at=start)
    saved = simulation.save()
    sticks = [(1, 0), (-1, 0)] if course(name).planar else [(1, 0), (-1, 0), (0, 1), (0, -1)]
    for (x, y), run_up, steer in product(sticks, [0, 12, 24, 36], [-1, 0, 1]):
        simulation.restore(saved)
        script = [fw.Input((-x, -y))] * (run_up and 36) + [fw.Input((x, y))] * run_up
        for hero.input in script + [fw.Input((steer * x, steer * y), buttons=fw.Button.JUMP)] * 45:
            if any(event.kind == "gravity" and event.name == target.name for event in simulation.step()):
                return True
    return False


@pytest.mark.parametrize("name", ["planets", "orbit"])
def test_a_jump_crosses_from_the_green_pads_and_never_from_the_orange(name):
    events, poses = first_lap(name)
    standing = [(tick, pose.position) for tick, pose in enumerate(poses) if pose.grounded]
    gaps = [(a, b) for a, b in pairwise(standing) if any(a[0] < e.tick <= b[0] for e in events if e.kind == "gravity")]
    blasts = [any(a[0] <= event.tick <= b[0] for event in events if event.kind == "blast") for a, b in gaps]
    assert (sum(blasts), len(gaps) > 5) == (3, True)
    assert [jumps_across(name, a[1], b[1]) for a, b in gaps] == [not each for each in blasts]


def test_the_rope_wraps_round_both_pillars():
    _, poses = first_lap("caves")
    bends = {bend for pose in poses if pose.mode == "rope" for bend in pose.rope[1:-1]}
    pillars = part("caves", "Pillars")
    assert len(pillars) == 2
    for pillar in pillars:
        assert min(dist(corner, bend) for corner in pillar.outlines[0] for bend in bends) < 0.01


def test_a_run_climbs_from_under_each_overhang_to_its_top():
    _, poses = first_lap("caves")
    for x, top in [(71.5, -26.5), (65.5, -16)]:
        near = [pose for pose in poses if abs(pose.position[0] - x) < 2.5 and pose.mode == "rope"]
        under = [pose for pose in near if len(pose.rope) > 2 and pose.position[1] < top - 4]
        assert any(course("caves").raycast(pose.center, (0, 1, 0), top - pose.center[1]) for pose in under)
        assert near[-1].position[1] > top - 0.1


def test_a_run_rides_the_trolley():
    _, poses = first_lap("caves")
    (trolley,) = part("caves", "trolley")
    riding = [pose for pose in poses if pose.mode == "rope" and abs(pose.rope[0][1] - trolley.low[1]) < 0.01]
    assert riding[0].rope[0][0] - riding[-1].rope[0][0] > 15
    assert riding[0].position[0] - riding[-1].position[0] > 15


@pytest.mark.parametrize("name", MAPS)
def test_a_copy_of_a_map_is_the_same_level(name, tmp_path):
    copy = fw.load_level(shutil.copy(files("footwork.levels") / f"maps/{name}.tmx", tmp_path))
    assert copy.triangles == course(name).triangles
    assert guide_for(copy) is guide_for(course(name))


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_course_is_coloured_and_has_a_sign_near_its_start(name):
    level = course(name)
    assert len({each.color for each in layout_of(level).parts} - {None}) >= 3
    assert min(dist(sign.at, level.spawns[0]) for sign in guide_for(level).signs) < 8
