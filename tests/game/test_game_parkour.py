"""The parkour course, and the bot that runs it."""

from itertools import pairwise

import pytest

import footwork as fw
from footwork.cli.options import profile_name
from footwork.game.bots import bot_for
from footwork.game.hud.run_stats import RunStats
from footwork.game.sessions.online import Host
from footwork.levels.parkour import CHECKPOINTS, GOAL, SPAWN
from footwork.profile import PRESETS

STARTS = {"start": SPAWN} | {gate.title.lower(): gate.respawn for gate in CHECKPOINTS}
NEXT = dict(pairwise([*STARTS, GOAL]))
MOVES = {"jump", "slide_start", "wall_run_start", "wall_jump", "vault_start", "hook_start"}


@pytest.fixture(scope="module")
def course():
    return fw.load_level("parkour")


def frames(game, seconds, frame_rate=60):
    """Each frame's events, while the bot plays."""
    bot = bot_for(game.level)
    for _ in range(seconds * frame_rate):
        yield game.update(1 / frame_rate, bot.choose(1 / frame_rate, game.player, game.platforms))


def passes(course, lesson, **changes):
    """Whether the bot gets from a lesson's checkpoint to the next. A change of None takes that move away."""
    tables = {move: table for move, table in (PRESETS["parkour"] | changes).items() if table is not None}
    game = fw.Local(course, fw.load_profile(tables))
    game.character.teleport(STARTS[lesson])
    game.update(1 / 60, fw.Input())
    ends = (
        event.name == NEXT[lesson]
        for events in frames(game, 15)
        for event in events
        if event.kind == "respawn" or event.name == NEXT[lesson]
    )
    return next(ends, False)


@pytest.mark.parametrize("frame_rate", [30, 60, 240])
def test_the_bot_finishes_with_every_move_and_no_fall(course, frame_rate):
    run = []
    for events in frames(fw.Local(course, fw.load_profile("parkour")), 70, frame_rate):
        run += events
        if any(event.kind == "goal" for event in events):
            break
    reached = [event.name for event in run if event.kind in ("checkpoint", "goal", "respawn")]
    assert reached == list(NEXT.values())
    assert {event.kind for event in run} >= MOVES


@pytest.mark.parametrize("lesson", STARTS)
def test_the_bot_goes_on_from_each_checkpoint(course, lesson):
    assert passes(course, lesson)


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
    assert not passes(course, lesson, **changes)


def test_the_dive_after_the_goal_starts_another_timed_run(course):
    game = fw.Local(course, fw.load_profile("parkour"))
    tally, times = RunStats(game.player), []
    for events in frames(game, 125, 30):
        if any(message.startswith("Goal in") for message in tally.update(1 / 30, game.player, events)):
            times.append(tally.clock)
    assert len(times) == 2
    assert times[1] == pytest.approx(times[0], abs=1.0)
    assert tally.best == min(times)


@pytest.mark.parametrize("frame_rate", [7, 144])
def test_a_servers_bots_finish_under_a_slow_or_a_fast_window(course, frame_rate):
    profile = fw.load_profile("parkour")
    with fw.Server(course, profile) as server:
        host = Host(server, profile, 2)
        events = [event for _ in range(63 * frame_rate) for event in host.update(1 / frame_rate)]
    for bot in {event.character for event in events}:
        assert (
            next(event.kind for event in events if event.character == bot and event.kind in ("goal", "respawn"))
            == "goal"
        )
    assert sum(event.kind == "goal" for event in events) == 2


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
