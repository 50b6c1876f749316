"""What users pass in: any sequence is a vector, and a bad value gets one line that names it."""

import math
import re

import numpy as np
import pytest
from pytest import approx, mark

import footwork as fw

NAN = math.nan
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 0, 1)]
BASIC = fw.load_profile("basic")


class EngineVector:
    """As pygame's and Panda3D's are: indexable, but no tuple."""

    def __len__(self):
        return 3

    def __getitem__(self, index):
        return (1, 2, 3)[index]


@mark.parametrize("at", [[1, 2, 3], np.array([1, 2, 3], np.float32), range(1, 4), EngineVector()])
def test_any_sequence_is_a_vector(at):
    position = fw.Simulation(fw.Level()).spawn(BASIC, at=at).position
    assert (position, {type(part) for part in position}) == ((1, 2, 3), {float})


def test_a_level_says_what_it_holds():
    level = fw.Level()
    level.add_mesh(np.array(TRIANGLE, np.float32), np.array([(0, 1, 2)], np.uint16))
    level.add_box((4, 3, 2), (-1, -2, -3))
    level.add_spawn([0, 3, 0], yaw=90)
    assert (level.triangles[0], len(level.triangles)) == (tuple(TRIANGLE), 13)
    assert (level.bounds, level.spawns, level.spawn_yaws) == (((-1, -2, -3), (4, 3, 2)), [(0, 3, 0)], [90])


def test_characters_take_the_spawns_in_turn():
    level = fw.Level()
    for x in (1, 2):
        level.add_spawn((x, 0, 0))
    sim = fw.Simulation(level)
    assert [sim.spawn(BASIC).position[0] for _ in range(3)] == [1, 2, 1]


def test_an_input_is_quantised_once():
    made = fw.Input(move=(3, -4), yaw=-450.01, pitch=120, aim=33.3, lift=-7, buttons=fw.Button.JUMP, slot=2)
    assert (made.move, made.pitch, made.lift, made.buttons, made.slot) == ((0.6, -0.8), 90, -1, fw.Button.JUMP, 2)
    assert (made.yaw, made.aim) == (approx(-90.01, abs=180 / 65536), approx(33.3, abs=180 / 65536))
    assert eval(repr(made), {"Input": fw.Input}) == made != fw.Input()


def sim():
    level = fw.Level()
    level.add_box((0, 0, 0), (1, 1, 1), name="door", movable=True)
    level.add_box((0, 0, 0), (1, 1, 1), name="lift", motion=fw.Motion(spin=1))
    return fw.Simulation(level)


@mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: fw.Input(move=(NAN, 0)), "move must be 2 finite numbers"),
        (lambda: fw.Input(move=(0, 1, 0)), "not (0, 1, 0)"),
        (lambda: fw.Input(yaw=math.inf), "yaw must be a number"),
        (lambda: fw.Input(pitch="3"), "not '3'"),
        (lambda: fw.Input(buttons="jump"), "buttons must be a whole number"),
        (lambda: fw.Level().add_mesh([*TRIANGLE, (0, NAN, 0)], [(0, 1, 2)], name="rock"), "mesh 'rock': vertex 3"),
        (
            lambda: fw.Level().add_mesh(TRIANGLE, [(0, 1, 2), (0, 1, 3)]),
            "face 1: an index must be a whole number from 0 to 2, not 3",
        ),
        (lambda: fw.Level().add_mesh(TRIANGLE, [(0, 1, -1)]), "not -1"),
        (lambda: fw.Level().add_mesh(TRIANGLE, [(0, 1, 2, 0)]), "indices of 3 vertices"),
        (lambda: fw.Level().add_mesh(TRIANGLE, [0, 1, 2]), "face 0: it must be a sequence"),
        (lambda: fw.Level().add_mesh(TRIANGLE, []), "no faces"),
        (lambda: fw.Level().add_mesh(TRIANGLE, np.zeros((2_000_001, 3), np.uint8)), "the limit is 2,000,000"),
        (lambda: fw.Level().add_box((0, 0), (1, 1)), "low must be 3 finite numbers"),
        (lambda: fw.Level().add_box((0, 0, 0), (1, 1, 1e9)), "within ±1e+06"),
        (lambda: fw.Level().add_box((0, 0, 0), (1, 1, 1), color=(255, 0, 0)), "color must be a number from 0 to 1"),
        (lambda: fw.Level().add_box((0, 0, 0), (1, 1, 1), movable=True), "needs a name"),
        (lambda: sim().level.add_box((0, 0, 0), (1, 1, 1), name="door", movable=True), "already"),
        (lambda: fw.Level().add_polygon([(0, 0), (1, 0), (0, 1)]), "planar=True"),
        (lambda: fw.Level(planar=True).add_box((0, 0), (1, 1), motion=fw.Motion([(0, 0, 1)])), "z = 0"),
        (lambda: fw.Level(up=(0, 0, 0)), "up must point somewhere"),
        (lambda: fw.Level().raycast((0, 0, 0), (0, 0, 0), 1), "direction must point somewhere"),
        (lambda: fw.Motion((1, 0, 0)), "path must be a list of offsets"),
        (lambda: fw.Level().add_box((0, 0, 0), (1, 1, 1), motion=fw.Motion([(0, 4)])), "must be 3 numbers"),
        (lambda: sim().remove(0), "character must be of type Character"),
        (lambda: fw.Motion(), "needs a path"),
        (lambda: fw.Simulation("gym"), "level must be of type Level, not 'gym'"),
        (lambda: fw.Simulation(fw.Level(), tick_rate=0), "tick_rate must be a whole number from 10 to 1000"),
        (lambda: sim().spawn("basic"), "load_profile()"),
        (lambda: sim().spawn(BASIC).teleport((0, NAN, 0)), "at must be 3 finite numbers"),
        (lambda: setattr(sim().spawn(BASIC), "input", (0, 1)), "input must be of type Input"),
        (lambda: setattr(sim().spawn(BASIC), "velocity", None), "velocity must be 3"),
        (lambda: sim().spawn(BASIC).state("jmp"), "did you mean 'jump'?"),
        (lambda: sim().collider("dor"), "did you mean 'door'?"),
        (lambda: sim().collider("lift").move_to((0, 0, 0)), "movable=True"),
        (lambda: sim().collider("door").move_to(rotation=(0, 90, 0)), "a quaternion"),
        (lambda: sim().remove(sim().spawn(BASIC)), "not in this simulation"),
        (lambda: sim().restore(b"state"), "what save() returned"),
        (lambda: fw.Simulation(fw.Level()).restore(sim().save()), "another tick rate or level"),
        (lambda: fw.Local(fw.Level(), BASIC).update(-1, fw.Input()), "dt must be a number from 0"),
    ],
)
def test_a_bad_argument_is_named(mistake, message):
    with pytest.raises(fw.FootworkError, match=re.escape(message)) as raised:
        mistake()
    assert "\n" not in str(raised.value)
