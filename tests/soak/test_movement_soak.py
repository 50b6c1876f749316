"""A short soak, and proof that its judge notices each kind of fault."""

from math import nan

import movement
import numpy as np
import pytest
from clearance import deepest_overlap
from pytest import approx, mark
from roaming.distances import Surface
from roaming.escape import Escape
from roaming.judge import Track, first_fault
from roaming.play import Play
from roaming.scenery import Piece, Scenery
from roaming.yard import UNMOVED, Yard

import footwork as fw
from footwork.moves import Move
from footwork.recording.reader import Recording
from footwork.recording.verifying import first_difference

BASIC, RATE = fw.load_profile("basic"), 30
BOTH = mark.parametrize("planar", [False, True])
FLOOR, WALL = ((-20, -1, -20), (20, 0, 20)), ((0, 0, -20), (0.01, 9, 20))


def boxes(*corners, planar=False, **options):
    level = fw.Level(planar=planar)
    for low, high in corners:
        level.add_box(low, high, **options)
    return level


def verdict(level, *positions, up=(0, 1, 0), height=1.8, placed=(0,), flat=False, drops=(), roped=(), more=()):
    """Of a character that was at these positions on ticks 0, 1, 2..."""
    samples, ticks = np.array([(*at, *up, 0, 0, 0, height) for at in positions], float), np.arange(len(positions))
    track = Track(0.35, samples, ticks, np.isin(ticks, placed), flat, np.isin(ticks, drops), np.isin(ticks, roped))
    fault = first_fault(Scenery(level, RATE, len(ticks)).plus([*more]), track)
    return fault and (fault.kind, fault.tick)


def trial(level, profile=BASIC, at=(0, 0, 0), judged_on=None):
    sim, scenery = fw.Simulation(level, RATE), Scenery(judged_on or level, RATE, 2 * RATE)
    sim.spawn(profile, at)
    sim.step()
    scenery.level = level
    fault = Escape(scenery).fault(sim)
    return fault and fault.kind


class Frozen(Move):
    name, priority = "frozen", 1000

    def claims(self, body, state):
        return True

    def steer(self, body, state):
        body.velocity = (0.0, 0.0, 0.0)


class Broken(Frozen):
    def steer(self, body, state):
        body.velocity = (nan, 0.0, 0.0)


def test_the_judge_sees_a_flat_bodys_corners():
    level = boxes(FLOOR, ((0.3, 0, -9), (9, 0.02, 9)), ((-9, 1.78, -9), (-2.3, 3, 9)))
    for flat, fault in (False, None), (True, ("inside", 1)):
        assert verdict(level, (-0.05, 0, 0), (0, 0, 0), flat=flat) == fault
        assert verdict(level, (-1.95, 0, 0), (-2, 0, 0), flat=flat) == fault
    assert verdict(level, (3, 0.02, 1), (3, 0.01, 1), flat=True) == ("inside", 1)


def test_a_short_soak_finds_nothing(tmp_path):
    ticks = len(movement.BUILT_IN) * len(movement.PROFILES) * movement.RUN_TICKS if fw.COMPILED else 4000
    outcome = movement.soak(movement.find_levels([]), ticks, 3, tmp_path)
    assert (outcome.faults, outcome.ticks, list(tmp_path.iterdir())) == ({}, ticks, [])
    assert set(outcome.modes) >= {"walk", "air", "crouch"}
    if fw.COMPILED:
        assert set(outcome.modes) >= {"slide", "wall_run", "vault", "hook", "rope", "dead"}


def test_distances_agree_with_a_search_along_the_axis():
    rng = np.random.default_rng(1)
    triangles = rng.uniform(-4, 4, (70, 1, 3)) + rng.uniform(-1, 1, (70, 3, 3))
    positions, ups = rng.uniform(-4, 4, (30, 3)), rng.normal(size=(30, 3))
    ups /= np.linalg.norm(ups, axis=1, keepdims=True)
    found = Surface(triangles).distances(positions + ups, positions + 3 * ups, 1.0)
    searched = [1 - max(deepest_overlap(triangles, [at], 4, 1, up), 0) for at, up in zip(positions, ups, strict=True)]
    assert found == approx(searched, abs=1e-6)
    assert found.min() == 0 < np.median(found) < 1


