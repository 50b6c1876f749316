"""Determinism, saving and restoring, and moves of the user's own."""

import os
import subprocess
import sys
from dataclasses import FrozenInstanceError, dataclass, field

import pytest
import scripted_run
import whole_run
from pytest import approx, mark
from scripted_run import CHECKSUM
from stage import CROUCH, JUMP, Stage, profile

import footwork as fw
from footwork.moves import Move, Vec, scale, sequence, setting, shown
from footwork.profile import BUILT_IN_BEHAVIORS, BUILT_IN_MOVES, UNMARKED_BEHAVIORS
from footwork.weapons.projectile import Projectile
from footwork.world.level import layout_of


def test_the_scripted_run_has_its_checksum():
    checksum, kinds = scripted_run.run()
    assert kinds >= {"jump", "land", "fall", "crouch_start", "contact", "hazard", "checkpoint", "lost", "respawn"}
    assert kinds >= {"slide_start", "wall_run_start", "vault_start", "hook_start", "climb_start", "blast", "gravity"}
    assert kinds >= {"shot", "hit", "death", "arrow_land", "rope_start"}
    assert checksum == CHECKSUM


def test_the_whole_run_has_its_checksum_and_uses_every_move_weapon_and_behaviour():
    checksum, seen = whole_run.run()
    modes = "crouch slide wall_run vault hook climb rope sprint dash glide fly wall_slide ledge swim"
    others = {"walk": "land", "jump": "jump", "blast": "blast", "guns": "reload_end", "bow": "release"}
    assert {move.name for move in BUILT_IN_MOVES} == {*modes.split(), *others, "fall", "team"}  # those have no event
    assert seen >= {*[f"{mode}_start" for mode in modes.split()], *others.values(), *fw.load_profile("arena").weapons}
    assert seen >= {"break", "crumble", "door_open", "launch", "pickup", "switch_on", "teleport", "splash", "round_end"}
    used = {type(each) for spec in layout_of(whole_run.playground()).entities for each in spec.behaviors}
    assert {*BUILT_IN_BEHAVIORS, *UNMARKED_BEHAVIORS} - used == {Projectile}  # which the launchers make
    assert checksum == whole_run.CHECKSUM


def test_the_scripted_run_has_its_positions_velocities_and_events():
    assert scripted_run.trace() == scripted_run.TRACE


def test_the_interpreted_core_gives_the_same_bits():
    environment = os.environ | {"FOOTWORK_INTERPRETED": "1"}
    printed = subprocess.check_output([sys.executable, scripted_run.__file__], env=environment, text=True)
    assert printed.split() == [f"{CHECKSUM:016x}", "interpreted"]


def test_any_tick_replays_in_a_fresh_simulation():
    sim, saves, results = scripted_run.start(), [], []
    for _ in range(320):
        saves.append(sim.save())
        results.append((scripted_run.advance(sim), sim.checksum()))
    for tick in range(300):
        fresh = fw.Simulation(sim.level, collide=True)
        fresh.restore(saves[tick])
        assert [(scripted_run.advance(fresh), fresh.checksum()) for _ in range(20)] == results[tick : tick + 20]


def test_restoring_keeps_handles_and_undoes_joining_and_leaving():
    stage = Stage()
    stage.floor()
    sim, hero = stage.spawn().sim, stage.hero
    stage.hold(0.1, toward=0, buttons=CROUCH)
    saved, checksum, position, held = sim.save(), sim.checksum(), hero.position, hero.input
    hero.profile = fw.load_profile({"walk": {"speed": 1}})
    stage.hold(1, toward=90)
    sim.remove(hero)
    assert sim.spawn(profile()).id == 1
    sim.restore(saved)
    assert (sim.characters, sim.tick, sim.checksum()) == ((hero,), 6, checksum)
    assert (hero.position, hero.input, hero.mode) == (position, held, "crouch")


def test_a_teleport_stops_the_character_ends_its_move_and_resets_its_frame():
    stage = Stage()
    stage.box((-9, -1, -9), (9, 0, 9), motion=fw.Motion(spin=50))
    stage.spawn().hold(1, toward=0, buttons=CROUCH)
    stage.hero.input = fw.Input()
    stage.hero.teleport([1, 5, 2])
    hero = stage.hero
    assert (hero.position, hero.velocity, hero.forward) == ((1, 5, 2), (0, 0, 0), (0, 0, -1))
    assert (hero.mode, hero.height) == ("air", 1.8)
    stage.tick()
    assert stage.kinds == ["crouch_start", "crouch_end"]


def test_changing_profile_keeps_the_place_and_a_crouch_in_a_tunnel():
    stage = Stage()
    stage.floor()
    stage.box((1, 1.2, -5), (9, 2, 5))
    stage.spawn().hold(1, toward=0, buttons=CROUCH)
    before = stage.hero.position, stage.hero.velocity
    stage.hero.profile = profile(walk={"speed": 10})
    assert (stage.hero.position, stage.hero.velocity) == before
    assert stage.speeds(stage.hold(1, toward=0))[-1] == approx(4)
    assert (stage.hero.mode, stage.kinds) == ("crouch", ["crouch_start"])


