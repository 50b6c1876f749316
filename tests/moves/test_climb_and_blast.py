import numpy as np
from pytest import approx, mark
from stage import FRAMES, JUMP, RATES, Stage

import footwork as fw

CLIMB, BLAST = fw.Button.CLIMB, fw.Button.BLAST
CLIMBER, ASTRONAUT = fw.load_profile("climber"), fw.load_profile("astronaut")
SQUARE_FRAMES = [frame for frame in FRAMES if frame != "tilted"]
EVERY = mark.parametrize(("frame", "rate"), [(frame, rate) for frame in SQUARE_FRAMES for rate in RATES])


def fence(frame="plain", rate=60, at=(0, 3, 0), using=CLIMBER, spans=((-2, 2),)):
    stage = Stage(frame, rate)
    stage.floor()
    for left, right in spans:
        stage.level.add_climbable(stage.world((left, 0, -0.1)), stage.world((right, 8, 0.1)))
    return stage.spawn(at, using)


def keys(stage, x=0, y=0, buttons=CLIMB):
    return stage.keys(-90, (x, y), buttons=buttons)


def test_the_presets():
    assert (list(CLIMBER.moves), list(ASTRONAUT.moves)) == (["climb", "jump", "walk"], ["jump", "blast", "walk"])


@EVERY
def test_grabbing_stops_the_character_and_it_hangs(frame, rate):
    stage = fence(frame, rate)
    stage.hero.velocity = stage.world((5, -9, 0))
    assert stage.play(1, keys(stage)) == approx(np.tile((0, 3, 0), (rate, 1)))
    assert (stage.hero.mode, stage.kinds) == ("climb", ["climb_start"])


@EVERY
@mark.parametrize("stick", [(1, 0), (0, 1), (0, -1), (-0.6, 0.8), (0.4, 0)])
def test_it_moves_freely_and_stops_sharply(frame, rate, stick):
    stage = fence(frame, rate)
    stage.play(0.4, keys(stage, *stick))
    assert stage.play(0.2, keys(stage))[[0, -1]] == approx(np.tile((stick[0], 3 + stick[1], 0), (2, 1)))


def test_lift_climbs_too_and_no_faster():
    stage = fence()
    stage.play(0.4, fw.Input((1, 0), lift=1, buttons=CLIMB))
    assert stage.position == approx((0.5**0.5, 3 + 0.5**0.5, 0))


@mark.parametrize(("x", "mode"), [(2.3, "climb"), (2.4, "air")])
def test_any_overlap_will_do_but_it_takes_the_button(x, mode):
    stage = fence(at=(x, 3, 0))
    assert stage.play(0, keys(stage, buttons=0), lambda: stage.hero.mode) == "air"
    assert stage.play(0, keys(stage), lambda: stage.hero.mode) == mode


@EVERY
def test_crossing_into_the_next_volume_is_no_interruption(frame, rate):
    stage = fence(frame, rate, spans=[(-1, 1), (1, 2), (2.6, 6)])
    stage.play(2, keys(stage, 1))
    assert (stage.position, stage.kinds) == (approx((5, 3, 0)), ["climb_start"])


@mark.parametrize("frame", SQUARE_FRAMES)
def test_it_slides_along_obstacles_and_climbs_from_the_ground(frame):
    stage = fence(frame, at=(0, 0, 0))
    stage.outline((1, 0), (1, 9))
    stage.play(2, keys(stage, 0.6, 0.8))
    assert stage.position == approx((0.65, 4, 0))
    stage.play(3, keys(stage, -0.2, -0.9))
    assert (stage.position, stage.hero.mode) == (approx((-0.85, 0, 0)), "climb")


@EVERY
def test_letting_go_falls_at_once(frame, rate):
    stage = fence(frame, rate)
    top = stage.play(0.4, keys(stage, 0, 1))[-1, 1]
    assert stage.play(0.2, keys(stage, buttons=0))[:, 1] == approx(top - 10 * (np.arange(1, rate / 5 + 1) / rate) ** 2)
    assert stage.kinds == ["climb_start", "climb_end"]


@EVERY
def test_leaving_the_volume_falls_and_a_held_button_grabs_the_next(frame, rate):
    stage = fence(frame, rate, at=(1.5, 6, 0), spans=[(-2, 2), (4, 6)])
    stage.play(1.2, keys(stage, 1))
    assert (stage.kinds, 4 < stage.position[1] < 5.8) == (["climb_start", "climb_end", "climb_start"], True)