class TestInside:
    @BOTH
    def test_by_a_hundredth_of_a_millimetre(self, planar):
        level = boxes(FLOOR, WALL, planar=planar)
        assert verdict(level, (-1, 0, 0), (-0.35, 0, 0)) is None
        assert verdict(level, (-1, 0, 0), (-0.34999, 0, 0)) == ("inside", 1)

    def test_goes_by_the_height_and_the_lean(self):
        roof = boxes(((-5, 1, -5), (5, 2, 5)))
        assert verdict(roof, (0, 0, 0), height=0.9) is None
        assert verdict(roof, (0, 0, 0)) == ("inside", 0)
        assert verdict(boxes(WALL), (-1, 2, 0), up=(-1, 0, 0)) is None
        assert verdict(boxes(WALL), (-1, 2, 0), up=(1, 0, 0)) == ("inside", 0)

    def test_a_platform_is_where_it_is_on_that_tick(self):
        sliding = boxes(WALL, motion=fw.Motion([(9, 0, 0)], speed=0.3 * RATE))
        assert verdict(sliding, *[(1, 0, 0)] * 4) == ("inside", 3)
        turning = boxes(WALL, motion=fw.Motion(spin=10 * RATE))
        assert verdict(turning, *[(3, 0, 5.2)] * 4) == ("inside", 3)
        assert verdict(turning, *[(-3, 0, 5.2)] * 4) is None

    @BOTH
    def test_put_deep_in_a_solid(self, planar):
        level = boxes(((-5, -5, -5), (5, 5, 5)), planar=planar)
        assert verdict(level, (9, 0, 0), (0, 0, 0), placed=(0, 1)) == ("inside", 1)

    def test_one_way_surfaces_are_not_solid(self):
        assert verdict(boxes(FLOOR, one_way=True), (0, -4, 0), (0, -1, 0), (0, 1, 0)) is None


class TestThrough:
    @BOTH
    def test_a_thin_wall_unless_by_teleport(self, planar):
        level = boxes(FLOOR, WALL, planar=planar)
        assert verdict(level, (-2, 0, 0), (-1, 0, 0), (1, 0, 0)) == ("through", 2)
        assert verdict(level, (-2, 0, 0), (-1, 0, 0), (1, 0, 0), placed=(0, 2)) is None

    def test_round_a_corner_is_not_through_it(self):
        assert verdict(boxes(WALL), (-1, 0, 19.9), (1, 0, 19.9)) is None
        assert verdict(boxes(WALL), (-1, 0, 19), (1, 0, 19)) == ("through", 1)

    def test_a_platform_that_passes_through_a_still_character(self):
        level = boxes(WALL, motion=fw.Motion([(90, 0, 0)], speed=2 * RATE))
        assert verdict(level, *[(3, 0, 0)] * 3) == ("through", 2)

    def test_out_of_the_plane(self):
        assert verdict(boxes(FLOOR, planar=True), (0, 0, 0), (0, 0, 0.01)) == ("through", 1)


class TestOneWay:
    @BOTH
    def test_falling_through_unless_it_was_steered_down(self, planar):
        level = boxes(((-9, -0.1, -9), (9, 0, 9)), planar=planar, one_way=True)
        assert verdict(level, (0, 1, 0), (0, 0, 0), (0, -0.05, 0)) == ("through", 2)
        assert verdict(level, (0, 1, 0), (0, 0, 0), (0, -0.05, 0), drops=(2,)) is None

    def test_off_the_edge_is_not_through_it(self):
        assert verdict(boxes(FLOOR, one_way=True), (19.9, 0, 0), (20.2, -0.05, 0)) is None


class TestWhatComesAndGoes:
    def judged(self, solid, *positions, **options):
        """Beside a wall, and a block to the left of it that is solid or not on each tick."""
        corners = np.array(fw.Level().add_box((-3, 0, -1), (-0.5, 3, 1)).triangles)
        block = Piece(corners, np.zeros(3), np.array([(*UNMOVED, each, 0) for each in solid]))
        return verdict(boxes(FLOOR, WALL), *positions, more=[block], **options)

    def test_left_within_it(self):
        assert self.judged([0, 0, 1], *[(-1.5, 0, 0)] * 3) == ("inside", 2)

    def test_put_out_on_its_own_side_of_a_wall_or_across(self):
        assert self.judged([0, 1], (-1, 0, 0), (-1, 0, 1.4)) is None
        assert self.judged([0, 1], (-1, 0, 0), (0.4, 0, 0)) == ("through", 1)

    def test_a_rope_excuses_only_the_tick_on_which_something_appears(self):
        assert self.judged([0, 1], (-1, 0, 0), (0.4, 0, 0), roped=(1,)) is None
        assert self.judged([0, 0], (-1, 0, 0), (0.4, 0, 0), roped=(1,)) == ("through", 1)


def test_yards_have_characters_that_meet_and_things_that_change(tmp_path):
    ticks = 12 * movement.CROWD * movement.RUN_TICKS if fw.COMPILED else 4000
    outcome = movement.soak({"floor": boxes(FLOOR)}, ticks, 3, tmp_path, ["basic", "flat"], yards=1)
    assert (outcome.faults, outcome.yard_ticks) == ({}, ticks - 2 * movement.RUN_TICKS)
    yard = Yard("1", RATE, 900)
    play, revision = Play(yard.scenery, [BASIC] * 5, "1", yard), yard.level.revision
    assert play.judge(800, Escape(yard.scenery, yard)) is None
    assert yard.level.revision > revision + 5
    assert sum(piece.jumps.any() for piece in yard.as_played().solid) >= 6


