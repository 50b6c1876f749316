"""The dash example, `check_profile`, and the parkour preset under replay and online."""

import inspect
import itertools
import random
from dataclasses import dataclass

import dash
import pytest
from dash import Dash
from match import BAD_LINK, Masher, Match
from pytest import approx, mark
from stage import RATES, Stage

import footwork as fw
from footwork.moves import Move, add, shown

PARKOUR = fw.load_profile("parkour")
DASHING = PARKOUR.with_moves(Dash())
MODES = {"slide_start", "wall_run_start", "wall_jump", "vault_start", "hook_start", "dash_start"}
JUMP, CROUCH, HOOK, USER1 = fw.Button.JUMP, fw.Button.CROUCH, fw.Button.HOOK, fw.Button.USER1


def test_the_dash_is_short():
    assert len(inspect.getsource(dash).splitlines()) < 40


@mark.parametrize("rate", RATES)
def test_the_dash_has_a_button_and_a_cooldown(rate):
    stage = Stage("plain", rate)
    stage.floor()
    stage.spawn(using=DASHING)
    for _ in range(4):
        stage.tick(toward=0, buttons=USER1)
        stage.hold(0.4, toward=0)
    assert stage.kinds == ["dash_start", "dash_end"] * 2
    stage.hold(1)
    assert stage.speeds(stage.hold(0.1, toward=0, buttons=USER1)) == approx(25)


def test_built_in_moves_use_only_what_a_users_can():
    for move in PARKOUR.moves.values():
        module = inspect.getmodule(type(move))
        with open(module.__spec__.origin.rsplit("footwork", 1)[0] + module.__name__.replace(".", "/") + ".py") as file:
            source = file.read()
        imports = [line.split(" import ")[1] for line in source.splitlines() if line.startswith("from footwork")]
        names = {name for line in imports for name in line.split(", ")}
        assert names - {"JUMP", "CROUCH", "HOOK"} <= set(fw.moves.__all__)
        assert "body._" not in source


def test_a_file_can_set_a_users_move(tmp_path):
    (tmp_path / "hero.toml").write_text("[walk]\n[dash]\nspeed = 40\n")
    assert fw.load_profile(tmp_path / "hero.toml", moves=[Dash]).moves["dash"].settings.speed == 40
    with pytest.raises(fw.ProfileError, match=r"list of Move subclasses, like \[Dash\]"):
        fw.load_profile("basic", moves=[Dash()])


def test_every_move_replays_exactly():
    assert fw.check_profile(DASHING, seconds=300) >= MODES


class OnSelf(Move):
    name = "sloppy"

    def update(self, body, state):
        if body.pressed(USER1):
            self.charge = getattr(self, "charge", 0) + 1


class OnState(Move):
    name = "sloppy"

    @dataclass
    class State:
        heat: float = 0.0

    def update(self, body, state):
        state.haet = body.position[0]


class InAGlobal(OnState):
    def update(self, body, state):
        state.heat = float(next(COUNTER))


class Unseeded(Move):
    name = "sloppy"

    def update(self, body, state):
        if body.pressed(USER1):
            body.velocity = add(body.velocity, (0.0, random.random(), 0.0))


COUNTER = itertools.count()


@mark.parametrize(
    ("move", "message"),
    [
        (OnSelf, r"sloppy\.charge changes in play, but isn't a field"),
        (OnState, r"sloppy\.haet changes in play"),
        (InAGlobal, r"diverges at tick 1: sloppy\.heat was"),
        (Unseeded, r"diverges at tick \d+: motor\.position was .* without the move 'sloppy'\."),
    ],
)
def test_the_check_names_what_diverges(move, message):
    with pytest.raises(fw.ProfileError, match=message):
        fw.check_profile(PARKOUR.with_moves(move()), seconds=10)


@mark.parametrize(
    ("link", "minutes", "most"),
    [({}, 10, 0), ({"latency": 0.125}, 10, 0), (BAD_LINK, 3, 6)],
    ids=["0 ms", "250 ms", "bad"],
)
def test_the_online_targets_hold(link, minutes, most):
    match = Match(fw.load_level("gym"), DASHING)
    player = match.add(**link)
    player.keys = Masher(1, buttons=(0, 0, JUMP, JUMP, CROUCH, HOOK, HOOK | JUMP, USER1))
    match.run(60 * minutes)
    assert player.game.stats.corrections <= most
    assert {event.kind for event in player.events} >= MODES - {"wall_jump"}


def test_others_see_the_hooks_head():
    match = Match(profile=PARKOUR)
    match.server.simulation.level.add_box((-9, 0, -41), (9, 30, -40))
    watcher, actor = match.join(latency=0.05), match.join()
    actor.keys = fw.Input(pitch=20, buttons=HOOK)
    match.run(1.5)
    (pose,) = watcher.game.others
    assert (pose.mode, pose.shown["hook.head"][0]) == ("hook", approx(actor.character.state("hook").head[0], abs=0.01))


class Jetpack(Move):
    name = "jetpack"

    @dataclass
    class State:
        fuel: float = shown(0.0)

    def claims(self, body, state):
        return body.held(fw.Button.USER1) and state.fuel  # not a bool


def test_a_games_code_can_set_a_moves_state_and_it_reaches_everyone():
    match = Match(profile=fw.load_profile("basic").with_moves(Jetpack()))
    player, watcher = match.join(latency=0.05), match.join()
    player.keys = fw.Input(buttons=fw.Button.USER1)
    match.run(0.5)
    assert player.game.player.mode == "walk"
    player.character.set_state("jetpack", fuel=2)
    match.run(0.5)
    assert (player.game.player.mode, watcher.game.others[0].shown["jetpack.fuel"]) == ("jetpack", 2)
    for fields, message in [({"fule": 1}, "did you mean 'fuel'"), ({"fuel": "full"}, "must hold a float")]:
        with pytest.raises(fw.FootworkError, match=message):
            player.character.set_state("jetpack", **fields)


@pytest.mark.parametrize(("typo", "meant"), [("claim", "claims"), ("stear", "steer"), ("state", "State")])
def test_check_profile_finds_a_misspelt_hook(typo, meant):
    move = type("Hop", (Move,), {"name": "hop", typo: lambda *_: None})
    with pytest.raises(fw.ProfileError, match=f"Hop.{typo} is never used; did you mean '{meant}'"):
        fw.check_profile(fw.load_profile("basic").with_moves(move()))


def test_a_mode_that_a_change_of_profile_takes_away_reports_its_end():
    sim = fw.Simulation(fw.Level())
    hero = sim.spawn(fw.load_profile("basic"))
    hero.input = fw.Input(buttons=fw.Button.CROUCH)
    sim.step()
    hero.profile = fw.load_profile("climber")
    assert [event.kind for event in sim.step() + sim.step()] == ["crouch_end"]
