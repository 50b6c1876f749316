import random
import re
import subprocess
import sys
from importlib.util import find_spec

import fuzz
import fuzz_targets
import pytest
from fuzz_mutations import mutated
from fuzz_seeds import seeds
from fuzz_targets import BREAK, TARGETS, yard
from pytest import mark

import footwork as fw
from footwork.character.character import actor_of
from footwork.codec.state import restore_state
from footwork.errors import Malformed
from footwork.recording.reader import Recording
from footwork.recording.verifying import first_difference


@mark.skipif(find_spec("atheris") is None, reason="it needs the fuzz extra")
def test_a_short_run_is_guided_by_coverage_and_finds_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where a fault leaves its input
    result = subprocess.run([sys.executable, fuzz.__file__, "--runs", "150"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert int(re.search(r"DONE +cov: (\d+)", result.stderr)[1]) > 1000


@mark.parametrize("name", fuzz.NAMES)
def test_changed_seeds_are_refused_or_played(name):
    rng, originals = random.Random(1), seeds(name)
    for _ in range(30):
        TARGETS[name](mutated(rng.choice(originals), rng))


@mark.parametrize("name", ["from-server", "state", "level", "recording", "saved-game"])
def test_every_seed_gets_as_far_as_being_drawn(name, monkeypatch):
    states = []
    monkeypatch.setattr(fuzz_targets, "_check_view", lambda game: states.append(game.state))
    for seed in seeds(name):
        states.clear()
        TARGETS[name](seed)
        assert "playing" in states


@mark.parametrize(
    ("preset", "move", "field", "value"), [("shooter", "guns", "wait", -1e300), ("parkour", "hook", "attached", True)]
)
def test_a_state_that_would_hang_or_crash_a_move_is_refused(preset, move, field, value):
    profile = fw.load_profile(preset)
    simulation = fw.Simulation(yard())
    liar, victim = simulation.spawn(profile), simulation.spawn(profile)
    setattr(actor_of(liar).states[list(profile.moves).index(move)], field, value)
    with pytest.raises(Malformed, match="out of range"):
        restore_state(actor_of(victim), profile, actor_of(liar).record().pack())


def test_a_state_in_a_mode_that_never_began_is_refused():
    profile = fw.load_profile("parkour")
    liar = fw.Simulation(yard()).spawn(profile)
    actor_of(liar).state.mode = list(profile.moves).index("hook")
    with pytest.raises(Malformed, match="out of range"):
        restore_state(actor_of(liar), profile, actor_of(liar).record().pack())


def test_a_small_recording_cannot_ask_for_a_vast_number_of_poses(tmp_path, monkeypatch):
    monkeypatch.setattr("footwork.recording.reader.MAX_POSES", 100)
    *start, ticks, end = seeds("recording")[0].split(BREAK)
    fuzz_targets._write_recording(tmp_path / "vast.fwr", BREAK.join([*start, ticks + b'{"tick":9}\n' * 1000, end]))
    with pytest.raises(fw.FootworkError, match="too many poses"):
        Recording(tmp_path / "vast.fwr").frame(0)


def test_a_real_crowd_is_recorded_in_chunks_that_can_be_read(tmp_path, monkeypatch):
    for module in ("reader", "recorder"):
        monkeypatch.setattr(f"footwork.recording.{module}.MAX_POSES", 10)
    level = yard()
    level.add_prop((3, 1, 3))
    level.add_box((5, 0, 5), (6, 1, 6), name="crate", movable=True)
    game = fw.Local(level, fw.load_profile("basic"))
    with fw.record(game, tmp_path / "crowd.fwr"):
        game.update(0.2, fw.Input())
    recording = Recording(tmp_path / "crowd.fwr")
    assert [recording.frame(index).tick for index in range(recording.length)] == list(range(1, 13))
    assert first_difference(recording) is None
