"""The parkour course."""

from itertools import pairwise

import pytest
from course_runs import inputs_of

import footwork as fw
from footwork.cli.options import profile_name
from footwork.game.hud.run_stats import RunStats
from footwork.levels.parkour import CHECKPOINTS, FINISH, GOAL, SPAWN
from footwork.profile import PRESETS

STARTS = {"start": SPAWN} | {gate.title.lower(): gate.respawn for gate in CHECKPOINTS}
NEXT = dict(pairwise([*STARTS, GOAL]))
MOVES = {"jump", "slide_start", "wall_run_start", "wall_jump", "vault_start", "hook_start"}


@pytest.fixture(scope="module")
def course():
    return fw.load_level("parkour")


def passes(course, lesson, **changes):
    """Whether the run gets from a lesson's arch to the next, with those changes. None takes a move away."""
    tables = {move: table for move, table in (PRESETS["parkour"] | changes).items() if table is not None}
    sim = fw.Simulation(course)
    hero, reached = sim.spawn(fw.load_profile(tables if lesson == "start" else "parkour")), []
    for hero.input in inputs_of("parkour"):
        latest = [event.name or event.kind for event in sim.step() if event.kind in ("checkpoint", "goal", "respawn")]
        if lesson in latest:
            hero.profile = fw.load_profile(tables)
        reached += latest
        if "respawn" in latest:
            break
    assert lesson in ["start", *reached]
    return NEXT[lesson] in reached


def test_a_run_finishes_with_every_move_and_no_fall(course):
    game = fw.Local(course, fw.load_profile("parkour"))
    run = [event for wish in inputs_of("parkour") for event in game.update(1 / 60, wish)]
    assert [event.name for event in run if event.kind in ("checkpoint", "goal", "respawn")] == list(NEXT.values())
    assert {event.kind for event in run} >= MOVES


def test_the_dive_after_the_goal_starts_another_timed_run(course):
    game = fw.Local(course, fw.load_profile("parkour"))
    tally, times = RunStats(game.player), []

    def play(wish):
        events = game.update(1 / 60, wish)
        return tally.update(1 / 60, game.player, events)

    for wish in [*inputs_of("parkour"), None, *[fw.Input()] * 30, *[fw.Input((0, 1))] * 90]:
        if times and 3 < SPAWN[2] - game.character.position[2] < 9:
            game.character.teleport(FINISH.at)
        while wish is None and game.character.position != SPAWN:
            play(fw.Input((0, 1)))
        messages = play(wish or fw.Input())
        times += [tally.clock for message in messages if message.startswith("Goal in")]
    assert len(times) == 2
    assert times[1] < 2 < 50 < times[0]
    assert tally.best == min(times)


@pytest.mark.parametrize(
    ("lesson", "changes"),
    [
        ("start", {"jump": {"air_jumps": 0}}),
        ("slide", {"slide": None, "crouch": None}),
        ("hill", {"slide": None}),
        ("wall run", {"wall_run": None}),
        ("inside curve", {"wall_run": None}),
        ("outside curve", {"wall_run": None}),
        ("wall jump", {"wall_run": {"jump_height": 0, "jump_away": 0}}),
        ("vault", {"vault": None}),
        ("hook", {"hook": None}),
    ],
)
def test_the_same_line_fails_without_the_lessons_move(course, lesson, changes):
    assert (passes(course, lesson), passes(course, lesson, **changes)) == (True, False)


@pytest.mark.parametrize(
    ("chosen", "level", "used"),
    [
        (None, "parkour", "parkour"),
        (None, "gym", "basic"),
        (None, "parkour.glb", "basic"),
        (None, "caves", "archer"),
        (None, "World.LDtk", "platformer"),
        (None, "caves.tmx", "platformer"),
        ("basic", "parkour", "basic"),
    ],
)
def test_a_built_in_level_brings_its_preset_unless_one_is_chosen(chosen, level, used):
    assert profile_name(chosen, level) == used
