"""The wall slide and the ledge."""

import numpy as np
from pytest import approx, fixture, mark
from stage import CROUCH, FRAMES, JUMP, RATES, Stage, preset, profile

import footwork as fw

CLIMB = fw.Button.CLIMB


@fixture(params=[(frame, rate) for frame in FRAMES[2:] for rate in RATES], ids=str)
def stage(request):
    return Stage(*request.param)


@fixture(params=["flat", "capsule"])
def shape(request):
    return {"shape": request.param}


def cliff(stage, top=90, **options):
    stage.floor()
    stage.box((0, 0, -9), (9, top, 9), **options)
    return stage


def test_steering_into_a_wall_slides_down_it(stage, shape):
    cliff(stage).spawn((-0.4, 50, 0), preset("precision", body=shape)).hold(0.5)
    assert stage.velocity[1] == approx(-20)
    stage.hold(0.5, toward=0)
    assert (stage.velocity, stage.hero.mode) == (approx((0, -3, 0), abs=1e-6), "wall_slide")
    stage.hold(0.5)
    assert (stage.velocity[1], stage.kinds) == (approx(-20), ["wall_slide_start", "wall_slide_end"])


def test_a_wall_does_not_slow_a_rise(stage):
    path = cliff(stage).spawn((-0.35, 0, 0), preset("precision")).hold(0.5, toward=0, buttons=JUMP)
    assert path[:, 1].max() == approx(3.3, rel=0.01)


@mark.parametrize(("gap", "jumps"), [(0, True), (0.24, True), (0.27, False)])
def test_a_wall_jump_goes_up_and_away_from_near_the_wall(stage, shape, gap, jumps):
    cliff(stage).spawn((-0.35 - gap, 50, 0), preset("precision", body=shape)).hold(0.2)
    path = stage.hold(0.6, buttons=JUMP)
    assert stage.kinds == ["wall_jump"] * jumps
    assert (path[:, 1].max() - path[0, 1], path[-1, 0] < -2) == (approx(3.3 * jumps, abs=0.04), jumps)


def test_a_wall_jump_has_a_moment_of_no_steering(stage):
    cliff(stage).spawn((-0.35, 50, 0), preset("precision")).hold(0.3, toward=0)
    assert stage.speeds(stage.hold(0.13, toward=0, buttons=JUMP)) == approx(12)
    stage.hold(0.3, toward=0, buttons=JUMP)
    assert stage.velocity[0] > 0


def test_running_off_an_edge_is_a_coyote_jump_and_not_a_wall_jump(stage):
    cliff(stage, 5).spawn((0.5, 5, 0), preset("precision"))
    while stage.hero.grounded:
        stage.tick(toward=180, push=0.2)
    stage.hold(0.05)
    stage.tick(buttons=JUMP)
    assert stage.kinds == ["fall", "jump"]


def kicking(stage, both_walls=False, buttons=0, **settings):
    """Jumps whenever it is at a wall, and steers for one."""
    cliff(stage, 500)
    if both_walls:
        stage.box((-9, 0, -9), (-3, 500, 9))
    stage.spawn((-0.35, 0, 0), preset("precision", wall_slide=settings))
    toward, highest = 0, 0
    for _ in range(24):
        stage.tick(toward=toward, buttons=buttons)
        toward = 180 * (both_walls and stage.position[0] > -1.5)
        highest = max(highest, stage.hold(0.6, toward=toward, buttons=JUMP | buttons)[:, 1].max())
    return highest


@mark.parametrize(
    ("options", "limit"),
    [({}, 6.7), ({"buttons": CLIMB}, 25), ({"climb_one_wall": True}, None), ({"both_walls": True}, None)],
    ids=str,
)
def test_one_wall_alone_cannot_be_climbed_without_limit(stage, options, limit):
    highest = kicking(stage, **options)
    assert highest < limit if limit else highest > 40


def test_clinging_holds_and_climbs_while_stamina_lasts(stage, shape):
    cliff(stage).spawn((-0.35, 20, 0), preset("precision", body=shape)).tick(toward=0)
    start = stage.position
    assert stage.hold(0.5, buttons=CLIMB)[-1] == approx(start, abs=1e-6)
    assert stage.hero.state("wall_slide").stamina == approx(0.75)
    assert stage.hold(1, buttons=CLIMB, lift=1)[-1, 1] == approx(start[1] + 5)
    stage.hold(1.5, buttons=CLIMB)
    assert (stage.velocity[1] < -10 or stage.hero.grounded, stage.hero.state("wall_slide").clinging) == (True, False)
    stage.hold(2)
    assert stage.hero.state("wall_slide").stamina == 1


def test_a_climb_goes_from_the_ground_and_over_the_top(stage, shape):
    cliff(stage, 4).spawn((-0.35, 0, 0), preset("precision", body=shape)).tick(toward=0)
    stage.hold(1.6, buttons=CLIMB, lift=1)
    assert (stage.position[1], stage.hero.grounded) == (approx(4, abs=0.03), True)