def test_a_number_that_is_not_finite():
    assert verdict(boxes(FLOOR), (0, 0, 0), (0, nan, 0)) == ("nan", 1)


@BOTH
class TestStuck:
    def test_unable_to_move_with_room_to(self, planar):
        assert trial(boxes(FLOOR, planar=planar)) is None
        assert trial(boxes(FLOOR, planar=planar), BASIC.with_moves(Frozen())) == "stuck"

    def test_hanging_in_the_air(self, planar):
        assert trial(boxes(FLOOR, planar=planar), at=(0, 3, 0)) is None
        assert trial(boxes(FLOOR, planar=planar), BASIC.with_moves(Frozen()), at=(0, 3, 0)) == "hanging"

    def test_tossed_up_again_each_time_that_it_lands(self, planar):
        class Tossed(Move):
            name = "tossed"

            def update(self, body, state):
                if body.grounded:
                    body.velocity = (body.velocity[0], 2.0, body.velocity[2])

        tossed = BASIC.with_moves(Tossed())
        assert trial(boxes(FLOOR, planar=planar), tossed, at=(0, 0.1, 0)) is None
        assert trial(boxes(FLOOR, planar=planar), tossed, (5, 0.1, 0), boxes(WALL, planar=planar)) == "hanging"

    def test_standing_on_nothing(self, planar):
        assert trial(boxes(FLOOR, planar=planar), at=(5, 0, 0), judged_on=boxes(WALL, planar=planar)) == "hanging"

    def test_falling_into_a_hazard_just_under_its_home(self, planar):
        level = boxes(FLOOR, planar=planar)
        level.add_hazard((-9, 0, -9), (9, 2.9, 9))
        assert trial(level, at=(0, 3, 0)) is None

    def test_standing_on_a_crate(self, planar):
        level = boxes(FLOOR, planar=planar)
        level.add_entity(box=((-1, 0, -1), (1, 2, 1)), solid=True)
        assert trial(level, at=(0, 2, 0)) is None

    def test_a_closed_cell_is_no_fault(self, planar):
        walls = [((x, 0, -2), (x + 1, 3, 2)) for x in (-1.4, 0.4)]
        walls += [] if planar else [((-2, 0, z), (2, 3, z + 1)) for z in (-1.4, 0.4)]
        assert trial(boxes(FLOOR, ((-2, 1.85, -2), (2, 3, 2)), *walls, planar=planar)) is None


def test_play_meets_walls_that_only_the_judge_knows():
    scenery = Scenery(boxes(FLOOR, *[((x, 0, -20), (x + 0.01, 9, 20)) for x in range(-20, 20, 4)]), RATE, 500)
    scenery.level = boxes(FLOOR)
    assert Play(scenery, [BASIC], "1").judge(400, Escape(scenery)).kind in ("inside", "through")


def test_an_exception_is_a_fault():
    scenery = Scenery(boxes(FLOOR), RATE, 100)
    assert Play(scenery, [BASIC.with_moves(Broken())], "1").judge(50, Escape(scenery)).kind == "error"


def test_a_failure_is_written_as_a_recording_of_the_same_play(tmp_path, monkeypatch, capsys):
    (tmp_path / "floor.obj").write_text("v -90 0 -90\nv 90 0 -90\nv 0 0 90\nf 1 2 3\n")
    (tmp_path / "tileset.json").write_text("{}")
    monkeypatch.setattr(movement, "BUILT_IN", {})
    monkeypatch.setattr(fw, "load_profile", lambda name, load=fw.load_profile: load({"body": {}}))  # it can't move
    assert movement.main([str(tmp_path), "--ticks", "900", "--out", str(tmp_path / "out")]) == 1
    report, recording = capsys.readouterr().out, Recording(tmp_path / "out" / "stuck-1-0.fwr")
    assert "Skipped" in report
    assert first_difference(recording) is None
    found = next(line for line in report.splitlines() if line.startswith("stuck: run 0,"))
    lines = [line for block in recording.blocks for line in recording.lines(block)]
    poses = [line["poses"]["0"] for line in lines[: int(found.split("tick ")[1].split(":")[0])] if "poses" in line]
    reported = [float(each) for each in found.split("(")[1].split(")")[0].split(",")]
    assert [pose["position"] for pose in poses if "position" in pose][-1] == approx(reported, abs=1e-3)


@mark.parametrize("arguments", [["--ticks", "0"], ["absent.glb"]])
def test_bad_arguments_are_refused(arguments, monkeypatch):
    monkeypatch.setattr(movement, "BUILT_IN", {})
    with pytest.raises(SystemExit, match="2"):
        movement.main(arguments)
