"""The weapon in the view."""

import numpy as np
from duel import AIM, FIRE, LASER, MACHINE_GUN, SHOTGUN
from match import Masher, yard
from pytest import approx, mark

import footwork as fw

SHOOTER = fw.load_profile("shooter")
GUNS = list(SHOOTER.weapons.values())


def film(game, seconds, keys, fps=240):
    return [(game.update(1 / fps, keys), game.camera)[1] for _ in range(round(seconds * fps))]


def in_view(camera, point):
    return np.array([camera.right, camera.up, camera.forward]) @ np.subtract(point, camera.eye)


@mark.parametrize(("push", "buttons", "share"), [(1, 0, 1), (0.5, 0, 0.5), (1, AIM, 0.25), (0, 0, 0)])
def test_the_weapon_bobs_with_speed(push, buttons, share):
    game, keys = fw.Local(yard(), SHOOTER), fw.Input((0, push), buttons=buttons)
    film(game, 2, keys)
    cameras = film(game, 2 * np.pi, keys)
    bob = np.array([camera.bob for camera in cameras])
    assert np.abs(bob).max(axis=0) == approx((0.08 * share, 0.06 * share), abs=0.001)
    assert np.ptp([in_view(camera, camera.grip) for camera in cameras], axis=0)[:2] == approx(np.ptp(bob, axis=0))
    if share:
        assert np.abs(np.fft.rfft(bob, axis=0)).argmax(axis=0).tolist() == [10, 20]


def test_no_bob_in_the_air_or_standing_on_a_platform():
    ferry = fw.Level()
    ferry.add_box((-5, -1, -5), (5, 0, 5), motion=fw.Motion([(90, 0, 0)], speed=8))
    for level, keys in ((fw.Level(), fw.Input((0, 1))), (ferry, fw.Input())):
        assert film(fw.Local(level, SHOOTER), 2, keys)[-1].bob == approx((0, 0), abs=1e-4)


@mark.parametrize("slot", [MACHINE_GUN, SHOTGUN, LASER])
def test_a_shot_kicks_the_weapon_and_the_view_at_once_and_they_recover(slot):
    game, gun = fw.Local(yard(), SHOOTER), GUNS[slot]
    rest = film(game, 2, fw.Input(slot=slot), 60)[-1]
    (kicked,) = film(game, 1 / 60, fw.Input(slot=slot, buttons=FIRE), 60)
    assert (rest.fov, kicked.fov) == (75, 75 + min(gun.kick, gun.max_kick))
    assert in_view(rest, rest.grip) - in_view(kicked, kicked.grip) == approx((0, 0, min(gun.recoil, gun.max_recoil)))
    assert film(game, 3, fw.Input(slot=slot), 60)[-1] == rest


def test_steady_fire_stops_at_the_caps():
    cameras = film(fw.Local(yard(), SHOOTER), 2, fw.Input(buttons=FIRE))
    assert (max(each.recoil for each in cameras), max(each.fov for each in cameras)) == (0.2, 87)


@mark.parametrize("slot", [MACHINE_GUN, SHOTGUN, LASER])
def test_aiming_centers_zooms_and_slows_the_look(slot):
    game, gun = fw.Local(yard(), SHOOTER), GUNS[slot]
    hip = film(game, 1, fw.Input(slot=slot))[-1]
    first, *_, last = film(game, 2, fw.Input(slot=slot, buttons=AIM))
    assert (last.fov, last.look_speed, last.aim) == (75 * gun.aim_fov, gun.aim_look, 1)
    assert (in_view(hip, hip.grip)[0] > 0.1, in_view(last, last.grip)[0], hip.look_speed) == (True, approx(0), 1)
    assert 72 < first.fov < 75


def test_the_weapon_hangs_from_the_view_and_its_muzzle_is_not_the_eye():
    game = fw.Local(yard(), SHOOTER)
    cameras = [film(game, 0.1, fw.Input(yaw=yaw, pitch=yaw / 2))[0] for yaw in (0, 70, -170)]
    muzzles = np.array([in_view(camera, camera.muzzle) for camera in cameras])
    assert muzzles == approx(np.tile(muzzles[0], (3, 1)))
    assert muzzles[0][2] > 0.5 > 0 > muzzles[0][1]
    assert np.dot(np.subtract(game.player.muzzle, game.player.eye), game.player.look) > 0.3


def test_changing_the_weapon_sets_it_up_again():
    game = fw.Local(yard(), SHOOTER)
    film(game, 1, fw.Input(buttons=AIM | FIRE))
    first, *_, last = film(game, 2, fw.Input(slot=LASER), 60)
    assert (game.player.weapon, first.recoil, first.aim, first.hand_dip > 0.5, last.hand_dip) == (
        "laser",
        0,
        0,
        True,
        0,
    )


def test_bob_and_kick_can_each_be_turned_off():
    camera = film(fw.Local(yard(), SHOOTER), 1, fw.Input((0, 1), buttons=FIRE | AIM))[-1]
    steady, unkicked = camera.without(bob=True), camera.without(kick=True)
    assert (steady.bob, steady.fov, steady.grip != camera.grip) == ((0, 0), camera.fov, True)
    assert (unkicked.bob, unkicked.fov, camera.fov > 65) == (camera.bob, approx(60, abs=0.01), True)


@mark.parametrize("fps", [30, 144])
def test_recovery_takes_as_long_at_any_frame_rate(fps):
    game = fw.Local(yard(), SHOOTER)
    film(game, 1 / 60, fw.Input(slot=LASER, buttons=FIRE), 60)
    assert film(game, 1 / 6, fw.Input(slot=LASER), fps)[-1].kick == approx(12 * np.exp(-1.5))


def test_the_view_never_feeds_back():
    game, sim, keys = fw.Local(yard(), SHOOTER), fw.Simulation(yard()), Masher(3, (0, FIRE, AIM, FIRE | AIM, 1))
    hero = sim.spawn(SHOOTER)
    for _ in range(600):
        hero.input = keys(1 / 60)
        game.update(1 / 60, hero.input)
        sim.step()
    assert game.simulation.checksum() == sim.checksum()