def test_changing_profile_on_a_platform_leaves_the_rider_in_place():
    stage = Stage()
    stage.box((-1, -1, -1), (1, 0, 1), motion=fw.Motion([(50, 0, 0)], speed=8))
    stage.spawn().hold(1)
    stage.hero.profile = profile(walk={"speed": 10})
    assert stage.hold(1)[-1] == approx((16, 0, 0))


class Dash(Move):
    name = "dash"

    @dataclass(frozen=True)
    class Settings:
        speed: float = setting(20, 0, 100)
        seconds: float = 0.2

    @dataclass
    class State:
        ticks_left: int = shown(0)
        heat: float = 0
        starts: tuple[Vec, ...] = sequence((0.0, 0.0, 0.0), 2, precision=0.01)

    def update(self, body, state):
        state.ticks_left, state.heat = max(state.ticks_left - 1, 0), state.heat * 0.99
        if body.pressed(fw.Button.USER1):
            state.ticks_left, state.heat = body.ticks(self.settings.seconds), 1.0

    def claims(self, body, state):
        return state.ticks_left > 0

    def enter(self, body, state):
        state.starts = (*state.starts[-1:], body.position)
        body.emit("whoosh")

    def steer(self, body, state):
        body.velocity = scale(body.forward, self.settings.speed)


@pytest.fixture
def dasher():
    stage = Stage()
    stage.floor()
    return stage.spawn(using=profile().with_moves(Dash(speed=30)))


def test_a_users_move_takes_the_mode_by_priority(dasher):
    path = dasher.hold(0.2, toward=0, buttons=fw.Button.USER1 | CROUCH)
    assert (dasher.hero.mode, path[-1, 0]) == ("dash", approx(6))
    dasher.tick(buttons=CROUCH)
    assert dasher.kinds == ["dash_start", "whoosh", "dash_end", "crouch_start"]


def test_a_method_that_is_set_on_one_instance_of_a_move_is_called():
    class Bare(Move):
        name = "bare"

    move, stage = Bare(), Stage()
    move.update = lambda body, state: body.emit("updated")
    move.claims = lambda body, state: True
    move.finish = lambda body, state: body.emit("finished")
    stage.spawn(using=profile().with_moves(move)).tick()
    assert stage.kinds == ["updated", "bare_start", "finished"]


def test_a_users_state_is_saved_hashed_and_cleared(dasher):
    dasher.hold(0.1, toward=0, buttons=fw.Button.USER1)
    saved, state = dasher.sim.save(), dasher.hero.state("dash")
    assert (state.ticks_left, state.starts) == (7, ((0, 0, 0),))
    path, checksum = dasher.hold(1, toward=0, buttons=JUMP), dasher.sim.checksum()
    dasher.sim.restore(saved)
    assert dasher.hero.state("dash") == state
    assert (dasher.hold(1, toward=0, buttons=JUMP) == path).all()
    assert dasher.sim.checksum() == checksum
    dasher.hero.teleport((0, 0, 0))
    assert dasher.hero.state("dash") == Dash.State()


def test_the_checksum_sees_a_users_field():
    def checksum(seconds):
        sim = fw.Simulation(fw.Level())
        sim.spawn(profile().with_moves(Dash(seconds=seconds))).input = fw.Input(buttons=fw.Button.USER1)
        sim.step()
        return sim.checksum()

    assert checksum(0.2) == checksum(0.2) != checksum(0.3)


def test_settings_are_frozen_and_checked():
    with pytest.raises(FrozenInstanceError):
        Dash().settings.speed = 1
    with pytest.raises(fw.ProfileError, match=r"\[dash\] has no setting 'sped'; did you mean 'speed'"):
        Dash(sped=1)
    with pytest.raises(fw.ProfileError, match="from 0 to 100, not 101"):
        Dash(speed=101)
    with pytest.raises(fw.ProfileError, match=r"instances of a Move subclass, like Dash\(\)"):
        profile().with_moves(Dash)


def test_state_that_cannot_be_declared_is_named():
    class Trail(Move):
        name = "trail"

        @dataclass
        class State:
            points: list = field(default_factory=list)

    with pytest.raises(fw.FootworkError, match=r"trail\.points must default to"):
        profile().with_moves(Trail())

    class Pop(Move):
        name = "pop"

        @dataclass
        class State:
            cooldown = 0

    with pytest.raises(fw.FootworkError, match=r"pop\.cooldown needs a type annotation"):
        profile().with_moves(Pop())


@mark.parametrize(
    ("name", "value"),
    [("ticks_left", 0.5), ("heat", None), ("starts", [(0, 0, 0)]), ("starts", ((0, 0, 0),) * 3), ("starts", ((1, 2),))],
)
def test_a_value_of_the_wrong_shape_is_named(name, value):
    class Sloppy(Dash):
        def update(self, body, state):
            setattr(state, name, value)

        def claims(self, body, state):
            return False

    sim = fw.Simulation(fw.Level())
    sim.spawn(profile().with_moves(Sloppy()))
    sim.step()
    with pytest.raises(fw.FootworkError, match=rf"dash\.{name} must"):
        sim.checksum()