@EVERY
def test_jumping_off_works_with_the_button_held_and_bars_a_grab_for_a_moment(frame, rate):
    stage = fence(frame, rate)
    stage.play(0.5, keys(stage))
    modes = stage.play(0.5, keys(stage, buttons=CLIMB | JUMP), lambda: stage.hero.mode)
    assert list(modes) == ["air"] * (rate // 5) + ["climb"] * (3 * rate // 10)
    assert stage.position[1] == approx(3 + 48**0.5 * 0.2 - 0.4)


def test_grabbing_refills_the_jumps():
    stage = fence(at=(0, 5, 0), using=fw.load_profile({"walk": {}, "jump": {"air_jumps": 1}, "climb": {}}))
    for buttons in (JUMP, 0, CLIMB, CLIMB, *[0] * 12, JUMP, 0, JUMP):
        stage.play(0, keys(stage, buttons=buttons))
    assert stage.kinds == ["jump", "climb_start", "climb_end", "jump"]


@mark.parametrize("planar", [False, True])
@mark.parametrize("rate", RATES)
def test_a_ladder_with_a_one_way_top_is_climbed_onto_and_down_from(planar, rate):
    stage = fence("planar" if planar else "plain", rate, at=(0, 6, 0))
    stage.outline((-9, 8), (9, 8), one_way=True)
    stage.play(1.5, fw.Input(lift=1, buttons=CLIMB))
    assert (stage.position[1], stage.hero.mode, stage.kinds.count("climb_start") <= 2) == (approx(8), "walk", True)
    stage.play(1, fw.Input(lift=-1, buttons=CLIMB))
    assert (stage.position[1] < 6, stage.hero.mode) == (True, "climb")


@mark.parametrize("planar", [False, True])
@mark.parametrize("height", [0, 2])
def test_a_volume_on_a_platform_carries_the_climber(planar, height):
    level = fw.Level(planar=planar)
    level.add_box((-3, -1, -3), (3, 0, 3), name="ship", motion=fw.Motion([(8, 6, 0)], speed=5))
    level.add_climbable((-1, 0, -1), (1, 9, 1), on="ship")
    sim = fw.Simulation(level)
    hero = sim.spawn(CLIMBER, at=(0, height, 0))
    for lift in [0] * 100 + [1] * 48 + [0] * 100:
        hero.input = fw.Input(lift=lift, buttons=CLIMB)
        sim.step()
    assert np.subtract(hero.position, sim.collider("ship").position) == approx((0, height + 2.5, 0), abs=1e-6)


def test_climbing_goes_by_the_characters_own_up():
    level = fw.Level(planar=True)
    level.add_gravity(direction=(1, 0), box=((-9, -9), (9, 9)))
    level.add_climbable((-9, -1), (9, 1))
    sim = fw.Simulation(level)
    hero = sim.spawn(CLIMBER)
    hero.input = fw.Input((0, 1), buttons=CLIMB)
    for _ in range(60):
        sim.step()
    assert hero.position == approx((-2.5, 0, 0))


def test_a_turned_volume_and_a_respawn():
    stage = fence(at=(20, 0, 0))
    stage.level.add_climbable((10, 4.9, -1), (30, 5.1, 1), rotation=(0, 0, 0.5**0.5, 0.5**0.5))
    stage.level.add_hazard((19, 4, -1), (21, 5, 1))
    stage.play(0.9, keys(stage, 0, 1))
    assert stage.kinds[:4] == ["climb_start", "hazard", "climb_end", "respawn"]


def by_a_wall(frame, rate, distance, using=ASTRONAUT):
    stage = Stage(frame, rate)
    stage.outline((distance, -500), (distance, 500))
    return stage.spawn((0, 0, 0), using)


def weightless(**blast):
    return fw.load_profile({"body": {"gravity": 0}, "walk": {"air_control": 0}, "blast": blast})


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize(("distance", "pitch"), [(4.9, 0), (3, 45), (1, -45)])
def test_a_blast_adds_its_speed_opposite_to_the_aim(frame, rate, distance, pitch):
    stage = by_a_wall(frame, rate, distance, weightless())
    stage.hero.velocity = stage.world((1, 2, 0))
    stage.play(0, stage.keys(0, (0, 0), pitch=pitch, aim=pitch, buttons=BLAST))
    aim = np.array([np.cos(np.radians(pitch)), np.sin(np.radians(pitch)), 0])
    (event,) = stage.events
    assert stage.velocity == approx((1, 2, 0) - 40 * aim, abs=1e-6)
    assert (event.kind, stage.local(event.point)[0]) == ("blast", approx(distance))


@mark.parametrize("frame", FRAMES)
def test_with_nothing_in_reach_nothing_happens_and_nothing_is_used_up(frame):
    stage = by_a_wall(frame, 60, 5.1, weightless())
    stage.play(0, stage.keys(0, (0, 0), buttons=BLAST))
    assert (stage.kinds, stage.hero.velocity, stage.hero.state("blast").ready) == ([], (0, 0, 0), True)


@mark.parametrize("rate", RATES)
def test_a_blast_needs_a_fresh_press_and_a_second_since_the_last(rate):
    stage = by_a_wall("plain", rate, 2, weightless(speed=0.1))
    stage.play(2, stage.keys(0, (0, 0), buttons=BLAST))
    stage.play(2.5, lambda: stage.keys(0, (0, 0), buttons=BLAST * (stage.sim.tick % 2)))
    assert [event.tick for event in stage.events] == [1, 2 * rate + 2, 3 * rate + 2, 4 * rate + 2]


@mark.parametrize(("distance", "speed"), [(1, 34), (4, 16)])
def test_falloff_weakens_it_with_distance(distance, speed):
    stage = by_a_wall("plain", 60, distance, weightless(falloff=0.75))
    stage.play(0, stage.keys(0, (0, 0), buttons=BLAST))
    assert stage.velocity[0] == approx(-speed)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize(("buttons", "speed"), [(BLAST, 40), (BLAST | JUMP, 40 + 512**0.5)])
def test_a_blast_at_the_ground_adds_to_a_jump_and_no_release_cuts_it(frame, rate, buttons, speed):
    stage = Stage(frame, rate)
    stage.floor()
    stage.spawn(using=ASTRONAUT).play(0, fw.Input(pitch=-90, aim=-90, buttons=buttons))
    assert stage.play(2, fw.Input())[:, 1].max() == approx(speed**2 / 128, rel=0.01)


def test_a_blast_throws_a_climber_off():
    stage = fence(using=CLIMBER.with_moves(ASTRONAUT.moves["blast"]))
    stage.play(0.1, keys(stage))
    stage.play(0.1, fw.Input(pitch=-90, buttons=CLIMB | BLAST))
    assert stage.position[1] == approx(6.9)