def test_a_clinger_rides_its_wall(stage):
    stage.box((0, -9, -9), (9, 9, 9), motion=stage.motion((60, 80, 0), speed=5))
    stage.spawn((-0.3, 0, 0), preset("precision", wall_slide={"stamina": 9})).hero.velocity = stage.world((9, 0, 0))
    stage.hold(0.3, toward=0, buttons=CLIMB)
    path = stage.hold(1, buttons=CLIMB)
    assert (path[-1] - path[0], stage.hero.mode) == (approx((3, 4, 0), abs=1e-5), "wall_slide")


def hanging(stage, top=10, body=None, **options):
    cliff(stage, top, **options).spawn((-0.45, top, 0), profile(ledge={}, body=body or {})).hold(1, toward=0, push=0.01)
    assert stage.hero.mode == "ledge"
    return stage


@mark.parametrize("thickness", [0.08, 9])
def test_a_fall_catches_a_ledge_at_any_speed(stage, shape, thickness):
    stage.box((0, -thickness, -9), (9, 0, 9))
    stage.spawn(using=profile(ledge={}, body=shape))
    for height in np.linspace(-1.7, 25, 9):
        stage.hero.teleport(stage.world((-0.5, height, 0)))
        stage.hold(2.2, toward=0, push=0.001)
        assert (stage.position, stage.hero.mode) == (approx((-0.37, -1.8, 0), abs=1e-5), "ledge"), height


@mark.parametrize("spoil", ["steep", "facing away", "seam", "holding down"])
def test_there_is_no_hold_on_what_is_no_ledge(stage, spoil):
    stage.floor()
    stage.outline((0, 0), (0, 10), (1, 12) if spoil == "steep" else (9, 10))
    if spoil == "seam":
        stage.box((0, 10, -9), (9, 20, 9))
    stage.spawn((-0.4, 10, 0), profile(ledge={}))
    stage.hold(1.2, toward=180 * (spoil == "facing away"), push=0.001, lift=-(spoil == "holding down"))
    assert stage.kinds == ["land"]


@mark.parametrize("keys", [{"buttons": JUMP}, {"lift": 1}, {"toward": 0}], ids=str)
def test_a_hanger_climbs_up(stage, shape, keys):
    hanging(stage, body=shape).hold(0.1, **keys)
    stage.hold(0.7)
    assert (stage.position, stage.kinds) == (approx((0.175, 10, 0), abs=0.01), ["ledge_start", "ledge_end", "land"])


def test_a_hanger_stays_where_there_is_no_room_to_climb(stage):
    stage.box((0, 11, -9), (9, 20, 9))
    hanging(stage).hold(1, lift=1)
    assert (stage.hero.mode, stage.position[1]) == ("ledge", approx(8.2))


@mark.parametrize("keys", [{"buttons": CROUCH}, {"lift": -1}, {"toward": 180}], ids=str)
def test_a_hanger_drops(stage, keys):
    hanging(stage).tick(**keys)
    stage.hold(1.5, toward=0, push=0.001)
    assert stage.position[1] == approx(0, abs=1e-6)


@mark.parametrize("frame", FRAMES[:4])
@mark.parametrize("rate", RATES)
def test_a_hanger_shimmies_to_the_end_of_the_ledge(frame, rate):
    stage = hanging(Stage(frame, rate))
    assert stage.hold(2, toward=90)[-1] == approx((-0.37, 8.2, 3), abs=1e-4)
    assert (stage.hold(5, toward=90)[-1], stage.hero.mode) == (approx((-0.37, 8.2, 9), abs=0.06), "ledge")


@mark.parametrize("way", [(3, 0, 0), (-3, 0, 0), (0, 3, 0), (0, -3, 0)])
def test_a_hanger_rides_a_moving_ledge_and_climbs_onto_it(stage, way):
    stage.box((0, -5, -9), (9, 0, 9), name="ledge", movable=True)
    stage.spawn((-0.45, -1, 0), profile(ledge={})).hold(0.5, toward=0, push=0.001)
    ledge = stage.sim.collider("ledge")
    start = stage.local(ledge.position)

    def ride(seconds, **keys):
        for _ in range(round(seconds * stage.rate)):
            ledge.move_to(ledge.position + stage.world(way) / stage.rate)
            stage.tick(**keys)
        return stage.position - stage.local(ledge.position) + start

    assert (ride(1), stage.hero.mode) == (approx((-0.36, -1.8, 0), abs=0.0101), "ledge")
    ride(0.1, lift=1)
    assert (ride(0.8), stage.hero.grounded) == (approx((0.175, 0, 0), abs=0.02), True)


@mark.parametrize("change", ["teleported", "switched off"])
def test_a_hanger_is_left_behind_by_a_ledge_that_goes(stage, change):
    ledge = hanging(stage, name="ledge", movable=True).sim.collider("ledge")
    if change == "teleported":
        ledge.teleport(ledge.position + stage.world((40, 0, 0)))
    else:
        ledge.solid = False
    assert stage.hold(1.5)[-1] == approx((-0.37, 0, 0), abs=1e-5)
